// A tile configuration applied to a problem: each warp's share, its layouts and its shared memory.
#pragma once

#include <optional>
#include <string>

#include "attngen/compile.h"
#include "codegen/plan/products.h"

namespace attngen::codegen {

/// How keys and values reach the matrix units.
enum class Route {
  Copies,     ///< Asynchronously to shared memory, some stages ahead.
  Staged,     ///< To registers a step ahead, and from there to shared memory.
  Registers,  ///< Straight to the registers of the warp that computes them.
};

/// A tile in shared memory.
struct SharedRegion {
  int offset_bytes = 0;
  int rows = 0;
  int columns = 0;  ///< Padded to whole slabs.
  int element_bytes = 0;

  int size_bytes() const { return rows * columns * element_bytes; }
};

struct Tiling : Products {
  Tiling(const Problem& problem, const Chip& chip, const jit::TileConfig& config);

  /// Why the chip cannot run this with `blocks` blocks on an SM, or "".
  std::string objection(int blocks) const;

  bool splits_keys() const { return config.warp_split == jit::WarpSplit::Keys; }
  /// Whether Q goes through shared memory.
  bool copies_queries() const { return !chip.prefetches_to_registers; }
  int threads() const { return config.warps * chip.lanes; }

  /// The layout in which a warp copies rows of `columns` elements into a region.
  layout::Layout copy_layout(const SharedRegion& region, int columns) const;

  std::string describe() const;

  Problem problem;
  const Chip& chip;
  jit::TileConfig config;
  std::string reason;

  Route route = Route::Copies;
  int warp_rows = 0;           ///< Query rows that a warp computes.
  int warp_keys = 0;           ///< Keys that a warp computes in one step.
  int copied_keys = 0;         ///< Keys that a warp loads in one step.
  int merged_rows = 0;         ///< Of warps that split the keys: the rows that may hold queries.
  bool parks_queries = false;  ///< Q waits in shared memory, for want of registers.

  SharedRegion keys, values;  ///< The first of one region per stage. No rows if unused.
  SharedRegion queries;       ///< The first of one region per warp, unless they split the keys.
  SharedRegion results, result_lse;  ///< These reuse the others' space after the loop.
  int shared_bytes = 0;

 private:
  /// An estimate, per thread.
  int registers(bool with_queries) const;
  void choose_products();
  void place_regions();
  std::string objection_to_route() const;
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
