#include "codegen/plan/tiling.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace attngen::codegen {
namespace {

using jit::TileConfig;
using jit::WarpSplit;
using layout::column_step;
using layout::Layout;
using layout::row_step;
using layout::Swizzle;

/// Addresses, bounds, statistics and the operands in flight, as seen in ptxas's reports.
constexpr int kOtherRegisters = 63;
/// What widening a cache, or changing the scores, adds to them.
constexpr int kExtraStepRegisters = 16;
/// A default's loop widens at most this many FP8 values a warp. Each costs instructions, and a
/// longer loop takes over a second to compile.
constexpr int kMostWidenedValues = 16384;
constexpr int kMaxStages = 8;
constexpr int kMaxWarps = 16;
constexpr int kMaxTile = 1024;

struct DefaultTiles {
  bool decode_only;
  TileConfig config;
  int blocks_per_sm;
  const char* reason;
};

constexpr bool kDecode = true;
constexpr bool kAny = false;
constexpr DefaultTiles kDefaults[] = {
#define ATTNGEN_TILES(use, query_tile, key_tile, warps, stages, split, blocks, reason) \
  {k##use, {query_tile, key_tile, warps, stages, WarpSplit::split}, blocks, reason},
#include "kernels.def"
};

ProductLayouts product_layouts(const layout::MatrixInstruction& matrix, bool swapped,
                               bool byte_cache) {
  const Layout& query_side = swapped ? matrix.b : matrix.a;
  const Layout& key_side = swapped ? matrix.a : matrix.b;
  const Layout sum = (swapped ? matrix.c.transposed() : matrix.c).sorted();
  ProductLayouts layouts{.query = query_side,
                         .key = key_side,
                         .scores = sum,
                         .weights = query_side,
                         .value = key_side.transposed(),
                         .output = sum};
  layouts.stored_key = layouts.key;
  layouts.stored_value = layouts.value;
  if (!byte_cache) return layouts;

  // A lane reads whole words, so it gets neighbouring columns where the instruction expects
  // distant ones. Renumbering the axis in both tiles that have it costs nothing.
  const std::vector<int> depth_order = layouts.key.register_columns_first();
  layouts.query = layouts.query.with_column_order(depth_order);
  layouts.key = layouts.key.with_column_order(depth_order);
  layouts.stored_key = layouts.key.packing({column_step(1), column_step(2)});

  const int columns = matrix.a.atom().row;
  const std::vector<int> width_order = layouts.value.widened_to(columns).register_columns_first();
  layouts.value = layouts.value.widened_to(columns).with_column_order(width_order);
  layouts.output = layouts.output.widened_to(columns).with_column_order(width_order).sorted();
  layouts.stored_value = layouts.value.packing({column_step(1), row_step(1)});
  return layouts;
}

SharedRegion region(int offset_bytes, int rows, int columns, int element_bytes) {
  return {offset_bytes, rows, round_up(columns, Swizzle::kMinSlabBytes / element_bytes),
          element_bytes};
}

void check_sizes(const TileConfig& config, const Chip& chip) {
  const auto require = [](const char* name, int value, int multiple, int most) {
    if (value >= multiple && value <= most && value % multiple == 0) return;
    throw InvalidArgument(
        fmt::format("{}={}: it must be from {} to {}{}", name, value, multiple, most,
                    multiple > 1 ? fmt::format(", in steps of {}", multiple) : ""));
  };
  require("warps", config.warps, 1, kMaxWarps);
  require("stages", config.stages, 1, kMaxStages);
  if (config.warp_split != WarpSplit::Keys && config.warp_split != WarpSplit::Queries) {
    throw InvalidArgument("warp_split must be queries or keys");
  }
  const bool splits_keys = config.warp_split == WarpSplit::Keys;
  const int least_rows = chip.matrix.b.atom().row;
  const int least_keys = chip.matrix.b.atom().column;
  require("query_tile", config.query_tile, least_rows * (splits_keys ? 1 : config.warps), kMaxTile);
  require("key_tile", config.key_tile,
          splits_keys ? least_keys * config.warps
                      : std::lcm(least_keys, Swizzle::kPeriodRows * config.warps),
          kMaxTile);
}

}  // namespace

Tiling::Tiling(const Problem& problem, const Chip& chip, const TileConfig& config)
    : problem(problem), chip(chip), config(config) {
  check_sizes(config, chip);
  const layout::Coord atom = chip.matrix.a.atom();
  copied_keys = config.key_tile / config.warps;
  warp_rows = splits_keys() ? config.query_tile : config.query_tile / config.warps;
  warp_keys = splits_keys() ? copied_keys : config.key_tile;
  depth = round_up(problem.head_dim, atom.column);
  width = round_up(problem.v_head_dim, atom.row);
  swapped = warp_rows % atom.row != 0;
  parks_queries = !splits_keys() && registers(true) > std::min(chip.registers_per_thread,
                                                               chip.registers_per_sm / threads());
  layouts = product_layouts(chip.matrix, swapped, is_fp8(problem.kv_type));
  place_regions();
}

void Tiling::place_regions() {
  const int kv_bytes = size_bytes(problem.kv_type);
  keys = region(0, config.key_tile, depth, kv_bytes);
  values = region(config.stages * keys.size_bytes(), config.key_tile, width, kv_bytes);
  queries = region(values.offset_bytes + config.stages * values.size_bytes(), warp_rows, depth,
                   size_bytes(problem.q_type));
  if (splits_keys()) {
    const int rows = config.warps * warp_rows;
    results = region(0, rows, merge_columns(width, chip), sizeof(float));
    result_lse = region(results.size_bytes(), rows, 1, sizeof(float));
  } else {
    results = region(0, config.query_tile, width, size_bytes(problem.out_type));
  }
  shared_bytes =
      std::max(queries.offset_bytes + config.query_tile / warp_rows * queries.size_bytes(),
               results.size_bytes() + result_lse.size_bytes());
}

int Tiling::registers(bool with_queries) const {
  const bool extra_step = is_fp8(problem.kv_type) || problem.changes_scores;
  return warp_rows * (width + warp_keys + (with_queries ? depth / 2 : 0)) / chip.lanes +
         kOtherRegisters + (extra_step ? kExtraStepRegisters : 0);
}

std::string Tiling::objection(int blocks) const {
  const int needed = registers(!parks_queries);
  const int available =
      std::min(chip.registers_per_thread, chip.registers_per_sm / (threads() * blocks));
  if (needed > available) {
    return fmt::format("it needs about {} registers per thread, and there are {}", needed,
                       available);
  }
  if (chip.resident_blocks(threads(), shared_bytes, 0) < blocks) {
    return fmt::format("it needs {} bytes of shared memory, and {} has {}", shared_bytes,
                       to_string(chip.target), chip.shared_bytes_per_block);
  }
  return "";
}

Layout Tiling::copy_layout(const SharedRegion& region, int columns) const {
  const int piece_bytes = layout::copy_piece_bytes(columns * region.element_bytes);
  const Swizzle swizzle{region.rows, region.columns * region.element_bytes};
  return Layout::row_major(piece_bytes / region.element_bytes, swizzle.slab_bytes() / piece_bytes,
                           chip.lanes);
}

std::string Tiling::describe() const {
  return fmt::format("multistage: {} warps take {} rows by {} keys each, as {}, with Q in {}",
                     config.warps, warp_rows, warp_keys, swapped ? "K Q^T" : "Q K^T",
                     parks_queries ? "shared memory" : "registers");
}

Tiling choose_tiling(const Problem& problem, const Chip& chip,
                     const std::optional<TileConfig>& config) {
  if (config) {
    Tiling tiling(problem, chip, *config);
    if (const std::string objection = tiling.objection(1); !objection.empty()) {
      throw InvalidArgument("the tile configuration does not fit: " + objection);
    }
    tiling.reason = "Chosen by the caller.";
    return tiling;
  }
  for (const DefaultTiles& row : kDefaults) {
    if (row.decode_only && (!problem.decode || problem.decode_rows() > row.config.query_tile)) {
      continue;
    }
    Tiling tiling(problem, chip, row.config);
    if (!tiling.objection(row.blocks_per_sm).empty()) continue;
    const int widened =
        is_fp8(problem.kv_type) ? tiling.warp_keys * (tiling.depth + tiling.width) : 0;
    if (widened > kMostWidenedValues && tiling.warp_keys > chip.matrix.b.atom().column) continue;
    tiling.reason = row.reason;
    return tiling;
  }
  throw InvalidArgument(fmt::format("no tile configuration fits head_dim={} v_head_dim={} on {}",
                                    problem.head_dim, problem.v_head_dim, to_string(chip.target)));
}

}  // namespace attngen::codegen
