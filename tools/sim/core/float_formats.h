// Binary floating-point formats no wider than float, as bit patterns.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace attngen::sim {

enum class Rounding : std::uint8_t { kNearestEven, kTowardZero, kDown, kUp, kNearestAway };

struct FloatFormat {
  int exponent_bits;
  int fraction_bits;
  bool has_infinity = true;  // Without it, only the all-ones magnitude is NaN.

  constexpr std::uint32_t sign_bit() const { return 1U << (exponent_bits + fraction_bits); }
  constexpr int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  constexpr std::uint32_t nan() const { return sign_bit() - 1; }
  constexpr std::uint32_t largest() const {
    return has_infinity ? sign_bit() - (1U << fraction_bits) - 1 : nan() - 1;
  }
};

inline constexpr FloatFormat kFloat32{8, 23};
inline constexpr FloatFormat kTensorFloat32{8, 10};
inline constexpr FloatFormat kFloat16{5, 10};
inline constexpr FloatFormat kBFloat16{8, 7};
inline constexpr FloatFormat kE5M2{5, 2};
inline constexpr FloatFormat kE4M3{4, 3, false};

double decode_float(const FloatFormat& format, std::uint32_t bits);
// With `saturate`, infinity and overflow give the largest finite value.
std::uint32_t encode_float(const FloatFormat& format, double value, Rounding rounding,
                           bool saturate = false);
double round_to_integer(double value, Rounding rounding);

// Rounding to odd keeps the fact that a result was inexact, so that rounding it again, to two or
// more fewer bits, gives what one rounding of the exact value would.
inline double add_to_odd(double a, double b) {
  const double sum = a + b;
  const double b_part = sum - a;
  const double error = (a - (sum - b_part)) + (b - b_part);
  auto bits = std::bit_cast<std::uint64_t>(sum);
  if (std::abs(error) > 0) bits = (bits - ((error < 0) != (sum < 0) ? 1 : 0)) | 1;
  return std::bit_cast<double>(bits);
}

inline float narrow_to_odd(double value) {
  const auto nearest = static_cast<float>(value);
  auto bits = std::bit_cast<std::uint32_t>(nearest);
  if (std::abs(nearest) > std::abs(value)) --bits;
  if (nearest < value || nearest > value) bits |= 1;
  return std::bit_cast<float>(bits);
}

// The small formats again, nearest-even only, in a form that the compiler can vectorise.
struct Float16 {
  static float widen(std::uint32_t bits) {
    return std::bit_cast<_Float16>(static_cast<std::uint16_t>(bits));
  }
  static std::uint32_t narrow(float value) {
    const auto bits = std::bit_cast<std::uint16_t>(static_cast<_Float16>(value));
    return std::isnan(value) ? kFloat16.nan() : bits;
  }
};

struct BFloat16 {
  static float widen(std::uint32_t bits) { return std::bit_cast<float>(bits << 16); }
  static std::uint32_t narrow(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return std::isnan(value) ? kBFloat16.nan() : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
  }
};

struct E5M2 {
  static float widen(std::uint32_t bits) { return Float16::widen(bits << 8); }
};

struct E4M3 {
  // Read as the low exponent bits and high fraction bits of a half, it is 2^-8 times its value.
  static float widen(std::uint32_t bits) {
    const std::uint32_t magnitude = bits & 0x7F;
    const std::uint32_t half = magnitude == kE4M3.nan() ? kFloat16.nan() : magnitude << 7;
    return Float16::widen(half | (bits & 0x80) << 8) * 256.0F;
  }
};

// The low four bits: a sign, an exponent of two bits with a bias of 1, and one bit of fraction.
inline float widen_e2m1(std::uint32_t bits) {
  const int exponent = static_cast<int>(bits >> 1 & 3);
  const auto steps = static_cast<float>((bits & 1) + (exponent > 0 ? 2 : 0));
  const float size = steps * static_cast<float>(1 << std::max(exponent, 1)) / 4;
  return (bits & 8) != 0 ? -size : size;
}

}  // namespace attngen::sim
