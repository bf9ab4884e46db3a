// A schedule's plan for a problem: its roles, each warp's share, its layouts and its buffers.
#pragma once

#include <numeric>
#include <optional>
#include <string>

#include "attngen/compile.h"
#include "codegen/plan/products.h"

namespace attngen::codegen {

/// A tile in shared memory.
struct SharedRegion {
  /// Pads the columns to whole slabs.
  static SharedRegion padded(const char* name, int offset_bytes, int rows, int columns,
                             int element_bytes) {
    return {name, offset_bytes, rows,
            round_up(columns, layout::Swizzle::kMinSlabBytes / element_bytes), element_bytes};
  }

  int size_bytes() const { return rows * columns * element_bytes; }
  int end_bytes(int copies = 1) const { return offset_bytes + copies * size_bytes(); }

  const char* name = "";
  int offset_bytes = 0;
  int rows = 0;
  int columns = 0;
  int element_bytes = 0;
};

/// What the copy engine moves at a time. No rows if it is not used.
struct Box {
  int rows = 0;
  int row_bytes = 0;
};

/// Warps that run the same code.
struct Role {
  int first_warp = 0;
  int warps = 0;
  bool computes = true;  ///< Otherwise they load for those that do.
  int registers = 0;     ///< Of a thread, if the roles divide the block's unevenly.
};

/// Buffers that one role fills and another frees. Each stage has a *signal* for either.
struct ChannelPlan {
  static constexpr int kSignalBytes = 8;

  int end_bytes() const { return offset_bytes + 2 * stages * kSignalBytes; }

  const char* name = "";
  int stages = 0;
  int filling_warps = 0, freeing_warps = 0;
  bool is_in_tmem = false;
  int offset_bytes = 0;
};

struct Tiling : Products {
  /// Shares out the rows and keys. objection_to_sizes must have none.
  Tiling(const Schedule& schedule, const Problem& problem, const HeldTypes& held, const Chip& chip,
         const jit::TileConfig& config, std::vector<Role> roles, int column_parts = 1);

  // Steps of planning that all schedules take.

  /// Among the instructions of so many warps: the largest of those that need the least padding.
  void choose_products(int warps);
  /// Gives where they end.
  int place_keys_and_values();
  /// How many of these a step has: widening the cache, changing the scores, and scales per token.
  int extra_steps() const;
  /// Per thread, without what only some schedules need. `words` are the warp's further ones.
  int estimate_registers(int words) const;
  std::string objection_to_converting() const;
  /// Through which so many rows leave, if each warp has its own.
  SharedRegion result_buffer(int offset_bytes, int rows, int columns) const;

  /// Why `blocks` blocks do not fit an SM, or "".
  std::string lack_of_room(int blocks, int spare_registers = 0) const;

  bool splits_keys() const { return config.warp_split == jit::WarpSplit::Keys; }
  /// Whether other warps load a warp's queries and keys for it.
  bool has_loaders() const { return !roles.back().computes; }
  /// Whether Q goes through shared memory.
  bool copies_queries() const { return !chip.prefetches_to_registers && shares_keys; }
  /// Whether a warp reads only some columns of V from shared memory.
  bool reads_own_columns() const { return column_parts > 1 && matrix_warps == 1; }
  int slab_columns() const { return layout::Swizzle::kMaxSlabBytes / size_bytes(held.cache); }
  /// Whether keys are widened between shared memory and the products.
  bool widens_in_loop() const { return held.cache != cache_type; }
  /// Whether 4-bit codes wait in the registers of the warp that multiplies them.
  bool unpacks_in_loop() const { return held.converts_keys && !shares_keys; }
  /// The narrow type, if any, whose values reach the products times a power of two.
  std::optional<DType> widened_type() const {
    return held.leaves_exponent || widens_in_loop() ? std::optional(problem.kv_type) : std::nullopt;
  }
  /// Whether Q K^T takes packed rows as they are, with their scales.
  bool multiplies_blocks() const;
  int block_warps() const { return roles.back().first_warp + roles.back().warps; }
  int threads() const { return block_warps() * chip.lanes; }

  /// The most keys, of a warp's in one step, that are sure to be evenly spaced in the cache.
  int run_keys() const {
    return problem.kv_layout == KvLayout::Ring || problem.is_indexed()
               ? 1
               : std::gcd(copied_keys, problem.page_size);
  }

  /// The layout in which a warp copies rows of `columns` elements into a region.
  layout::Layout copy_layout(const SharedRegion& region, int columns) const;
  /// The same for the cache's rows.
  layout::Layout cache_layout(const SharedRegion& region, int columns) const;
  /// The layout in which a warp loads rows that it converts.
  layout::Layout packed_layout() const;
  /// Likewise for values that it transposes: a lane has the products' columns, of four keys.
  layout::Layout turning_layout() const;
  /// What is loaded of one key and its value.
  int key_bytes() const;

  std::string describe() const;

  const Schedule& schedule;
  const Problem problem;
  const HeldTypes held;
  const Chip& chip;
  const jit::TileConfig config;
  std::string reason;

  std::vector<Role> roles;  ///< The first computes, and the last loads.
  std::vector<ChannelPlan> channels;
  int column_parts;    ///< So many warps share their rows, and hold `width` of the columns each.
  int copied_keys;     ///< Keys that a warp loads in one step.
  int key_pieces = 1;  ///< It loads them in so many turns, if it converts them.
  int warp_rows;       ///< Query rows that a warp computes.
  int warp_keys;       ///< Keys that a warp computes in one step.
  int merged_rows;     ///< Of warps that split the keys: the rows that may hold queries.
  int registers = 0;   ///< An estimate, for a thread that computes.

  bool shares_keys = true;      ///< Otherwise they load straight into the products' layout.
  bool shares_queries = false;  ///< The products read Q where it was copied to.
  bool parks_queries = false;   ///< Q waits in shared memory, for want of registers.
  bool turns_values = false;    ///< They are transposed on their way into shared memory.
  Box key_box, value_box;

  SharedRegion keys, values;  ///< The first of one region per stage. No rows if unused.
  SharedRegion queries;       ///< The first of one region per warp, unless warps share them.
  SharedRegion results, result_statistics;  ///< Another like the second follows it.
  SharedRegion turned_values;               ///< For matrix units that cannot transpose them.
  SharedRegion weights, factors;            ///< That pass between warps which share their rows.
  SharedRegion codes, code_scales;          ///< See multiplies_blocks().
  int shared_bytes = 0;
};

/// Why no warp could have a whole share of the configuration's tiles, or "".
std::string objection_to_sizes(const jit::TileConfig& config, const Chip& chip, int loading_warps);

/// How a warp holds one float32 row of results while merging.
inline constexpr int kMergeRun = 4;
inline int merge_columns(int v_head_dim, const Chip& chip) {
  return round_up(v_head_dim, kMergeRun * chip.lanes);
}

}  // namespace attngen::codegen
