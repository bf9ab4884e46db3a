// NVIDIA's chips: one row each.
#pragma once

#include <span>

#include "codegen/plan/chip.h"

namespace attngen::codegen::nvidia {

inline constexpr int kTmemColumns = 512;

struct NvidiaChip : Chip {
  int first_ptx_version = 0;  ///< That knows the target.
  bool converts_fp8 = false;
  bool converts_fp4 = false;
};

std::span<const NvidiaChip> chips();

/// Whether one `cvt` widens two values of the type. Other types take shifts and masks.
inline bool has_conversion(const NvidiaChip& chip, DType type) {
  return is_4_bit(type) ? chip.converts_fp4 : chip.converts_fp8 && type == DType::E4M3;
}

}  // namespace attngen::codegen::nvidia
