// How work is divided among blocks: the host's half. algorithm/planner.cpp is the device's half.
#pragma once

#include <cstddef>
#include <cstdint>

#include "attngen/args.h"
#include "codegen/plan/abi.h"
#include "codegen/plan/schedule.h"

namespace attngen::codegen {

enum class WorkPolicy {
  /// Each block takes an equal share of the line, and an item is split where two shares meet.
  Cut,
  /// Each query tile has up to `split_k` parts, and shares meet between them.
  SplitAll,
  /// Likewise, but a request's own length alone decides its parts.
  SplitInvariant,
};

/// Of starting and ending an item, in steps.
inline constexpr int kItemCost = 2;
/// SplitInvariant: the fewest keys of a part.
inline constexpr int kInvariantPartKeys = 512;
/// op=merge has one warp for each token and head, in blocks of this many.
inline constexpr int kMergeWarps = 4;
inline constexpr int kPlanWarps = 8;
/// In the combining kernel, so many lanes take some columns of one row.
inline constexpr int kCombineWarps = 4;
inline constexpr int kCombineLanes = 8;

/// What dealing out work needs to know of a kernel's tiles. Costs are in steps.
struct Tiles {
  Tiles() = default;
  explicit Tiles(const Tiling& tiling);

  int query_tile = 0;
  int key_tile = 0;
  int part_rows = 0;    ///< The rows of one partial result.
  int most_tiles = 0;   ///< Of one request and KV head.
  int least_share = 0;  ///< Less for a block would not repay writing and joining its results.
  int most_rounds = 0;
  int round_steps = 0;  ///< So many steps of keys stay in L2 while the tiles that share them run.
  int list_unit = 0;    ///< In an indexed cache, the second source begins at a multiple of this.
};

/// What the device offers a kernel.
struct Occupancy {
  int sms = 0;
  std::array<int, 2> resident_blocks{};  ///< Of each share's kernel, on the whole device.
};

/// One launch's sizes. The workspace holds the parts' statistics, their values, and a plan.
struct Grid {
  /// With offsets into the plan in place of addresses. The second is for short requests.
  std::array<ShareParameters<std::int64_t, std::int32_t>, 2> shares;
  int short_rows = 0;  ///< 0 if the second is not used.
  int short_len = 0;
  std::int64_t most_items = 0;
  std::int64_t unplanned_blocks = 0;  ///< Without a plan, each takes one whole query tile.
  std::int64_t combine_blocks = 0;
  std::size_t plan_bytes = 0;
  std::size_t out_offset_bytes = 0;
  std::size_t plan_offset_bytes = 0;
  std::size_t workspace_bytes = 0;
  /// For a shared prefix. Its results lie in the workspace, and the others in the plan.
  std::size_t prefix_results_offset_bytes = 0;
  std::size_t prefix_record_offset_bytes = 0;
  std::size_t prefix_plan_offset_bytes = 0;
  bool needs_workspace = false;  ///< Otherwise a launch that is given none runs unplanned.
};

struct WorkPlan {
  explicit WorkPlan(const Tiling& tiling, const std::optional<Tiling>& short_tiling = {});

  /// Of one query tile, if the spec limits them.
  std::optional<int> most_parts() const;
  bool splits() const { return most_parts() != 1; }
  bool has_fixed_parts() const { return policy != WorkPolicy::Cut && splits(); }
  int invariant_part_steps() const { return ceil_div(kInvariantPartKeys, tiles.key_tile); }

  /// The columns that the combining kernel takes at a time, and its blocks for one header.
  int combine_columns() const { return std::min(problem.decodes() ? 64 : 128, problem.v_head_dim); }
  int combine_spread() const;

  /// The entry points are the attention kernel and then these, as far as they exist.
  static constexpr int kCombineEntry = 1;
  int short_entry() const { return splits() ? 2 : 1; }
  int plan_entry() const { return short_entry() + (short_tiles ? 1 : 0); }

  /// The workspace grows with each limit.
  Grid grid(const Limits& limits, const Occupancy& occupancy) const;

  Problem problem;
  WorkPolicy policy;
  Tiles tiles;
  std::optional<Tiles> short_tiles;
  int short_rows;
  int lanes;
  /// Between the tokens of K, or of V, on a chip that limits it. It is then never negative.
  std::optional<std::int64_t> most_token_stride_bytes;
  Box key_box, value_box;

 private:
  std::int64_t most_steps(const Tiles& own, const Limits& limits) const;
};

}  // namespace attngen::codegen
