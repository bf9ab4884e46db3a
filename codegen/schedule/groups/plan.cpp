#include <fmt/format.h>

#include "codegen/schedule/groups/loading_plan.h"

namespace attngen::codegen {
namespace {

using layout::Swizzle;

constexpr int kGroupRows = 64;
constexpr int kMostColumns = 256;
constexpr int kSlabColumns = Swizzle::kMaxSlabBytes / 2;
constexpr int kSwizzleAlignment = 1024;
constexpr int kOtherRegisters = 24;
/// Widened keys bring a factor for each row, and three groups have no register to spare.
constexpr int kCrowdedRegisters = 8;
/// Of a group that only adds values, beside its sums and weights.
constexpr int kOtherAddingRegisters = 32;

int group_registers(int count) { return round_up(count, kRegisterUnit); }

void divide_registers(Tiling& tiling) {
  const int lanes = tiling.chip.lanes;
  const int groups = tiling.block_warps() / kGroupWarps;
  const int weights = tiling.warp_rows * tiling.warp_keys * size_bytes(tiling.weight_type) / 4;
  int left = groups * (tiling.chip.available_registers(tiling.block_warps()) / kRegisterUnit *
                       kRegisterUnit);
  left -= tiling.roles.back().registers = loading_registers(tiling);
  int weighing = groups - 1;
  if (tiling.column_parts > 1) {
    left -= tiling.roles[1].registers = group_registers(
        (tiling.warp_rows * tiling.width + weights) / lanes + kOtherAddingRegisters);
    weighing = 1;
  }
  tiling.roles.front().registers =
      std::min(left / weighing, tiling.chip.registers_per_thread) / kRegisterUnit * kRegisterUnit;

  // Groups that take turns hold the last step's weights beside this step's scores. All hold all of
  // a step's scales.
  tiling.registers = tiling.estimate_registers(tiling.column_parts > 1 ? 0 : weights) +
                     (tiling.held.scale == KvScale::Token ? tiling.warp_keys / 4 : 0) +
                     kOtherRegisters +
                     (weighing > 2                  ? 2
                      : tiling.held.leaves_exponent ? 1
                                                    : 0) *
                         kCrowdedRegisters;
}

/// The next item loads while the last one's results leave, so nothing is reused.
void place_buffers(Tiling& tiling) {
  const jit::TileConfig& config = tiling.config;
  int end = tiling.place_keys_and_values();
  // FP8 is multiplied only along rows, so V is turned.
  if (tiling.in_fp8()) {
    tiling.turned_values = {"turned_buffer", end, config.key_tile, tiling.width, 1};
    end = round_up(tiling.turned_values.end_bytes(config.stages), kSwizzleAlignment);
  }
  tiling.queries = SharedRegion::padded("query_buffer", end, config.query_tile, tiling.depth,
                                        size_bytes(tiling.held.queries));
  end = tiling.queries.end_bytes();
  if (tiling.column_parts > 1) {
    constexpr int kLanesPerRow = 4;
    tiling.weights = {"weight_buffer", end, kGroupRows, config.key_tile,
                      size_bytes(tiling.weight_type)};
    tiling.factors = {"factor_buffer", tiling.weights.end_bytes(), kGroupRows, kLanesPerRow, 4};
    end = tiling.factors.end_bytes();
  }
  tiling.results = tiling.result_buffer(end, config.query_tile, tiling.width);

  const int weighing = tiling.roles.front().warps;
  tiling.channels = {
      {"queries", 1, kGroupWarps, weighing},
      {"keys", config.stages, kGroupWarps,
       tiling.problem.values_are_keys() ? config.warps : weighing},
      {"values", tiling.problem.values_are_keys() ? 0 : config.stages, kGroupWarps, config.warps},
      {"stored_values", tiling.in_fp8() ? config.stages : 0, kGroupWarps, config.warps},
      {"rewritten_queries", tiling.column_parts - 1, kGroupWarps, kGroupWarps},
      {"weights", tiling.column_parts - 1, kGroupWarps, kGroupWarps}};
  // Two groups share each row, which then leaves in shorter runs.
  if (tiling.column_parts > 1) tiling.results.rows = 0;
  place_channels(tiling);
}

std::string objection_to(const Tiling& tiling) {
  const Problem& problem = tiling.problem;
  // Each group views half of a value's columns, which must be whole slabs of the widest swizzle.
  if (tiling.column_parts > 1 &&
      (problem.head_dim % kSlabColumns != 0 || problem.v_head_dim % (2 * kSlabColumns) != 0)) {
    return "groups that share their rows need a head_dim that is a multiple of 64, and a "
           "v_head_dim that is one of 128";
  }
  if (std::max(tiling.width, tiling.config.key_tile) > kMostColumns) {
    return fmt::format("groups take a v_head_dim and a key_tile of up to {}", kMostColumns);
  }
  if (tiling.in_fp8() && tiling.copied_keys % 16 != 0) return "groups take FP8 keys in 64s";
  return objection_to_loading(tiling);
}

bool is_asked_for(const Problem& /*problem*/, const Chip& /*chip*/, const jit::TileConfig& config) {
  return config.warp_split == jit::WarpSplit::Groups;
}

Planned plan_with(const HeldTypes& held, const Problem& problem, const Chip& chip,
                  const jit::TileConfig& config) {
  const bool shares_rows = config.query_tile == kGroupRows;
  std::vector<Role> roles = {{0, config.warps}, {config.warps, kGroupWarps, /*computes=*/false}};
  if (shares_rows) roles = {{0, kGroupWarps}, {kGroupWarps, kGroupWarps}, roles.back()};
  Tiling tiling(kGroups, problem, held, chip, config, roles, shares_rows ? 2 : 1);
  tiling.choose_products(kGroupWarps);
  tiling.shares_queries = !tiling.in_fp8();
  divide_registers(tiling);
  // Halves of K and of V take half the registers. Those of a key that is its own value take turns.
  if (may_load_in_halves(tiling) &&
      (problem.values_are_keys() ||
       tiling.registers + (problem.most_keys ? 2 * kCrowdedRegisters : 0) >
           tiling.roles.front().registers)) {
    tiling.key_pieces = 2;
    divide_registers(tiling);
  }
  if (std::string objection = objection_to(tiling); !objection.empty()) return objection;
  place_buffers(tiling);
  choose_boxes(tiling);
  return tiling;
}

Planned plan(const Problem& problem, const Chip& chip, const jit::TileConfig& config) {
  std::string objection = objection_to_sizes(config, chip, kGroupWarps);
  if (!objection.empty()) return objection;
  const int groups = config.warps / kGroupWarps;
  const bool shares_rows = config.warps == 2 * kGroupWarps && config.query_tile == kGroupRows;
  const bool has_own_rows = (groups == 2 || groups == 3) && config.warps % kGroupWarps == 0 &&
                            config.query_tile == groups * kGroupRows && !problem.values_are_keys();
  if (!(shares_rows || has_own_rows) || config.stages < 2) {
    return problem.values_are_keys() ? "groups need warps=8, query_tile=64 and at least 2 stages"
                                     : "groups need at least 2 stages, and warps=8 with "
                                       "query_tile=64 or 128, or warps=12 with query_tile=192";
  }
  if (const HeldTypes stored(problem); has_own_rows && stored.suit_fp8_products(chip)) {
    Planned in_fp8 = plan_with(stored, problem, chip, config);
    const Tiling* tiling = std::get_if<Tiling>(&in_fp8);
    if (tiling != nullptr && tiling->lack_of_room(1).empty()) return in_fp8;
  }
  return plan_with(HeldTypes(problem, /*widens_all=*/true), problem, chip, config);
}

}  // namespace

constinit const Schedule kGroups{"warp-specialised", is_asked_for, plan, emit_groups};

}  // namespace attngen::codegen
