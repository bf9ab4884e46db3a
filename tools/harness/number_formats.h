// The element types of tensors, and the narrow floating-point formats among them.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include "attngen/spec.h"

namespace attngen::harness {

inline constexpr double kMinusInfinity = -std::numeric_limits<double>::infinity();

/// Begins with the narrow values of DType, in their order.
enum class Scalar { BF16, F16, E4M3, E5M2, E4M3FNUZ, E5M2FNUZ, F32, U8, I32, I64, I8 };

constexpr Scalar scalar_of(DType type) {
  if (is_4_bit(type)) return Scalar::U8;
  return type == DType::F32    ? Scalar::F32
         : type == DType::INT8 ? Scalar::I8
                               : static_cast<Scalar>(type);
}
int size_bytes(Scalar type);

/// The type's name in a safetensors file.
std::string_view tag_of(Scalar type);
std::optional<Scalar> scalar_with_tag(std::string_view tag);

double decode(std::uint16_t code, DType type);

/// Rounds to nearest even. FP8 saturates, 16-bit types overflow to infinity, and NaN stays NaN.
std::uint16_t encode(double value, DType type);

double largest_finite(DType type);
double smallest_normal(DType type);

}  // namespace attngen::harness
