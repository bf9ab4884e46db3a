#include "codegen/schedule/warps/plan.h"

namespace attngen::codegen {
namespace {

using jit::TileConfig;
using jit::WarpSplit;

bool asks_for_staged(const Problem& problem, const Chip& chip, const TileConfig& config) {
  return config.warp_split != WarpSplit::Groups &&
         (HeldTypes(problem).converts_keys || (chip.prefetches_to_registers && config.stages == 1));
}

bool asks_for_direct(const Problem& problem, const Chip& chip, const TileConfig& config) {
  return config.warp_split == WarpSplit::Keys && config.stages == 1 && !problem.values_are_keys() &&
         (chip.prefetches_to_registers || is_4_bit(problem.kv_type));
}

Planned plan_staged(const Problem& problem, const Chip& chip, const TileConfig& config) {
  if (config.warp_split == WarpSplit::Keys) {
    return "keys that pass through registers to shared memory need warp_split=queries";
  }
  if (config.stages > 1) return "keys that are unpacked wait in registers, so stages must be 1";
  return plan_warps(kStaged, problem, chip, config, Waiting::RegistersThenShared);
}

Planned plan_direct(const Problem& problem, const Chip& chip, const TileConfig& config) {
  return plan_warps(kDirect, problem, chip, config, Waiting::Registers);
}

}  // namespace

constinit const Schedule kStaged{"prefetch through registers", asks_for_staged, plan_staged,
                                 emit_prefetching};
constinit const Schedule kDirect{"prefetch to registers", asks_for_direct, plan_direct,
                                 emit_prefetching};

}  // namespace attngen::codegen
