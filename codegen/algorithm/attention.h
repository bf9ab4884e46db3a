// The steps of attention over one work item. A schedule puts them in order.
#pragma once

#include "codegen/algorithm/cache_reader.h"
#include "codegen/algorithm/queries.h"
#include "codegen/algorithm/region_call.h"
#include "codegen/algorithm/softmax.h"
#include "codegen/algorithm/token_scales.h"

namespace attngen::codegen {

struct Attention {
  /// Starts loading the queries.
  Attention(const Kernel& kernel, const WorkItem& item);

  /// Runs `body` for each step. `variables` are the schedule's own.
  void for_each_step(Variables variables, llvm::function_ref<void(Expr step)> body);

  /// Q K^T, changed and masked. `held` is where the keys are, as CacheReader::read takes it.
  Scores scores(Expr step, Expr held) const;

  /// Updates the softmax, and adds P V.
  void accumulate(const Scores& scores, Expr held);

  const Kernel& kernel;
  const WorkItem& item;
  Queries queries;
  KeyPlaces places;
  CacheReader keys, values;
  OnlineSoftmax softmax;

 private:
  Expr dot_products(Expr held) const;
  Expr position(Expr token) const { return token + item.position_shift; }
  QueryTile::Rows score_rows() const;

  RegionCall score_region_;
  std::optional<TokenScales> token_scales_;
};

}  // namespace attngen::codegen
