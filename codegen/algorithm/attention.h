// The steps of attention over one work item. A schedule puts them in order.
#pragma once

#include "codegen/algorithm/cache_reader.h"
#include "codegen/algorithm/queries.h"
#include "codegen/algorithm/region_call.h"
#include "codegen/algorithm/softmax.h"

namespace attngen::codegen {

struct Attention {
  /// Starts copying the queries.
  Attention(const Kernel& kernel, const WorkItem& item);

  /// Q K^T.
  Expr dot_products(Expr stage) const;

  /// Changes and masks the scores, updates the softmax, and gives the rounded weights.
  Expr weights(Expr dot_products, Expr step);

  /// Adds P V.
  void accumulate(Expr weights, Expr stage);

  const Kernel& kernel;
  const WorkItem& item;
  Queries queries;
  CacheReader keys, values;
  OnlineSoftmax softmax;

 private:
  Expr position(Expr token) const { return token + item.position_shift; }
  QueryTile::Rows score_rows() const;

  RegionCall score_region_;
};

}  // namespace attngen::codegen
