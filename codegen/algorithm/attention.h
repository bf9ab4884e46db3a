// The steps of attention over one work item. A schedule puts them in order.
#pragma once

#include "codegen/algorithm/cache_reader.h"
#include "codegen/algorithm/queries.h"
#include "codegen/algorithm/region_call.h"
#include "codegen/algorithm/scaled_blocks.h"
#include "codegen/algorithm/softmax.h"
#include "codegen/algorithm/token_scales.h"

namespace attngen::codegen {

struct Attention {
  /// Starts loading the queries.
  Attention(const Kernel& kernel, const WorkItem& item);

  /// Runs `body` for each step from `first` on. `variables` are the schedule's own. `last` runs
  /// after that, and may still add to the sums.
  void for_each_step(
      int first, Variables variables, llvm::function_ref<void(Expr step)> body,
      Builder::Body last = [] {});

  /// Shares what CacheReader::fetch gave, for both products.
  void publish_latent_keys(const std::vector<Expr>& fetched) const;

  /// Q K^T. `held` is where the keys are, as CacheReader::read takes it.
  Expr dot_products(Expr held) const;

  /// Those, changed and masked.
  Scores scores(Expr step, Expr dot_products);

  /// Updates the softmax, and adds P V.
  void accumulate(Scores scores, Expr held);

  /// For a warp group, these start the two products, and its schedule does the steps between them.
  Expr start_dot_products(Expr stage) const;
  Expr narrow(Expr weights) const;
  void start_adding_values(Expr weights, Expr stage);

  const Kernel& kernel;
  const WorkItem& item;
  Queries queries;
  KeyPlaces places;
  CacheReader keys, values;
  OnlineSoftmax softmax;

 private:
  Expr position(Expr token) const { return token + item.position_shift; }
  QueryTile::Rows score_rows() const;
  Expr score_factor() const;
  Expr hide_keys(Expr scores, Expr first_key) const;

  RegionCall score_region_;
  std::optional<ScaledBlocks> scaled_blocks_;
  std::optional<TokenScales> token_scales_;
};

}  // namespace attngen::codegen
