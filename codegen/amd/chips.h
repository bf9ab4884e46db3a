// AMD's chips: one row each.
#pragma once

#include <span>

#include "codegen/plan/chip.h"

namespace attngen::codegen::amd {

struct AmdChip : Chip {
  /// One instruction gives two f16 from FP8 or FP4, or two bf16 from f32.
  bool converts_pairs = false;
};

std::span<const AmdChip> chips();

}  // namespace attngen::codegen::amd
