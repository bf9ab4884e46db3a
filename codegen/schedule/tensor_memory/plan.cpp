#include <fmt/format.h>

#include "codegen/schedule/tensor_memory/columns.h"

namespace attngen::codegen {
namespace {

constexpr int kIssuingRegisters = 40;
/// Of a warp that takes the softmax, beside its scores.
constexpr int kOtherRegisters = 56;
constexpr int kExtraStepRegisters = 16;

void divide_registers(Tiling& tiling) {
  const int groups = tiling.block_warps() / kGroupWarps;
  const auto whole_units = [](int count) { return count / kRegisterUnit * kRegisterUnit; };
  int left = groups * whole_units(tiling.chip.available_registers(tiling.block_warps()));
  left -= tiling.roles[1].registers = kIssuingRegisters;
  // Widening takes more than the keys that wait, and one tile leaves many to spare.
  const int more = groups == 3                                                       ? 8
                   : tiling.held.converts_keys && !tiling.problem.has_block_scales() ? 2
                                                                                     : 0;
  left -= tiling.roles[2].registers = loading_registers(tiling) + more * kRegisterUnit;
  tiling.roles[0].registers =
      whole_units(std::min(left / (groups - 2), tiling.chip.registers_per_thread));
  // A lane needs the scale of each key whose score it has.
  const int scores = tiling.warp_rows * tiling.warp_keys / tiling.chip.lanes;
  tiling.registers = scores * (tiling.held.scale == KvScale::Token ? 2 : 1) + kOtherRegisters +
                     tiling.extra_steps() * kExtraStepRegisters;
}

void place_buffers(Tiling& tiling) {
  const jit::TileConfig& config = tiling.config;
  const TmemColumns columns(tiling);
  tiling.queries =
      SharedRegion::padded("query_buffer", tiling.place_keys_and_values(), config.query_tile,
                           tiling.depth, size_bytes(tiling.held.queries));
  tiling.results =
      tiling.result_buffer(tiling.queries.end_bytes(), config.query_tile, columns.chunk);
  tiling.channels = {
      {"queries", 1, kGroupWarps, 1},
      {"keys", config.stages, kGroupWarps, 1},
      {"values", tiling.problem.values_are_keys() ? 0 : config.stages, kGroupWarps, 1},
      {"rewritten_queries", 1, config.warps, 1},
      {"scores", columns.tiles, 1, kGroupWarps, /*is_in_tmem=*/true},
      {"weights", columns.tiles, kGroupWarps, 1, /*is_in_tmem=*/true},
      {"end", 1, config.warps, 1, /*is_in_tmem=*/true}};
  place_channels(tiling, TmemColumns::kAddressBytes);
}

std::string objection_to(const Tiling& tiling) {
  const TmemColumns columns(tiling);
  if (columns.piece < tiling.width &&
      (tiling.width % columns.piece != 0 ||
       (tiling.problem.values_are_keys() &&
        tiling.problem.head_dim % TmemColumns::kSlabColumns != 0))) {
    return "values of over 256 columns need head dimensions that are multiples of 64";
  }
  if (columns.end > tiling.chip.tmem_columns ||
      tiling.warp_keys > TmemColumns::kMostProductColumns) {
    return fmt::format("it needs {} columns of tensor memory, of {}, and a key_tile of up to 256",
                       columns.end, tiling.chip.tmem_columns);
  }
  return objection_to_loading(tiling);
}

bool is_asked_for(const Problem& /*problem*/, const Chip& /*chip*/, const jit::TileConfig& config) {
  return config.warp_split == jit::WarpSplit::Groups;
}

Planned plan(const Problem& problem, const Chip& chip, const jit::TileConfig& config) {
  std::string objection = objection_to_sizes(config, chip, kGroupWarps);
  if (!objection.empty()) return objection;
  const bool has_full_tiles = config.query_tile == config.warps * chip.lanes;
  if (config.stages < 2 ||
      !(config.warps == kGroupWarps ? has_full_tiles || config.query_tile == 64
                                    : has_full_tiles && config.warps == 2 * kGroupWarps)) {
    return "groups need at least 2 stages, and warps=4 with query_tile=64 or 128, or warps=8 with "
           "query_tile=256";
  }
  const HeldTypes stored(problem);
  const bool in_fp8 = has_full_tiles && stored.suit_fp8_products(chip);
  Tiling tiling(kTensorMemory, problem, in_fp8 ? stored : HeldTypes(problem, /*widens_all=*/true),
                chip, config,
                {{0, config.warps},
                 {config.warps, kGroupWarps, /*computes=*/false},
                 {config.warps + kGroupWarps, kGroupWarps, /*computes=*/false}});
  tiling.choose_products(kGroupWarps);
  tiling.layouts.output =
      tiling.layouts.scores;  // No warp reads V, so nothing renumbers its columns.
  tiling.shares_queries = true;
  if (may_load_in_halves(tiling) && (problem.values_are_keys() || config.warps > kGroupWarps))
    tiling.key_pieces = 2;
  divide_registers(tiling);
  objection = objection_to(tiling);
  if (!objection.empty()) return objection;
  place_buffers(tiling);
  choose_boxes(tiling);
  return tiling;
}

}  // namespace

constinit const Schedule kTensorMemory{"tensor memory", is_asked_for, plan, emit_tensor_memory};

}  // namespace attngen::codegen
