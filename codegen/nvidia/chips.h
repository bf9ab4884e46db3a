// NVIDIA's chips: one row each.
#pragma once

#include <span>

#include "codegen/plan/chip.h"

namespace attngen::codegen::nvidia {

struct NvidiaChip : Chip {
  /// The lowest that has every instruction we use, so that old drivers can load the PTX.
  int ptx_version = 0;
  bool converts_fp8 = false;
};

std::span<const NvidiaChip> chips();

/// Whether one `cvt` widens two values of the type. Other types take shifts and masks.
inline bool has_conversion(const NvidiaChip& chip, DType type) {
  return chip.converts_fp8 && type == DType::E4M3;
}

}  // namespace attngen::codegen::nvidia
