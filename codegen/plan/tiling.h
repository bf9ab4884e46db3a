// A tile configuration applied to a problem: each warp's share, its layouts and its shared memory.
#pragma once

#include <numeric>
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
  Groups,     ///< By warps that only load, to shared memory, where the matrix units read them.
};

/// A tile in shared memory.
struct SharedRegion {
  int offset_bytes = 0;
  int rows = 0;
  int columns = 0;  ///< Padded to whole slabs.
  int element_bytes = 0;

  int size_bytes() const { return rows * columns * element_bytes; }
};

/// No rows if the copy engine is not used.
struct Box {
  int rows = 0;
  int row_bytes = 0;
};

/// Route::Groups has a *signal* for each stage of each buffer that says it is full, and one that
/// says it is free.
inline constexpr int kSignalBytes = 8;
inline constexpr int kMostChannels = 4;

struct Tiling : Products {
  Tiling(const Problem& problem, const Chip& chip, const jit::TileConfig& config);

  /// Why the chip cannot run this with `blocks` blocks on an SM, or "".
  std::string objection(int blocks, int spare_registers = 0) const;

  bool splits_keys() const { return config.warp_split == jit::WarpSplit::Keys; }
  /// Whether Q goes through shared memory.
  bool copies_queries() const { return !chip.prefetches_to_registers; }
  /// Whether the matrix units read Q where it was copied to.
  bool shares_queries() const {
    return route == Route::Groups && !is_fp8(query_type) && query_type == problem.q_type;
  }
  /// The FP8 type, if any, whose values reach the products times a power of two.
  std::optional<DType> widened_type() const {
    if (problem.stored_kv_type && route != Route::Groups) return problem.stored_kv_type;
    return problem.kv_type != cache_type ? std::optional(problem.kv_type) : std::nullopt;
  }
  /// Whether loading warps must turn V over, as a group multiplies FP8 only along rows.
  bool transposes_values() const { return route == Route::Groups && in_fp8(); }
  /// Whether Q K^T takes packed rows as they are, with their scales.
  bool multiplies_blocks() const {
    return problem.packed_queries && chip.scaled_matrix &&
           layouts.scores == chip.scaled_matrix->c.transposed().sorted();
  }
  /// Groups that share their rows each hold part of the output's columns, `width` of them.
  int column_parts() const { return route == Route::Groups && problem.is_latent() ? 2 : 1; }
  /// Whether a warp's scores are one instruction's, in a long chain that would wait on itself.
  bool alternates_sums() const {
    return chip.lanes == 32 && warp_rows * warp_keys == 128 && depth >= 256;
  }
  /// Of each thread of a group that loads, or computes.
  int loading_registers() const;
  int computing_registers() const { return (kRegistersOfThreeGroups - loading_registers()) / 2; }
  int block_warps() const { return config.warps + (route == Route::Groups ? kGroupWarps : 0); }
  int threads() const { return block_warps() * chip.lanes; }

  /// The most keys, of a warp's in one step, that are sure to be evenly spaced in the cache.
  int run_keys() const {
    return problem.kv_layout == KvLayout::Ring || problem.is_indexed()
               ? 1
               : std::gcd(copied_keys, problem.page_size);
  }
  /// What the copy engine moves at a time into a region of rows of `columns`.
  Box box(const SharedRegion& region, int columns) const;

  /// The layout in which a warp copies rows of `columns` elements into a region.
  layout::Layout copy_layout(const SharedRegion& region, int columns) const;

  /// The layout in which a warp loads packed rows.
  layout::Layout packed_layout() const;
  /// What is loaded of one key and its value.
  int key_bytes() const;

  std::string describe() const;

  Problem asked;    ///< What to plan again from.
  Problem problem;  ///< With the types that this route gives the keys.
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
  /// These reuse the others' space after the loop. Another like the second follows it.
  SharedRegion results, result_statistics;
  SharedRegion turned_values;       ///< See transposes_values().
  SharedRegion codes, code_scales;  ///< See multiplies_blocks().
  int signals_offset_bytes = 0;
  int shared_bytes = 0;

 private:
  /// An estimate, per thread.
  int registers(bool with_queries) const;
  void choose_products(bool fp8);
  void place_regions();
  void place_regions_of_groups();
  std::string objection_to_groups() const;
  std::string objection_to_latent_keys() const;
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
