#include "runtime/tune/model.h"

#include <algorithm>
#include <cmath>

#include "codegen/plan/grid.h"

namespace attngen::tuning {
namespace {

using codegen::ceil_div;
using codegen::Tiling;
using codegen::WorkPolicy;
using Count = std::int64_t;

constexpr double kCyclesPerUs = 1700;
constexpr double kLaunchUs = 2;
constexpr double kMemoryLatencyUs = 0.6;
constexpr double kL2Speedup = 2.5;
constexpr double kSchedulers = 4;
constexpr double kBankBytesPerCycle = 4;
constexpr double kLaneLoadBytes = 16;
constexpr double kLaneProducts = 64;  ///< In one matrix instruction.
constexpr double kInstructionsPerScore = 5;
constexpr double kShareWithoutGroups = 2.0 / 3;
constexpr double kShareWithoutTensorMemory = 1.0 / 4;
constexpr double kInstructionsPerStep = 60;

/// Limits that overlap, but never perfectly. So among equally bound kernels, slack elsewhere wins.
double soft_max(double a, double b) { return std::pow(std::pow(a, 4) + std::pow(b, 4), 0.25); }

/// About how many keys the queries from position `first` to `last` see between them.
Count keys_seen(const Spec& spec, Count first, Count last, Count kv_len) {
  Count begin = 0;
  Count end = spec.causal ? std::min(kv_len, last + 1) : kv_len;
  if (spec.window > 0) {
    begin = first - spec.window + 1 - spec.sink_tokens;
    end = std::min(end, last + spec.window);
  }
  if (spec.chunk > 0) {
    begin = std::max(begin, first / spec.chunk * spec.chunk);
    end = std::min(end, (last / spec.chunk + 1) * spec.chunk);
  }
  return std::max<Count>(0, end - std::max<Count>(begin, 0));
}

/// What a batch asks of one KV head.
struct Demand {
  Demand(const Spec& spec, const jit::TileConfig& config, const jit::Batch& batch) {
    const Count group = spec.heads / spec.kv_heads;
    for (const auto& [q_len, kv_len] : batch) {
      const Count shift = kv_len - q_len;
      for (Count row = 0; row < q_len * group; row += config.query_tile) {
        const Count last_row = std::min(row + config.query_tile, q_len * group) - 1;
        const Count seen = keys_seen(spec, shift + row / group, shift + last_row / group, kv_len);
        tile_steps.push_back(ceil_div<Count>(seen, config.key_tile));
        steps += tile_steps.back();
      }
      if (q_len > 0) keys += keys_seen(spec, shift, kv_len - 1, kv_len);
      limits = {limits.requests + 1, limits.tokens + q_len, std::max(limits.max_q_len, q_len),
                std::max(limits.max_kv_len, kv_len)};
    }
  }

