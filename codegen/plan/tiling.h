// A tile configuration applied to a problem: each warp's share, its layouts and its shared memory.
#pragma once

#include <optional>
#include <string>

#include "attngen/compile.h"
#include "codegen/plan/chip.h"
#include "codegen/plan/problem.h"

namespace attngen::codegen {

/// The layouts of the two products' tiles. Rows are queries, except in K and V, where they are
/// keys.
struct ProductLayouts {
  layout::Layout query, key, scores, weights, value, output;
  layout::Layout stored_key, stored_value;  ///< As read from shared memory, before widening.
};

/// A tile in shared memory.
struct SharedRegion {
  int offset_bytes = 0;
  int rows = 0;
  int columns = 0;  ///< Padded to whole slabs.
  int element_bytes = 0;

  int size_bytes() const { return rows * columns * element_bytes; }
};

struct Tiling {
  Tiling(const Problem& problem, const Chip& chip, const jit::TileConfig& config);

  /// Why the chip cannot run this with `blocks` blocks on an SM, or "".
  std::string objection(int blocks) const;

  bool splits_keys() const { return config.warp_split == jit::WarpSplit::Keys; }
  int threads() const { return config.warps * chip.lanes; }

  /// The layout in which a warp copies rows of `columns` elements into a region.
  layout::Layout copy_layout(const SharedRegion& region, int columns) const;

  std::string describe() const;

  Problem problem;
  const Chip& chip;
  jit::TileConfig config;
  std::string reason;

  int warp_rows = 0;           ///< Query rows that a warp computes.
  int warp_keys = 0;           ///< Keys that a warp computes in one step.
  int copied_keys = 0;         ///< Keys that a warp copies in one step.
  int depth = 0;               ///< head_dim, padded for the matrix instruction.
  int width = 0;               ///< v_head_dim, likewise.
  bool swapped = false;        ///< Computes K Q^T, so that rows pad to 8 and not 16.
  bool parks_queries = false;  ///< Q waits in shared memory, for want of registers.
  ProductLayouts layouts;

  SharedRegion keys, values;  ///< The first of one region per stage.
  SharedRegion queries;       ///< The first of one region per warp, unless they split the keys.
  SharedRegion results, result_lse;  ///< These reuse the others' space after the loop.
  int shared_bytes = 0;

 private:
  /// An estimate, per thread.
  int registers(bool with_queries) const;
  void place_regions();
};

/// The first row of kernels.def that fits, or the given configuration. Throws InvalidArgument.
Tiling choose_tiling(const Problem& problem, const Chip& chip,
                     const std::optional<jit::TileConfig>& config);

/// How a warp holds one float32 row of results while merging.
inline constexpr int kMergeRun = 4;
inline int merge_columns(int v_head_dim, const Chip& chip) {
  return round_up(v_head_dim, kMergeRun * chip.lanes);
}

}  // namespace attngen::codegen
