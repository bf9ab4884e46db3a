#include "codegen/schedule/warps/plan.h"

#include <fmt/format.h>

#include <bit>

namespace attngen::codegen {
namespace {

/// A mask's second edge just fits a loop with no extra step, if rows find their tokens by a shift.
constexpr int kCrowdedMaskRegisters = 8;
constexpr int kUnpackingRegisters = 16;

int estimate_registers(const Tiling& tiling, Waiting waiting) {
  const Problem& problem = tiling.problem;
  const bool crowded_mask =
      problem.most_keys && !problem.decodes() &&
      (tiling.extra_steps() > 0 || !std::has_single_bit(static_cast<unsigned>(problem.group())));
  const int in_flight = waiting == Waiting::Shared
                            ? 0
                            : tiling.copied_keys * tiling.key_bytes() / 4 *
                                  (tiling.shares_keys ? 1 : tiling.layouts.key.copies());
  const bool widens_once = tiling.chip.widens_once && tiling.held.converts_keys;
  const int unpacking = !is_4_bit(problem.kv_type) && !widens_once ? 0
                        : tiling.shares_keys ? kUnpackingRegisters * tiling.layouts.key.copies()
                        : tiling.chip.has_many_uniform_registers ? 0
                                                                 : tiling.copied_keys;
  // With two extra steps, none of the other registers is left for the number of the stage.
  const int stage = tiling.config.stages > 1 && tiling.extra_steps() > 1 ? 1 : 0;
  return tiling.estimate_registers(in_flight) + tiling.chip.other_registers + unpacking + stage +
         (crowded_mask ? kCrowdedMaskRegisters : 0);
}

/// The results reuse the others' space after the loop.
void place_buffers(Tiling& tiling) {
  const jit::TileConfig& config = tiling.config;
  // Parked queries may be wider than those that were copied.
  const int q_bytes = size_bytes(tiling.held.queries);
  const int q_columns =
      tiling.parks_queries ? tiling.depth * size_bytes(tiling.query_type) / q_bytes : tiling.depth;
  const int q_rows = tiling.shares_queries     ? config.query_tile
                     : tiling.copies_queries() ? tiling.warp_rows
                                               : 0;
  tiling.queries = SharedRegion::padded("query_buffer", tiling.place_keys_and_values(), q_rows,
                                        q_columns, q_bytes);
  const int rows = tiling.splits_keys() ? config.warps * tiling.merged_rows : config.query_tile;
  tiling.results = tiling.splits_keys()
                       ? SharedRegion::padded("result_buffer", 0, rows, tiling.width, 4)
                       : tiling.result_buffer(0, tiling.column_parts > 1 ? 0 : rows, tiling.width);
  tiling.result_statistics = SharedRegion::padded("statistics_buffer", tiling.results.end_bytes(),
                                                  tiling.splits_keys() ? rows : 0, 1, 4);
  tiling.shared_bytes = std::max(tiling.queries.end_bytes(config.query_tile / std::max(q_rows, 1)),
                                 tiling.result_statistics.end_bytes(2));
}

std::string objection_to_loads(const Tiling& tiling) {
  const Problem& problem = tiling.problem;
  if (std::string objection = tiling.objection_to_converting(); !objection.empty())
    return objection;
  for (const int rows :
       {tiling.cache_layout(tiling.keys, problem.head_dim).lane_rows(),
        tiling.cache_layout(tiling.values, problem.stored_value_columns()).lane_rows()}) {
    if (tiling.copied_keys % rows == 0) continue;
    return fmt::format(
        "a warp loads {} of these keys at once, so key_tile must be a multiple of {}", rows,
        rows * tiling.config.warps);
  }
  return "";
}

/// Warps share their rows if there are too few for all.
int column_parts(const Chip& chip, const jit::TileConfig& config) {
  const int rows = least_rows(chip.matrices.front());
  const int row_warps = config.query_tile / rows;
  const bool splits = chip.splits_wide_rows && config.warp_split == jit::WarpSplit::Queries &&
                      row_warps > 0 && config.query_tile % rows == 0 && config.warps > row_warps &&
                      config.warps % row_warps == 0;
  return splits ? config.warps / row_warps : 1;
}

void place_queries(Tiling& tiling, Waiting waiting) {
  const Chip& chip = tiling.chip;
  if (tiling.splits_keys() ||
      estimate_registers(tiling, waiting) <= chip.available_registers(tiling.config.warps)) {
    return;
  }
  tiling.parks_queries = tiling.copies_queries();
  tiling.shares_queries =
      chip.splits_wide_rows && size_bytes(tiling.held.queries) == size_bytes(tiling.query_type);
}

}  // namespace

Planned plan_warps(const Schedule& schedule, const Problem& problem, const Chip& chip,
                   const jit::TileConfig& config, Waiting waiting) {
  const int parts = column_parts(chip, config);
  jit::TileConfig each_with_own_rows = config;
  each_with_own_rows.query_tile *= parts;
  std::string objection = objection_to_sizes(each_with_own_rows, chip, config.warps);
  if (!objection.empty()) return objection;
  const bool shares_keys = waiting != Waiting::Registers;
  const HeldTypes held(
      problem, chip.widens_once && shares_keys && !HeldTypes(problem).suit_fp8_products(chip));
  Tiling tiling(schedule, problem, held, chip, config, {{0, config.warps}}, parts);
  tiling.shares_keys = shares_keys;
  tiling.choose_products(1);
  tiling.turns_values = shares_keys && turns_values(problem, held, chip);
  place_queries(tiling, waiting);
  tiling.registers = estimate_registers(tiling, waiting);
  place_buffers(tiling);
  if (tiling.shares_keys) objection = objection_to_loads(tiling);
  if (!objection.empty()) return objection;
  return tiling;
}

}  // namespace attngen::codegen
