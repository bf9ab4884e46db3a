#include "codegen/plan/tiling.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <ranges>

namespace attngen::codegen {
namespace {

using jit::TileConfig;
using jit::WarpSplit;
using layout::Layout;
using layout::Swizzle;

/// What each of these takes: widening a cache, changing the scores, and a scale per token.
constexpr int kExtraStepRegisters = 16;
/// A mask's second edge just fits beside none of those, if rows find their tokens by a shift.
constexpr int kCrowdedMaskRegisters = 8;
/// A default's loop widens at most this many FP8 values a lane. Each costs instructions, and a
/// longer loop takes over a second to compile.
constexpr int kMostWidenedValues = 512;
constexpr int kOtherRegistersInGroups = 24;
constexpr int kLeastLoadingRegisters = 56;
/// More would leave the computing groups too few for a latent row's sums.
constexpr int kMostLoadingRegisters = 104;
constexpr int kGroupsQueryTile = 128;
constexpr int kMostGroupColumns = 256;
constexpr int kSwizzleAlignment = 1024;
constexpr int kMaxStages = 8;
constexpr int kMaxWarps = 16;
constexpr int kMaxTile = 1024;

struct Use {
  bool decode_only, latent;
};
constexpr Use kDecode{true, false}, kAny{false, false}, kLatentDecode{true, true},
    kLatent{false, true};

struct DefaultTiles {
  int lanes;
  Use use;
  TileConfig config;
  int blocks_per_sm;
  const char* reason;
};

constexpr DefaultTiles kDefaults[] = {
#define ATTNGEN_TILES(lanes, use, query_tile, key_tile, warps, stages, split, blocks, reason) \
  {lanes, k##use, {query_tile, key_tile, warps, stages, WarpSplit::split}, blocks, reason},
#include "kernels.def"
};

SharedRegion region(int offset_bytes, int rows, int columns, int element_bytes) {
  return {offset_bytes, rows, round_up(columns, Swizzle::kMinSlabBytes / element_bytes),
          element_bytes};
}

int loading_warps(const TileConfig& config) {
  return config.warp_split == WarpSplit::Groups ? kGroupWarps : config.warps;
}

/// Weights as FP8 have too little range to carry V's scales.
bool may_use_fp8(const Problem& problem, const Chip& chip) {
  return chip.multiplies_as_fp8(problem.q_type) && chip.multiplies_as_fp8(problem.kv_type) &&
         problem.kv_scale != KvScale::Token;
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
  if (config.warp_split < WarpSplit::Queries || config.warp_split > WarpSplit::Groups) {
    throw InvalidArgument("warp_split must be queries, keys or groups");
  }
  const bool splits_keys = config.warp_split == WarpSplit::Keys;
  const int rows = least_rows(chip.matrices.front());
  const int keys = least_keys(chip.matrices.front());
  require("query_tile", config.query_tile, rows * (splits_keys ? 1 : config.warps), kMaxTile);
  require("key_tile", config.key_tile,
          splits_keys ? keys * config.warps
                      : std::lcm(keys, Swizzle::kLeastRows * loading_warps(config)),
          kMaxTile);
}

constexpr int kSpareStep = 16;
constexpr int kMaySpill = -(1 << 20);

/// What a costly mask or score takes beyond the estimate, and so what the default tiles leave free.
int expression_registers(const Problem& problem) {
  const int cost = problem.expression_cost;
  return kSpareStep * (cost < 20 ? 0 : cost < 32 ? 2 : 4);
}

std::optional<Tiling> tiling_of(const DefaultTiles& row, const Problem& problem, const Chip& chip,
                                int spare_registers) {
  if (row.lanes != chip.lanes || row.use.latent != problem.is_latent() ||
      (row.use.decode_only && (!problem.decode || problem.decode_rows() > row.config.query_tile))) {
    return std::nullopt;
  }
  Tiling tiling(problem, chip, row.config);
  if (!tiling.objection(row.blocks_per_sm, spare_registers).empty()) return std::nullopt;
  const int values = tiling.warp_keys * (tiling.depth + tiling.width) / chip.lanes;
  if (tiling.problem.kv_type != tiling.cache_type && values > kMostWidenedValues &&
      tiling.warp_keys > least_keys(chip.matrices.front())) {
    return std::nullopt;
  }
  tiling.reason = row.reason;
  return tiling;
}

}  // namespace

Tiling::Tiling(const Problem& problem, const Chip& chip, const TileConfig& config)
    : asked(problem), problem(problem), chip(chip), config(config) {
  check_sizes(config, chip);
  if (chip.prefetches_to_registers && config.stages == 1) {
    route = splits_keys() ? Route::Registers : Route::Staged;
  }
  if (problem.unpacks_keys()) route = Route::Staged;
  if (config.warp_split == WarpSplit::Groups) route = Route::Groups;
  if (route == Route::Groups && problem.stored_kv_type) {
    // The matrix units read Q as it is, so keys take its type, and their scale goes with the score.
    this->problem.kv_type = problem.q_type;
    this->problem.kv_scale = KvScale::Token;
  }
  copied_keys = config.key_tile / loading_warps(config);
  warp_rows = splits_keys() ? config.query_tile : config.query_tile * column_parts() / config.warps;
  warp_keys = splits_keys() ? copied_keys : config.key_tile;
  merged_rows = problem.decode
                    ? std::min(warp_rows, round_up(problem.decode_rows(), Swizzle::kLeastRows))
                    : warp_rows;
  if (may_use_fp8(problem, chip) && chip.has_groups == (route == Route::Groups))
    choose_products(true);
  if (!in_fp8()) choose_products(false);
  width /= column_parts();
  parks_queries = route != Route::Groups && copies_queries() && !splits_keys() &&
                  registers(true) > chip.available_registers(config.warps);
  place_regions();
}

/// The largest instruction among those that need the least padding.
void Tiling::choose_products(bool fp8) {
  for (const layout::MatrixInstruction& matrix : fp8 ? chip.fp8_matrices : chip.matrices) {
    if (warp_rows % least_rows(matrix) != 0 || warp_keys % least_keys(matrix) != 0) continue;
    // A taller instruction would spread one load's lanes over several pages.
    if (route == Route::Registers && least_rows(matrix) > least_rows(chip.matrices.front()))
      continue;
    const Products products(problem, chip, matrix, warp_rows, route != Route::Registers, fp8);
    // No instruction moves bytes among lanes.
    if (fp8 && products.layouts.weights.lanes != products.layouts.scores.lanes) continue;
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
  if (problem.is_latent()) values = keys = buffer(0, std::max(depth, width));
  if (route == Route::Groups) return place_regions_of_groups();
  int end = values.offset_bytes + config.stages * values.size_bytes();
  if (multiplies_blocks()) {
    codes = region(end, config.key_tile, depth, 1);
    code_scales = region(end + codes.size_bytes(), config.key_tile, kScaleWords, 4);
    end = code_scales.offset_bytes + code_scales.size_bytes();
  }
  // Parked queries may be wider than those that were copied.
  const int q_bytes = size_bytes(problem.q_type);
  queries = region(end, copies_queries() ? warp_rows : 0,
                   parks_queries ? depth * size_bytes(query_type) / q_bytes : depth, q_bytes);
  if (splits_keys()) {
    const int rows = config.warps * merged_rows;
    results = region(0, rows, width, sizeof(float));
    result_statistics = region(results.size_bytes(), rows, 1, sizeof(float));
  } else {
    results = region(0, config.query_tile, width, size_bytes(problem.out_type));
  }
  shared_bytes =
      std::max(queries.offset_bytes + config.query_tile / warp_rows * queries.size_bytes(),
               results.size_bytes() + 2 * result_statistics.size_bytes());
}

/// The next item loads while the last one's results leave, so nothing is reused.
void Tiling::place_regions_of_groups() {
  int end = values.offset_bytes + config.stages * values.size_bytes();
  if (transposes_values()) {
    turned_values = {end, config.key_tile, width, 1};
    end = round_up(end + config.stages * turned_values.size_bytes(), kSwizzleAlignment);
  }
  queries = region(end, config.query_tile, depth, size_bytes(problem.q_type));
  end += queries.size_bytes();
  const int signal_bytes = 2 * kMostChannels * config.stages * kSignalBytes;
  results = region(end, config.query_tile, width, size_bytes(problem.out_type));
  // Without room, results go out straight from the registers, in shorter runs.
  if (column_parts() > 1 ||
      end + results.size_bytes() + signal_bytes > chip.shared_bytes_per_block) {
    results.rows = 0;
  }
  signals_offset_bytes = end + results.size_bytes();
  shared_bytes = signals_offset_bytes + signal_bytes;
}

Box Tiling::box(const SharedRegion& region, int columns) const {
  if (route != Route::Groups || problem.is_latent() || run_keys() % Swizzle::kLeastRows != 0 ||
      layout::copy_piece_bytes(columns * region.element_bytes) < Swizzle::kChunkBytes) {
    return {};
  }
  return {run_keys(), Swizzle{region.rows, region.columns * region.element_bytes}.slab_bytes()};
}

int Tiling::key_bytes() const {
  if (!is_packed(problem.kv_format))
    return (problem.is_latent() ? depth : depth + width) *
           size_bytes(problem.stored_kv_type.value_or(problem.kv_type));
  const RowFormat format = problem.key_format();
  return format.scales_offset_bytes() + 4 * kScaleWords + 2 * kRopeColumns;
}

/// A lane's 16 codes become two chunks, so four lanes store to every other chunk of a row. The next
/// four take a row whose twist moves them to the chunks between.
Layout Tiling::packed_layout() const {
  Layout layout = Layout::row_major(16, kRopeColumns / 16, chip.lanes);
  const std::vector<int> twists =
      Swizzle{0, Swizzle::kMaxSlabBytes, chip.shared_banks}.twist_steps();
  const auto odd =
      std::ranges::find_if(twists, [](int bytes) { return (bytes & Swizzle::kChunkBytes) != 0; });
  std::swap(layout.lanes[2], layout.lanes[2 + (odd - twists.begin())]);
  return layout;
}

/// In steps of 16, which leave each computing group a multiple of 8.
int Tiling::loading_registers() const {
  const int keys = problem.unpacks_keys() ? copied_keys * key_bytes() / 4 / chip.lanes : 0;
  return std::max(kLeastLoadingRegisters, round_up(keys + kOtherRegistersInGroups - 8, 16) + 8);
}

int Tiling::registers(bool with_queries) const {
  const bool groups = route == Route::Groups;
  const int extra_steps = (problem.kv_type != cache_type ? 1 : 0) +
                          (problem.changes_scores || problem.reads_tensors ? 1 : 0) +
                          (problem.kv_scale == KvScale::Token ? 1 : 0);
  const int sums = in_fp8() && chip.has_narrow_fp8_sums ? 2 * width : width;
  const int query_words =
      with_queries && !shares_queries() ? depth * size_bytes(query_type) / 4 : 0;
  // A group holds the last step's weights beside this step's scores, but no keys or values.
  const int weight_words =
      groups && !problem.is_latent() ? warp_keys * size_bytes(weight_type) / 4 : 0;
  const int in_flight = route == Route::Copies || groups ? 0 : copied_keys * key_bytes() / 4;
  // Where LLVM allocates registers, a second edge or a load takes about one for every two scores.
  const bool has_long_mask = problem.most_keys || problem.reads_tensors;
  const int mask_words = has_long_mask && chip.prefetches_to_registers ? warp_keys / 2 : 0;
  // A group holds all of a step's scales at once.
  const int scale_words = groups && problem.kv_scale == KvScale::Token ? warp_keys / 4 : 0;
  const bool crowded_mask =
      problem.most_keys && !groups && !problem.decode &&
      (extra_steps > 0 || !std::has_single_bit(static_cast<unsigned>(problem.group())));
  return (warp_rows * (sums + warp_keys + query_words + weight_words + mask_words) + in_flight) /
             chip.lanes +
         (groups ? kOtherRegistersInGroups : chip.other_registers) + scale_words +
         extra_steps * kExtraStepRegisters + (crowded_mask ? kCrowdedMaskRegisters : 0);
}

std::string Tiling::objection_to_groups() const {
  if (!chip.has_groups) return fmt::format("{} has no warp groups", to_string(chip.target));
  if (const int rows = kGroupsQueryTile / column_parts();
      config.warps != 2 * kGroupWarps || config.query_tile != rows || config.stages < 2) {
    return fmt::format("groups need warps={}, query_tile={} and at least 2 stages", 2 * kGroupWarps,
                       rows);
  }
  // Each group views half of a value's columns, which must be whole slabs of the widest swizzle.
  if (problem.is_latent() && (is_fp8(problem.q_type) || problem.head_dim % kRopeColumns != 0 ||
                              problem.v_head_dim % (2 * kRopeColumns) != 0)) {
    return "groups take latent keys with 16-bit queries, a head_dim that is a multiple of 64, and "
           "a v_head_dim that is one of 128";
  }
  if (loading_registers() > kMostLoadingRegisters) {
    return "the loading group lacks the registers to unpack that many keys";
  }
  if (problem.kv_type != cache_type || (is_fp8(problem.q_type) && !in_fp8())) {
    return "groups multiply the cache as it is stored, so it and the queries must both be 16-bit, "
           "or both OCP's FP8 with no scale per token";
  }
  if (std::max(width, config.key_tile) > kMostGroupColumns) {
    return fmt::format("groups take a v_head_dim and a key_tile of up to {}", kMostGroupColumns);
  }
  if (transposes_values() && copied_keys % 16 != 0) return "groups take FP8 keys in 64s";
  return "";
}

std::string Tiling::objection_to_latent_keys() const {
  if (splits_keys() && route != Route::Copies) {
    return "latent keys that pass through registers need warp_split=queries";
  }
  if (route == Route::Copies && config.stages == 1) {
    return "a latent key stays for both products, so stages must be at least 2";
  }
  if (route == Route::Staged && config.stages > 1) {
    return "keys that are unpacked wait in registers, so stages must be 1";
  }
  if (const int rows = packed_layout().lane_rows();
      problem.unpacks_keys() && copied_keys % rows != 0) {
    return fmt::format("keys that are unpacked need a key_tile that is a multiple of {}",
                       rows * loading_warps(config));
  }
  return "";
}

std::string Tiling::objection_to_route() const {
  if (problem.is_latent()) {
    if (std::string objection = objection_to_latent_keys(); !objection.empty()) return objection;
  }
  if (route == Route::Registers) return "";
  if (route == Route::Groups) return objection_to_groups();
  for (auto [region, columns] :
       {std::pair(keys, problem.head_dim),
        {values, problem.is_latent() ? problem.head_dim : problem.v_head_dim}}) {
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

std::string Tiling::objection(int blocks, int spare_registers) const {
  if (std::string objection = objection_to_route(); !objection.empty()) return objection;
  const int needed = registers(!parks_queries);
  const int available = route == Route::Groups && blocks == 1
                            ? computing_registers()
                            : chip.available_registers(block_warps() * blocks);
  if (needed + spare_registers > available) {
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
  constexpr const char* kSchedules[] = {"multistage", "prefetch through registers",
                                        "prefetch to registers", "warp-specialised"};
  return fmt::format("{}: {} warps take {} rows by {} keys each, as {} in {}, with Q in {}",
                     kSchedules[static_cast<int>(route)], config.warps, warp_rows, warp_keys,
                     swapped ? "K Q^T" : "Q K^T", to_string(cache_type),
                     parks_queries || shares_queries() ? "shared memory" : "registers");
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
  // A group's 128 rows would be mostly padding in decode, which is bound by memory anyway.
  const bool wants_fp8 = may_use_fp8(problem, chip) && !(problem.decode && chip.has_groups);
  for (const bool needs_fp8 : {wants_fp8, false}) {
    for (int spare = expression_registers(problem); spare >= 0; spare -= kSpareStep) {
      for (const DefaultTiles& row : kDefaults) {
        std::optional<Tiling> tiling = tiling_of(row, problem, chip, spare);
        if (tiling && (tiling->in_fp8() || !needs_fp8)) return *std::move(tiling);
      }
    }
  }
  // Registers are only estimated, and a kernel that spills is better than none.
  for (const DefaultTiles& row :
       std::ranges::subrange(std::rbegin(kDefaults), std::rend(kDefaults))) {
    if (std::optional<Tiling> tiling = tiling_of(row, problem, chip, kMaySpill))
      return *std::move(tiling);
  }
  throw InvalidArgument(fmt::format("no tile configuration fits head_dim={} v_head_dim={} on {}",
                                    problem.head_dim, problem.v_head_dim, to_string(chip.target)));
}

}  // namespace attngen::codegen
