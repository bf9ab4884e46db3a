// The steps of attention over one work item. A schedule puts them in order, makes the two products
// between them, and holds the output.
#pragma once

#include "codegen/algorithm/accumulator.h"
#include "codegen/algorithm/cache_reader.h"
#include "codegen/algorithm/queries.h"
#include "codegen/algorithm/region_call.h"
#include "codegen/algorithm/softmax.h"
#include "codegen/algorithm/token_scales.h"

namespace attngen::codegen {

struct Attention {
  /// Starts loading the queries.
  Attention(const Kernel& kernel, const WorkItem& item);

  TileType scores_type() const;
  TileType output_type() const;

  /// Runs `body` for each step from `first` on. `variables` are the schedule's own. `last` runs
  /// after that, and may still add to the output.
  void for_each_step(
      int first, Accumulator& output, Variables variables, llvm::function_ref<void(Expr step)> body,
      Builder::Body last = [] {});

  /// For a schedule that runs step 0 itself, and the others from `first` = 1 on.
  void begin_first_step();
  /// What that has multiplied the output by, after the last step.
  Expr last_factor() const;

  /// Q K^T, changed and masked.
  Scores scores(Expr step, Expr dot_products);

  /// Rescales the output, if need be, so that the weights of these scores fit. Gives whether it
  /// did.
  Expr make_room(Scores& scores, Accumulator& output);

  /// Stands in for the output in `make_room`, and so finds the factor that it needs.
  Accumulator new_factor() const;

  /// The weights of `count` keys from `key` on, and the same as the second product takes them.
  Expr weigh(const Scores& scores, int key, int count, int polynomial_keys = 0);
  Expr narrow(Expr weights) const;

  const Kernel& kernel;
  const WorkItem& item;
  Queries queries;
  KeyPlaces places;
  CacheReader keys, values;
  OnlineSoftmax softmax;

 private:
  /// Their tokens are positions.
  QueryTile::Rows score_rows() const;
  Expr score_factor() const;
  Expr hide_keys(Expr scores, Expr first_key) const;

  /// What is loaded a step ahead, beside the keys.
  void start_loads();
  void advance(Expr step);
  /// Of an indexed cache's list, shared out among the lanes.
  Expr entries_of(Expr step) const;

  Expr entries_;
  RegionCall score_region_;
  std::optional<TokenScales> token_scales_;
  Expr weight_scales_;  ///< Of this step, once a weight has needed them.
};

}  // namespace attngen::codegen
