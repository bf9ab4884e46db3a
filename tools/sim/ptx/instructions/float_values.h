// Floating-point operands of any type as doubles, with an instruction's modifiers applied.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "tools/sim/core/float_formats.h"
#include "tools/sim/ptx/program.h"

namespace attngen::sim::ptx {

// Of the type, or of each half of a pair. Not for f64.
constexpr FloatFormat format_of(Type type) {
  if (type == Type::kF16 || type == Type::kF16x2) return kFloat16;
  if (type == Type::kE4M3 || type == Type::kE4M3x2) return kE4M3;
  if (type == Type::kE5M2 || type == Type::kE5M2x2) return kE5M2;
  if (type == Type::kTF32) return kTensorFloat32;
  return is_bfloat(type) ? kBFloat16 : kFloat32;
}

constexpr std::uint32_t flushed(const FloatFormat& format, std::uint32_t bits) {
  const bool subnormal = (bits & format.nan()) >> format.fraction_bits == 0;
  return subnormal ? bits & format.sign_bit() : bits;
}

// The chip has one NaN, and it is not the host's.
inline float canonical(float value) {
  return std::isnan(value) ? std::bit_cast<float>(kFloat32.nan()) : value;
}

inline double value_of(Type type, std::uint64_t bits, bool flush_subnormals) {
  if (type == Type::kF64) return std::bit_cast<double>(bits);
  auto word = static_cast<std::uint32_t>(bits);
  if (flush_subnormals) word = flushed(format_of(type), word);
  return type == Type::kF32 ? std::bit_cast<float>(word) : decode_float(format_of(type), word);
}

// Here -0 is less than +0, and a number beats NaN.
template <bool kMaximum, class T>
T extreme(T a, T b) {
  const bool a_is_less = a < b || (a == b && std::signbit(a));
  return std::isnan(b) || (!std::isnan(a) && a_is_less != kMaximum) ? a : b;
}

enum ExtremeFlag : std::uint8_t { kKeepsNaN = 1, kOfMagnitudes = 2, kXorsSigns = 4 };

template <bool kMaximum>
double extreme_with_flags(std::uint8_t flags, double a, double b) {
  if ((flags & kKeepsNaN) != 0 && std::isunordered(a, b)) return std::nan("");
  if ((flags & kOfMagnitudes) == 0) return extreme<kMaximum>(a, b);
  const double result = extreme<kMaximum>(std::abs(a), std::abs(b));
  return (flags & kXorsSigns) != 0 && std::signbit(a) != std::signbit(b) ? -result : result;
}

// Applies .sat or .relu.
inline double clamped(const Mode& mode, double value) {
  if (mode.saturate) return value > 0 ? std::min(value, 1.0) : 0.0;
  return mode.relu && value <= 0 ? 0.0 : value;
}

// Rounds to `mode.type`, which is not f64.
inline std::uint32_t rounded_bits(const Mode& mode, double value, bool flush_subnormals) {
  value = clamped(mode, value);
  const FloatFormat format = format_of(mode.type);
  const std::uint32_t bits =
      mode.type == Type::kF32 && mode.rounding == Rounding::kNearestEven
          ? std::bit_cast<std::uint32_t>(canonical(static_cast<float>(value)))
          : encode_float(format, value, mode.rounding, mode.saturate_finite);
  return flush_subnormals ? flushed(format, bits) : bits;
}

}  // namespace attngen::sim::ptx
