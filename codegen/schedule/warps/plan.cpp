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
  const int in_flight =
      waiting == Waiting::Shared ? 0 : tiling.copied_keys * tiling.key_bytes() / 4;
  const int unpacking = !is_4_bit(problem.kv_type)               ? 0
                        : tiling.shares_keys                     ? kUnpackingRegisters
                        : tiling.chip.has_many_uniform_registers ? 0
                                                                 : tiling.copied_keys;
  return tiling.estimate_registers(in_flight) + tiling.chip.other_registers + unpacking +
         (crowded_mask ? kCrowdedMaskRegisters : 0);
}

/// The results reuse the others' space after the loop.
void place_buffers(Tiling& tiling) {
  const jit::TileConfig& config = tiling.config;
  // Parked queries may be wider than those that were copied.
  const int q_bytes = size_bytes(tiling.held.queries);
  const int q_columns =
      tiling.parks_queries ? tiling.depth * size_bytes(tiling.query_type) / q_bytes : tiling.depth;
  tiling.queries =
      SharedRegion::padded("query_buffer", tiling.place_keys_and_values(),
                           tiling.copies_queries() ? tiling.warp_rows : 0, q_columns, q_bytes);
  const int rows = tiling.splits_keys() ? config.warps * tiling.merged_rows : config.query_tile;
  tiling.results = tiling.splits_keys()
                       ? SharedRegion::padded("result_buffer", 0, rows, tiling.width, 4)
                       : tiling.result_buffer(0, rows, tiling.width);
  tiling.result_statistics = SharedRegion::padded("statistics_buffer", tiling.results.end_bytes(),
                                                  tiling.splits_keys() ? rows : 0, 1, 4);
  tiling.shared_bytes = std::max(tiling.queries.end_bytes(config.query_tile / tiling.warp_rows),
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

}  // namespace

Planned plan_warps(const Schedule& schedule, const Problem& problem, const Chip& chip,
                   const jit::TileConfig& config, Waiting waiting) {
  std::string objection = objection_to_sizes(config, chip, config.warps);
  if (!objection.empty()) return objection;
  Tiling tiling(schedule, problem, HeldTypes(problem), chip, config, {{0, config.warps}});
  tiling.shares_keys = waiting != Waiting::Registers;
  tiling.choose_products(1);
  tiling.parks_queries =
      tiling.copies_queries() && !tiling.splits_keys() &&
      estimate_registers(tiling, waiting) > chip.available_registers(config.warps);
  tiling.registers = estimate_registers(tiling, waiting);
  place_buffers(tiling);
  if (tiling.shares_keys) objection = objection_to_loads(tiling);
  if (!objection.empty()) return objection;
  return tiling;
}

}  // namespace attngen::codegen
