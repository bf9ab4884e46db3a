#include "codegen/schedule/warps/plan.h"

namespace attngen::codegen {
namespace {

bool is_asked_for(const Problem& /*problem*/, const Chip& /*chip*/, const jit::TileConfig& config) {
  return config.warp_split == jit::WarpSplit::Groups;
}

Planned plan(const Problem& problem, const Chip& chip, const jit::TileConfig& config) {
  if (config.warps != 2 * kRegisterFiles || config.stages != 2)
    return "staggered groups need warps=8 and stages=2";
  if (problem.values_are_keys()) return "staggered groups need values that are not the keys";
  return plan_warps(kStaggered, problem, chip, config, Waiting::RegistersThenShared);
}

}  // namespace

constinit const Schedule kStaggered{"staggered", is_asked_for, plan, emit_staggered};

}  // namespace attngen::codegen
