#include "codegen/schedule/schedules.h"

namespace attngen::codegen {
namespace {

bool is_asked_for(const Problem& problem, const Chip& /*chip*/, const jit::TileConfig& /*config*/) {
  return problem.op == Op::Index;
}

/// `query_tile` is the heads that a warp multiplies at a time.
Planned plan(const Problem& problem, const Chip& chip, const jit::TileConfig& config) {
  if (config.warp_split != jit::WarpSplit::Keys || config.stages != 1) {
    return "the indexer needs warp_split=keys and stages=1";
  }
  std::string objection = objection_to_sizes(config, chip, config.warps);
  if (!objection.empty()) return objection;
  Tiling tiling(kLogits, problem, HeldTypes(problem), chip, config, {{0, config.warps}});
  tiling.shares_keys = false;
  tiling.choose_products(1);
  tiling.width = 0;
  tiling.place_keys_and_values();

  const int copies = tiling.layouts.query.copies();
  const int slices = ceil_div(problem.heads, tiling.warp_rows);
  const auto weights = tiling.layouts.scores.per_row().register_positions({tiling.warp_rows, 1});
  tiling.queries = {"query_buffer", 0, tiling.warp_rows * copies, tiling.depth,
                    size_bytes(tiling.query_type)};
  tiling.weights = {"weight_buffer", tiling.queries.end_bytes(slices), chip.lanes,
                    static_cast<int>(weights.size()), 4};
  tiling.shared_bytes = tiling.weights.end_bytes(slices);

  // Two sums beside the products, and a step's keys both as they wait and as they are multiplied.
  const int key_bytes = tiling.key_bytes() + tiling.depth * size_bytes(tiling.cache_type);
  tiling.registers =
      chip.other_registers +
      tiling.estimate_registers(tiling.warp_keys * (2 * tiling.warp_rows + copies * key_bytes / 4));
  return tiling;
}

}  // namespace

constinit const Schedule kLogits{"indexer", is_asked_for, plan, emit_logits};

}  // namespace attngen::codegen
