// The four FP8 encodings, and E2M1.
#pragma once

#include "attngen/spec.h"

namespace attngen::codegen {

struct Fp8Format {
  int fraction_bits;
  int bias;
  float largest;
  float half_step_at_largest;
  bool has_negative_zero;  ///< Otherwise that code is the only NaN.
};

constexpr Fp8Format fp8_format(DType type) {
  switch (type) {
    case DType::E5M2:
      return {2, 15, 57344, 4096, true};
    case DType::E4M3FNUZ:
      return {3, 8, 240, 8, false};
    case DType::E5M2FNUZ:
      return {2, 16, 57344, 4096, false};
    case DType::NVFP4:
    case DType::MXFP4:
      return {1, 1, 6, 1, true};
    default:
      return {3, 7, 448, 16, true};
  }
}

/// Moving a shorter exponent into an f16 leaves the difference of the biases in the value.
constexpr int exponent_left_by_moving_bits(DType type) {
  constexpr int kHalfBias = 15;
  const Fp8Format format = fp8_format(type);
  return type == DType::INT8 || format.fraction_bits == 2 ? 0 : format.bias - kHalfBias;
}

}  // namespace attngen::codegen
