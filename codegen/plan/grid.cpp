#include "codegen/plan/grid.h"

#include <algorithm>
#include <limits>

#include "codegen/plan/plan_records.h"

namespace attngen::codegen {
namespace {

using Count = std::int64_t;

constexpr int kMostRounds = 16;
constexpr int kMostCombineSpread = 8;
/// SplitInvariant: what one request may take, in blocks and in bytes. It always gets some parts.
constexpr int kInvariantBlocks = 128;
constexpr int kInvariantBytes = 512 << 10;
constexpr int kLeastInvariantParts = 8;
/// A prefill with fewer steps than this, or a decode with one, may be given no workspace.
constexpr int kLeastStepsToSplit = 16;
constexpr Count kAlignment = 16;
constexpr int kIndexWaves = 4;
/// Fewer would not repay loading the queries.
constexpr int kLeastIndexSteps = 4;

std::int32_t saturated(Count count) {
  return static_cast<std::int32_t>(std::min<Count>(count, std::numeric_limits<int>::max()));
}

}  // namespace

Tiles::Tiles(const Tiling& tiling)
    : query_tile(tiling.config.query_tile), key_tile(tiling.config.key_tile) {
  const Problem& problem = tiling.problem;
  const int step_bytes = key_tile * tiling.key_bytes();
  part_rows = problem.decodes() ? std::min(query_tile, problem.decode_rows()) : query_tile;
  most_tiles = problem.decodes() ? ceil_div(problem.decode_rows(), query_tile)
                                 : std::numeric_limits<int>::max();
  // A step that is bound by its products takes about as long as writing a part.
  const bool streams = problem.decodes() && !tiling.has_loaders();
  least_share = streams ? ceil_div(2 * part_rows * problem.v_head_dim * 4, step_bytes) : 2;
  most_rounds = most_tiles > 1 ? kMostRounds : 1;
  // Queries and results pass through L2 as well.
  round_steps = std::max(1, tiling.chip.l2_bytes / 3 / step_bytes);
  if (problem.is_indexed()) list_unit = tiling.copied_keys;
}

WorkPlan::WorkPlan(const Tiling& tiling, const std::optional<Tiling>& short_tiling)
    : problem(tiling.problem),
      policy(problem.split_k == kSplitInvariant ? WorkPolicy::SplitInvariant
             : problem.split_k != kSplitAuto    ? WorkPolicy::SplitAll
                                                : WorkPolicy::Cut),
      tiles(tiling),
      short_rows(short_tiling ? std::max(problem.group(), tiles.query_tile / 4) : 0),
      lanes(tiling.chip.lanes),
      key_box(tiling.key_box),
      value_box(tiling.value_box) {
  if (short_tiling) short_tiles.emplace(*short_tiling);
  if (tiling.chip.prefetches_to_registers && tiling.run_keys() > 1) {
    most_token_stride_bytes =
        kRunSpanBytes / std::max(tiling.copied_keys, short_tiling ? short_tiling->copied_keys : 0);
  }
}

std::optional<int> WorkPlan::most_parts() const {
  if (policy == WorkPolicy::Cut) return std::nullopt;
  if (policy == WorkPolicy::SplitAll) return problem.split_k;
  // Every query tile needs room for its most parts, and a prompt has too many tiles for that.
  if (!problem.decodes()) return 1;
  const int part_bytes = problem.q_tokens * problem.heads * problem.v_head_dim * 4;
  return std::min(ceil_div(kInvariantBlocks, problem.kv_heads),
                  std::max(kLeastInvariantParts, kInvariantBytes / part_bytes));
}

int WorkPlan::combine_spread() const {
  const int tasks = tiles.part_rows * ceil_div(problem.v_head_dim, combine_columns());
  return std::min(kMostCombineSpread, ceil_div(tasks, 2 * kCombineWarps * lanes / kCombineLanes));
}

Count WorkPlan::most_steps(const Tiles& own, const Limits& limits) const {
  const Count steps = std::max<Count>(1, ceil_div<Count>(limits.max_kv_len, own.key_tile));
  if (!problem.most_keys) return steps;
  // A tile's later tokens see further, and a window seldom begins where a step does.
  const Count tokens =
      problem.decodes() ? problem.q_tokens : ceil_div(own.query_tile, problem.group());
  return std::min(steps, ceil_div<Count>(*problem.most_keys + tokens - 1, own.key_tile) + 1);
}

Grid WorkPlan::grid(const Limits& limits, const Occupancy& occupancy) const {
  const Count requests = limits.requests;
  const Count heads = problem.kv_heads;
  const Count rows = Count{limits.tokens} * problem.group();
  const Count rows_each = Count{limits.max_q_len} * problem.group();
  Grid grid;
  if (problem.op == Op::Index) {
    // A token's blocks share out its keys. More than fit at once even out the tokens' lengths.
    const Count each =
        std::clamp<Count>(ceil_div<Count>(Count{kIndexWaves} * occupancy.resident_blocks[0],
                                          std::max(limits.tokens, 1)),
                          1, ceil_div<Count>(most_steps(tiles, limits), kLeastIndexSteps));
    grid.unplanned_blocks = limits.tokens * each;
    grid.shares[0] = {.blocks = occupancy.resident_blocks[0], .most_parts = saturated(each)};
    return grid;
  }
  Count part_rows = 0;
  Count plan_bytes = 0;
  const auto place = [&](Count count, int record_bytes) {
    return std::exchange(plan_bytes, plan_bytes + count * record_bytes);
  };
  const auto share_out = [&](const Tiles& own, int resident_blocks) {
    Count steps = most_steps(own, limits);
    const Count tiles_each =
        std::min<Count>(own.most_tiles, ceil_div<Count>(std::min(rows_each, rows), own.query_tile));
    // The second bound keeps one long prompt among many single tokens from multiplying the sizes.
    const Count query_tiles = std::min(tiles_each * requests, rows / own.query_tile + requests);
    if (policy == WorkPolicy::SplitInvariant)
      steps = std::max<Count>(1, steps / invariant_part_steps());
    const Count parts =
        std::clamp<Count>(policy == WorkPolicy::Cut && !problem.decodes() ? steps / 2 : steps, 1,
                          most_parts().value_or(resident_blocks));
    const Count units = query_tiles * (has_fixed_parts() ? parts : 1);
    // Padding rows are cleared even with no request.
    const Count blocks = std::clamp<Count>(
        std::min<Count>(query_tiles * heads, resident_blocks) * parts, 1, resident_blocks);
    grid.most_items = std::max(grid.most_items, units * heads);
    const ShareParameters<Count, std::int32_t> share{
        .stretches = place(blocks * own.most_rounds, kRecordBytes<StretchField>),
        .requests = place(requests, kRecordBytes<RequestField>),
        .units = place(units + 1, kRecordBytes<UnitField>),
        .cuts = place(blocks + 1, kRecordBytes<CutField>),
        .blocks = saturated(blocks),
        .most_units = saturated(units),
        .most_parts = saturated(parts),
        .first_part_row = saturated(part_rows)};
    // A stretch can begin inside one item and end inside another.
    if (parts > 1) part_rows += (has_fixed_parts() ? units * heads : 2 * blocks) * own.part_rows;
    return share;
  };
  auto& [share, short_share] = grid.shares;
  share = share_out(tiles, occupancy.resident_blocks[0]);
  if (short_tiles) short_share = share_out(*short_tiles, occupancy.resident_blocks[1]);
  const Count headers = !splits() ? 0 : has_fixed_parts() ? share.most_units : share.blocks;
  share.headers = place(headers, kRecordBytes<HeaderField>);
  short_share.headers = place(splits() ? short_share.blocks : 0, kRecordBytes<HeaderField>);

  // Requests that all have their most tokens, and are not short, spare the second kernel.
  if (rows_each <= short_rows || (requests > 1 && rows < requests * rows_each))
    grid.short_rows = short_rows;
  // While small tiles would all run at once, a short prompt is sooner done in them too.
  if (grid.short_rows > 0 &&
      rows * heads <= Count{occupancy.resident_blocks[1]} * short_tiles->query_tile) {
    grid.short_len = kShortLen;
  }
  const bool joins_short = grid.short_rows > 0 && short_share.most_parts > 1;
  if (share.most_parts > 1 || joins_short) {
    grid.combine_blocks = headers * (has_fixed_parts() ? heads : 1) * combine_spread() +
                          (joins_short ? short_share.blocks : 0);
  }
  grid.unplanned_blocks =
      std::max<Count>(1, heads * (problem.decodes() ? requests * tiles.most_tiles
                                                    : rows / tiles.query_tile + requests));
  grid.prefix_record_offset_bytes = place(problem.shared_prefix ? 1 : 0, kRecordBytes<PrefixField>);
  grid.plan_bytes = round_up(plan_bytes, kAlignment);
  grid.out_offset_bytes = round_up(part_rows * kStatisticsBytes, kAlignment);
  grid.plan_offset_bytes = grid.out_offset_bytes + part_rows * problem.v_head_dim * sizeof(float);
  grid.workspace_bytes = problem.split_k == 1 ? 0 : grid.plan_offset_bytes + grid.plan_bytes;
  grid.needs_workspace = share.most_parts > 1 && share.most_units > 0 &&
                         (policy != WorkPolicy::Cut || problem.decodes() ||
                          most_steps(tiles, limits) >= kLeastStepsToSplit);
  return grid;
}

}  // namespace attngen::codegen
