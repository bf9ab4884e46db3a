// How work is divided among blocks: the host's half. algorithm/work.cpp is the device's half.
#pragma once

#include <cstddef>
#include <cstdint>

#include "attngen/args.h"
#include "codegen/plan/tiling.h"

namespace attngen::codegen {

enum class WorkPolicy {
  /// All key steps of the batch form one line, and each block takes an equal stretch of it.
  Stream,
  /// One block per query tile and part. Only query tiles above an even share of the work split.
  SplitLong,
  /// One block per query tile and part, with up to `split_k` parts each.
  SplitAll,
  /// One block per query tile and part. A request's own length alone decides its parts.
  SplitInvariant,
};

/// Stream: what starting and ending a query tile costs, in key steps.
inline constexpr int kStreamOverheadSteps = 1;
/// SplitLong: a shorter part would not repay writing and merging its float32 results.
inline constexpr int kLeastPartSteps = 8;
/// SplitInvariant: the fewest keys of a part, and the most blocks that one decode request takes.
inline constexpr int kInvariantPartKeys = 512;
inline constexpr int kInvariantBlocks = 128;
/// op=merge has one warp for each token and head, in blocks of this many.
inline constexpr int kMergeWarps = 4;

/// One launch's sizes. The workspace holds the parts' headers, their statistics and their values.
struct Grid {
  std::int64_t blocks = 0;
  std::int64_t part_slots = 0;  ///< Also the combining kernel's blocks.
  /// The device keeps to this, so lengths above `max_kv_len` cost speed but overrun nothing.
  int most_parts = 1;
  std::size_t statistics_offset_bytes = 0;
  std::size_t out_offset_bytes = 0;
  std::size_t workspace_bytes = 0;
};

struct WorkPlan {
  explicit WorkPlan(const Tiling& tiling);

  /// Of one query tile, if the spec limits them.
  std::optional<int> most_parts() const;
  bool splits() const { return most_parts() != 1; }
  int invariant_part_steps() const { return ceil_div(kInvariantPartKeys, key_tile); }

  /// Decode: the query tiles of one request and KV head.
  int decode_tiles() const { return ceil_div(problem.decode_rows(), query_tile); }

  /// Grows with each limit. `resident_blocks` is how many blocks the device runs at once.
  Grid grid(const Limits& limits, int resident_blocks) const;

  Problem problem;
  WorkPolicy policy;
  int query_tile;
  int key_tile;
  int part_rows;  ///< The rows of one partial result.
  /// Between the tokens of K, or of V, on a chip that limits it. It is then never negative.
  std::optional<std::int64_t> most_token_stride_bytes;
  bool persistent;
  Box key_box, value_box;
};

}  // namespace attngen::codegen