  std::vector<Count> tile_steps;  ///< Of each query tile.
  Count steps = 0;
  Count keys = 0;
  Limits limits;
};

/// How the steps fall to blocks.
struct Division {
  double blocks = 0;
  double steps = 0;  ///< Of the busiest.
  double items_per_block = 1;
  double parts = 0;  ///< Partial results, which a second kernel joins.
};

Division divide(const codegen::WorkPlan& plan, const Demand& demand,
                const codegen::Occupancy& occupancy) {
  const auto share = plan.grid(demand.limits, occupancy).shares[0];
  const Count kv_heads = plan.problem.kv_heads;
  const double steps = demand.steps * kv_heads;
  double items = 0;
  double longest = 0;
  Division division;
  for (const Count tile_steps : demand.tile_steps) {
    const Count least = plan.policy == WorkPolicy::SplitInvariant ? plan.invariant_part_steps() : 1;
    const Count parts =
        plan.has_fixed_parts() ? std::clamp<Count>(tile_steps / least, 1, share.most_parts) : 1;
    items += parts * kv_heads;
    division.parts += parts > 1 ? parts * kv_heads : 0;
    longest = std::max<double>(longest, ceil_div(tile_steps, parts));
  }
  const bool cuts = plan.policy == WorkPolicy::Cut && share.most_parts > 1;
  division.blocks = std::clamp<double>(
      std::max(items, cuts ? std::floor(steps / plan.tiles.least_share) : 0), 1, share.blocks);
  division.items_per_block = items / division.blocks + (cuts ? 1 : 0);
  if (cuts) {
    division.steps = std::ceil(steps / division.blocks);
    division.parts = division.blocks + std::min(items, division.blocks);
  } else {
    division.steps = std::max(longest, std::ceil(items / division.blocks) * steps / items);
  }
  return division;
}

/// One step of each of the `blocks` that share an SM.
double step_us(const Tiling& tiling, const Card& card, double blocks, bool spills) {
  const double columns = tiling.depth + tiling.width;
  const double products = tiling.warp_rows * tiling.warp_keys * columns;
  // A group reads an operand once for its four warps, and issues almost nothing to do so.
  const bool groups = tiling.matrix_warps > 1;
  const double read_bytes = 1.0 * tiling.warp_keys * tiling.key_bytes() / tiling.matrix_warps;
  const double copied_bytes =
      1.0 * tiling.config.key_tile / tiling.config.warps * tiling.key_bytes();
  const double shared_bytes = (tiling.keys.size_bytes() > 0 ? read_bytes + copied_bytes : 0) +
                              (tiling.parks_queries || (tiling.shares_queries && !groups)
                                   ? 2 * tiling.warp_rows * tiling.depth
                                   : 0);
  const double lane_work =
      (groups ? 0
              : products / kLaneProducts + std::max(shared_bytes, copied_bytes) / kLaneLoadBytes) +
      kInstructionsPerScore * tiling.warp_rows * tiling.warp_keys +
      (tiling.widens_in_loop() ? tiling.warp_keys * columns / 2 : 0);
  const double instructions = lane_work / tiling.chip.lanes + kInstructionsPerStep;

  const double warps = blocks * tiling.config.warps;
  const double warps_per_scheduler = std::max(1.0, warps / kSchedulers);
  double share = tiling.chip.has_groups() && !groups ? kShareWithoutGroups : 1;
  // 64 rows fill half of the lanes of tensor memory.
  if (tiling.chip.tmem_columns > 0)
    share = groups ? 1.0 * tiling.warp_rows / tiling.chip.lanes : kShareWithoutTensorMemory;
  const double flops_per_us =
      share * card.tflop_per_s * (tiling.in_fp8() ? 2 : 1) * 1e6 / card.sm_count / kSchedulers;
  const double matrix_us = warps_per_scheduler * 2 * products / flops_per_us;
  const double issue_us = warps_per_scheduler * instructions / kCyclesPerUs;
  const double shared_us =
      warps * shared_bytes / (kBankBytesPerCycle * tiling.chip.shared_banks) / kCyclesPerUs;
  // Where vector work delays the products, no other warp hides it.
  const double busiest_us =
      std::max({matrix_us + (tiling.chip.widens_once ? issue_us : 0), issue_us, shared_us});
  const double others_us = matrix_us + issue_us + shared_us - busiest_us;
  const double spill_us = spills ? kMemoryLatencyUs : 0;
  // A scheduler's warps hide each other's lesser work. All buffers but one are in flight.
  return soft_max(busiest_us + (others_us + spill_us) / warps_per_scheduler,
                  kMemoryLatencyUs / (tiling.config.stages - 0.5));
}

int guess_blocks_per_sm(const Tiling& tiling) {
  int blocks = 1;
  while (tiling.lack_of_room(blocks + 1).empty()) ++blocks;
  return blocks;
}

}  // namespace

double estimate_us(const Spec& spec, const Tiling& tiling, const Card& card,
                   const jit::Batch& batch, const jit::EntryPoint& resources) {
  const codegen::Problem& problem = tiling.problem;
  const codegen::WorkPlan plan(tiling);
  const Demand demand(spec, tiling.config, batch);
  const int blocks_per_sm =
      resources.registers ? std::max(1, resources.blocks_per_sm) : guess_blocks_per_sm(tiling);
  const Division division = divide(plan, demand, {card.sm_count, {blocks_per_sm * card.sm_count}});

  const double sharing =
      std::min<double>(blocks_per_sm, std::ceil(division.blocks / card.sm_count));
  const double each_step_us = step_us(tiling, card, sharing, resources.spill_bytes.value_or(0) > 0);
  const double sm_us =
      division.steps * each_step_us + 2 * kMemoryLatencyUs * division.items_per_block;

  const double bytes_per_us = card.tb_per_s * 1e6;
  const double row_bytes = problem.head_dim * size_bytes(problem.q_type) +
                           problem.v_head_dim * size_bytes(problem.out_type);
  const double memory_bytes = tiling.key_bytes() * demand.keys * problem.kv_heads +
                              row_bytes * demand.limits.tokens * problem.heads;
  const double l2_bytes =
      tiling.key_bytes() * plan.tiles.key_tile * demand.steps * problem.kv_heads;
  const double memory_us = soft_max(memory_bytes, l2_bytes / kL2Speedup) / bytes_per_us;
  const double part_bytes =
      2 * division.parts * plan.tiles.part_rows * problem.v_head_dim * sizeof(float);
  const double combine_us = part_bytes > 0 ? kLaunchUs + part_bytes / kL2Speedup / bytes_per_us : 0;
  return kLaunchUs + soft_max(sm_us, memory_us) + combine_us;
}

}  // namespace attngen::tuning
