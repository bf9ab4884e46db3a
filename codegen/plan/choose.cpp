#include <fmt/format.h>

#include <ranges>

#include "codegen/plan/schedule.h"

namespace attngen::codegen {
namespace {

using jit::TileConfig;

/// A default's loop widens at most this many FP8 values a lane. Each costs instructions, and a
/// longer loop takes over a second to compile.
constexpr int kMostWidenedValues = 512;

struct Use {
  bool decode_only, latent, nibbles_only = false, indexes = false;
};
constexpr Use kDecode{true, false}, kAny{false, false}, kLatentDecode{true, true},
    kLatent{false, true}, kNibbleDecode{true, false, true}, kIndex{false, false, false, true};

struct DefaultTiles {
  std::string_view table;
  Use use;
  TileConfig config;
  int blocks_per_sm;
  const char* reason;
};

constexpr DefaultTiles kDefaults[] = {
#define ATTNGEN_TILES(table, use, query_tile, key_tile, warps, stages, split, blocks, reason) \
  {#table, k##use, {query_tile, key_tile, warps, stages, jit::WarpSplit::split}, blocks, reason},
#include "kernels.def"
};

constexpr int kSpareStep = 16;
constexpr int kMaySpill = -(1 << 20);

/// What a costly mask or score takes beyond the estimate, and so what the default tiles leave free.
int expression_registers(const Problem& problem) {
  const int cost = problem.expression_cost;
  return kSpareStep * (cost < 20 ? 0 : cost < 32 ? 2 : 4);
}

Planned plan_tiling(const Problem& problem, const Chip& chip, const TileConfig& config) {
  for (const Schedule* schedule : chip.schedules) {
    if (schedule->is_asked_for(problem, chip, config)) return schedule->plan(problem, chip, config);
  }
  const bool needs_groups = config.warp_split == jit::WarpSplit::Groups;
  return fmt::format("{} has no {}", to_string(chip.target),
                     needs_groups ? "warp groups" : "schedule for it");
}

std::optional<Tiling> tiling_of(const DefaultTiles& row, const Problem& problem, const Chip& chip,
                                int spare_registers) {
  const bool holds_all_rows = problem.decodes() && problem.decode_rows() <= row.config.query_tile;
  if (row.table != chip.tile_table || row.use.latent != problem.values_are_keys() ||
      row.use.indexes != (problem.op == Op::Index) || (row.use.decode_only && !holds_all_rows) ||
      (row.use.nibbles_only && !is_4_bit(problem.kv_type))) {
    return std::nullopt;
  }
  Planned planned = plan_tiling(problem, chip, row.config);
  Tiling* tiling = std::get_if<Tiling>(&planned);
  if (tiling == nullptr || !tiling->lack_of_room(row.blocks_per_sm, spare_registers).empty()) {
    return std::nullopt;
  }
  const int values = tiling->warp_keys * (tiling->depth + tiling->width) / chip.lanes;
  if ((tiling->widens_in_loop() || tiling->unpacks_in_loop()) && values > kMostWidenedValues &&
      tiling->warp_keys > least_keys(chip.matrices.front())) {
    return std::nullopt;
  }
  tiling->reason = row.reason;
  return std::move(*tiling);
}

}  // namespace

Tiling given_tiling(const Problem& problem, const Chip& chip, const TileConfig& config,
                    bool may_spill) {
  Planned planned = plan_tiling(problem, chip, config);
  Tiling* tiling = std::get_if<Tiling>(&planned);
  const std::string objection =
      tiling ? tiling->lack_of_room(1, may_spill ? kMaySpill : 0) : std::get<std::string>(planned);
  if (tiling == nullptr || !objection.empty()) {
    throw InvalidArgument("the tile configuration does not fit: " + objection);
  }
  tiling->reason = "Chosen by the caller.";
  return std::move(*tiling);
}

TileConfig choose_tiles_without_groups(const Problem& problem, Chip chip) {
  std::erase_if(chip.matrices, [](const Matrix& matrix) { return matrix.warps > 1; });
  std::erase_if(chip.schedules, [&](const Schedule* schedule) {
    return schedule->is_asked_for(problem, chip, {.warp_split = jit::WarpSplit::Groups});
  });
  return choose_tiling(problem, chip, {}).config;
}

Problem short_problem(Problem problem) {
  problem.op = Op::Decode;
  problem.q_tokens = kShortLen;
  return problem;
}

std::optional<Tiling> choose_short_tiling(const Tiling& tiling) {
  constexpr int kShortRows = 16;
  const Problem problem = short_problem(tiling.problem);
  const int half = tiling.config.query_tile / 2;
  if (tiling.problem.decodes() || (problem.split_k != kSplitAuto && problem.split_k != 1) ||
      std::max(kShortRows, problem.group()) > half) {
    return std::nullopt;
  }
  Problem one_tile = problem;
  one_tile.q_tokens = std::max(1, kShortRows / problem.group());
  const TileConfig config = choose_tiling(one_tile, tiling.chip, {}).config;
  if (config.query_tile > half || config.warp_split == jit::WarpSplit::Groups) return std::nullopt;
  return given_tiling(problem, tiling.chip, config, /*may_spill=*/true);
}

Tiling choose_tiling(const Problem& problem, const Chip& chip,
                     const std::optional<TileConfig>& config) {
  if (config) return given_tiling(problem, chip, *config);
  // A group's 128 rows would be mostly padding in decode, which is bound by memory anyway.
  const bool wants_fp8 = HeldTypes(problem).suit_fp8_products(chip) &&
                         !(problem.decodes() && chip.matrices_for(Factors::Fp8).empty());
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
  if (problem.op == Op::Index) {
    throw InvalidArgument(fmt::format(
        "the indexer holds a token's heads in shared memory, and {} has no room for heads={} of "
        "head_dim={}",
        to_string(chip.target), problem.heads, problem.head_dim));
  }
  throw InvalidArgument(fmt::format("no tile configuration fits head_dim={} v_head_dim={} on {}",
                                    problem.head_dim, problem.v_head_dim, to_string(chip.target)));
}

}  // namespace attngen::codegen
