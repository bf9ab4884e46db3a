#include "codegen/plan/tiling.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace attngen::codegen {
namespace {

using jit::TileConfig;
using jit::WarpSplit;
using layout::Layout;
using layout::Swizzle;

/// The registers that widening a cache or changing the scores takes, and again a scale per token.
constexpr int kExtraStepRegisters = 16;
/// A default's loop widens at most this many FP8 values a lane. Each costs instructions, and a
/// longer loop takes over a second to compile.
constexpr int kMostWidenedValues = 512;
constexpr int kMaxStages = 8;
constexpr int kMaxWarps = 16;
constexpr int kMaxTile = 1024;

struct DefaultTiles {
  int lanes;
  bool decode_only;
  TileConfig config;
  int blocks_per_sm;
  const char* reason;
};

constexpr bool kDecode = true;
constexpr bool kAny = false;
constexpr DefaultTiles kDefaults[] = {
#define ATTNGEN_TILES(lanes, use, query_tile, key_tile, warps, stages, split, blocks, reason) \
  {lanes, k##use, {query_tile, key_tile, warps, stages, WarpSplit::split}, blocks, reason},
#include "kernels.def"
};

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
  const int rows = least_rows(chip.matrices.front());
  const int keys = least_keys(chip.matrices.front());
  require("query_tile", config.query_tile, rows * (splits_keys ? 1 : config.warps), kMaxTile);
  require("key_tile", config.key_tile,
          splits_keys ? keys * config.warps : std::lcm(keys, Swizzle::kLeastRows * config.warps),
          kMaxTile);
}

}  // namespace

Tiling::Tiling(const Problem& problem, const Chip& chip, const TileConfig& config)
    : problem(problem), chip(chip), config(config) {
  check_sizes(config, chip);
  if (chip.prefetches_to_registers && config.stages == 1) {
    route = splits_keys() ? Route::Registers : Route::Staged;
  }
  copied_keys = config.key_tile / config.warps;
  warp_rows = splits_keys() ? config.query_tile : config.query_tile / config.warps;
  warp_keys = splits_keys() ? copied_keys : config.key_tile;
  merged_rows = problem.decode
                    ? std::min(warp_rows, round_up(problem.decode_rows(), Swizzle::kLeastRows))
                    : warp_rows;
  choose_products();
  parks_queries = copies_queries() && !splits_keys() &&
                  registers(true) > chip.available_registers(config.warps);
  place_regions();
}

/// The largest instruction among those that need the least padding.
void Tiling::choose_products() {
  for (const layout::MatrixInstruction& matrix : chip.matrices) {
    if (warp_rows % least_rows(matrix) != 0 || warp_keys % least_keys(matrix) != 0) continue;
    // A taller instruction would spread one load's lanes over several pages.
    if (route == Route::Registers && least_rows(matrix) > least_rows(chip.matrices.front()))
      continue;
    const Products products(problem, chip, matrix, warp_rows, route != Route::Registers);
    if (depth == 0 || products.depth + products.width <= depth + width) {
      static_cast<Products&>(*this) = products;
    }
  }
}

void Tiling::place_regions() {
  const int kv_bytes = size_bytes(problem.kv_type);
  const auto buffer = [&](int offset_bytes, int columns) {
    return route == Route::Registers ? SharedRegion{0, 0, columns, kv_bytes}
                                     : region(offset_bytes, config.key_tile, columns, kv_bytes);
  };
  keys = buffer(0, depth);
  // Plain reads of V run along its rows, which must then cover every bank.
  const bool plain_reads = route != Route::Registers && chip.transposed_read_bytes == 0;
  values = buffer(config.stages * keys.size_bytes(),
                  plain_reads ? round_up(width, Swizzle::kMaxSlabBytes / kv_bytes) : width);
  queries = region(values.offset_bytes + config.stages * values.size_bytes(),
                   copies_queries() ? warp_rows : 0, depth, size_bytes(problem.q_type));
  if (splits_keys()) {
    const int rows = config.warps * merged_rows;
    results = region(0, rows, width, sizeof(float));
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
  const int in_flight =
      route == Route::Copies ? 0 : copied_keys * (depth + width) * size_bytes(problem.kv_type) / 4;
  return (warp_rows * (width + warp_keys + (with_queries ? depth / 2 : 0)) + in_flight) /
             chip.lanes +
         chip.other_registers + (extra_step ? kExtraStepRegisters : 0) +
         (problem.kv_scale == KvScale::Token ? kExtraStepRegisters : 0);
}

std::string Tiling::objection_to_route() const {
  if (route == Route::Registers) return "";
  for (auto [region, columns] : {std::pair(keys, problem.head_dim), {values, problem.v_head_dim}}) {
    const int piece_bytes = layout::copy_piece_bytes(columns * region.element_bytes);
    if (route == Route::Copies &&
        (chip.least_copy_bytes == 0 || piece_bytes < chip.least_copy_bytes)) {
      return fmt::format("{} has no asynchronous copy of {} bytes, so stages must be 1",
                         to_string(chip.target), piece_bytes);
    }
    if (const int rows = copy_layout(region, columns).lane_rows(); copied_keys % rows != 0) {
      return fmt::format(
          "a warp loads {} of these keys at once, so key_tile must be a multiple of {}", rows,
          rows * config.warps);
    }
  }
  return "";
}

std::string Tiling::objection(int blocks) const {
  if (std::string objection = objection_to_route(); !objection.empty()) return objection;
  const int needed = registers(!parks_queries);
  const int available = chip.available_registers(config.warps * blocks);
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
  return fmt::format("{}: {} warps take {} rows by {} keys each, as {}, with Q in {}",
                     route == Route::Copies   ? "multistage"
                     : route == Route::Staged ? "prefetch through registers"
                                              : "prefetch to registers",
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
    if (row.lanes != chip.lanes) continue;
    if (row.decode_only && (!problem.decode || problem.decode_rows() > row.config.query_tile)) {
      continue;
    }
    Tiling tiling(problem, chip, row.config);
    if (!tiling.objection(row.blocks_per_sm).empty()) continue;
    const int widened =
        is_fp8(problem.kv_type) ? tiling.warp_keys * (tiling.depth + tiling.width) / chip.lanes : 0;
    if (widened > kMostWidenedValues && tiling.warp_keys > least_keys(chip.matrices.front())) {
      continue;
    }
    tiling.reason = row.reason;
    return tiling;
  }
  throw InvalidArgument(fmt::format("no tile configuration fits head_dim={} v_head_dim={} on {}",
                                    problem.head_dim, problem.v_head_dim, to_string(chip.target)));
}

}  // namespace attngen::codegen
