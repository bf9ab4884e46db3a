// The static model: a guess at a launch's time, from sizes alone. docs/tuning.md states it.
// It is there to rank candidates, and has been fitted to no measurement.
#pragma once

#include "attngen/tune.h"
#include "codegen/plan/tiling.h"
#include "runtime/tune/cards.h"

namespace attngen::tuning {

/// `resources` is the compiled kernel's. Where it has no registers, the tiling's guess serves.
double estimate_us(const Spec& spec, const codegen::Tiling& tiling, const Card& card,
                   const jit::Batch& batch, const jit::EntryPoint& resources = {});

}  // namespace attngen::tuning
