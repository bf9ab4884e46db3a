#include "codegen/plan/grid.h"

#include <algorithm>

#include "codegen/plan/abi.h"

namespace attngen::codegen {

WorkPlan::WorkPlan(const Tiling& tiling)
    : problem(tiling.problem),
      policy(problem.split_k == kSplitInvariant ? WorkPolicy::SplitInvariant
             : problem.split_k != kSplitAuto    ? WorkPolicy::SplitAll
             : problem.decodes()                ? WorkPolicy::Stream
                                                : WorkPolicy::SplitLong),
      query_tile(tiling.config.query_tile),
      key_tile(tiling.config.key_tile),
      part_rows(problem.decodes() ? std::min(query_tile, problem.decode_rows()) : query_tile),
      persistent(tiling.persistent),
      key_box(tiling.key_box),
      value_box(tiling.value_box) {
  if (tiling.chip.prefetches_to_registers && tiling.run_keys() > 1) {
    most_token_stride_bytes = kRunSpanBytes / tiling.copied_keys;
  }
}

std::optional<int> WorkPlan::most_parts() const {
  if (policy == WorkPolicy::SplitAll) return problem.split_k;
  if (policy != WorkPolicy::SplitInvariant) return std::nullopt;
  // Every query tile needs room for its most parts, and a prompt has too many tiles for that.
  return problem.decodes() ? ceil_div(kInvariantBlocks, problem.kv_heads) : 1;
}

Grid WorkPlan::grid(const Limits& limits, int resident_blocks) const {
  using Count = std::int64_t;
  const Count requests = limits.requests;
  const Count group = problem.group();
  Count steps = std::max<Count>(1, ceil_div<Count>(limits.max_kv_len, key_tile));
  if (problem.most_keys) {
    // A tile's later tokens see further, and a window seldom begins where a step does.
    const Count tokens = problem.decodes() ? problem.q_tokens : ceil_div<Count>(query_tile, group);
    steps = std::min(steps, ceil_div<Count>(*problem.most_keys + tokens - 1, key_tile) + 1);
  }
  // The second bound keeps one long prompt among many single tokens from multiplying the grid.
  const Count tiles_each =
      problem.decodes() ? decode_tiles() : ceil_div<Count>(limits.max_q_len * group, query_tile);
  const Count query_tiles =
      problem.kv_heads * std::min(std::min(tiles_each, limits.tokens * group) * requests,
                                  limits.tokens * group / query_tile + requests);
  Grid grid;
  switch (policy) {
    case WorkPolicy::Stream:
      grid.blocks = std::min<Count>(resident_blocks, std::min<Count>(resident_blocks, query_tiles) *
                                                         (steps + kStreamOverheadSteps));
      // A stretch can begin inside one query tile and end inside another.
      grid.part_slots = steps > 1 ? 2 * grid.blocks : 0;
      if (grid.part_slots > 0) grid.most_parts = static_cast<int>(grid.blocks);
      break;
    case WorkPolicy::SplitLong:
      if (const Count parts = steps / kLeastPartSteps; parts > 1) {
        grid.part_slots =
            std::min<Count>(resident_blocks, std::min<Count>(resident_blocks, query_tiles) * parts);
      }
      grid.most_parts = static_cast<int>(std::max<Count>(1, grid.part_slots));
      grid.blocks = query_tiles + grid.part_slots;
      break;
    case WorkPolicy::SplitInvariant:
      steps = std::max<Count>(1, steps / invariant_part_steps());
      [[fallthrough]];
    case WorkPolicy::SplitAll:
      grid.most_parts = static_cast<int>(std::min<Count>(*most_parts(), steps));
      grid.blocks = query_tiles * grid.most_parts;
      grid.part_slots = grid.most_parts > 1 ? grid.blocks : 0;
      break;
  }
  if (persistent) grid.blocks = std::min<Count>(grid.blocks, resident_blocks);
  grid.blocks = std::max<Count>(grid.blocks, 1);  // Padding rows are cleared even with no request.

  constexpr std::size_t kAlignment = 16;
  const std::size_t rows = grid.part_slots * part_rows;
  grid.statistics_offset_bytes = grid.part_slots * kHeaderFields * sizeof(std::int32_t);
  grid.out_offset_bytes =
      grid.statistics_offset_bytes + round_up(rows * kStatisticsBytes, kAlignment);
  grid.workspace_bytes = grid.out_offset_bytes + rows * problem.v_head_dim * sizeof(float);
  return grid;
}

}  // namespace attngen::codegen
