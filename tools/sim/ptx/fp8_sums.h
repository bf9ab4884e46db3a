// How Ada and Hopper add FP8 products. The PTX manual promises float32, but measurements of the
// hardware show that they keep 13 fraction bits, and cut towards zero.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

#include "tools/sim/ptx/types.h"

namespace attngen::sim::ptx {

inline constexpr int kWidestProduct = 256;

// Adds one step's products to a row of sums: `a` has one value for each k, and `b` one row.
// Each product and the old sum are aligned to the largest exponent among them and cut, then added
// exactly, and the result is cut again. A product's exponent is the sum of its factors'.
inline void add_fp8_products(std::span<const float> a, Type a_type, const float* b, Type b_type,
                             std::span<float> sums) {
  constexpr int kFractionBits = 13;
  // The power of two of a value's exponent, which for a subnormal is the type's least.
  const auto power = [](float value, float least) {
    const auto bits = std::bit_cast<std::uint32_t>(value) & 0x7F800000;
    return value == 0 ? 0 : std::max(std::bit_cast<float>(bits), least);
  };
  const auto least_of = [](Type type) { return type == Type::kE4M3 ? 0x1p-6F : 0x1p-14F; };
  const float least_b = least_of(b_type);
  const std::size_t columns = sums.size();

  std::array<float, kWidestProduct> largest;
  std::array<float, kWidestProduct> plain;  // Decides what infinity and NaN give.
  for (std::size_t n = 0; n < columns; ++n) {
    largest[n] = std::max(power(sums[n], 0), 0x1p-100F);
    plain[n] = sums[n];
  }
  for (std::size_t k = 0; k < a.size(); ++k) {
    const float a_power = power(a[k], least_of(a_type));
    for (std::size_t n = 0; n < columns; ++n) {
      largest[n] = std::max(largest[n], a_power * power(b[k * columns + n], least_b));
      plain[n] += a[k] * b[k * columns + n];
    }
  }

  // Counted in units of the last kept bit, the terms are whole numbers that float adds exactly.
  std::array<float, kWidestProduct> to_units;
  for (std::size_t n = 0; n < columns; ++n) {
    to_units[n] = (1 << kFractionBits) / largest[n];
    sums[n] = std::trunc(sums[n] * to_units[n]);
  }
  for (std::size_t k = 0; k < a.size(); ++k) {
    for (std::size_t n = 0; n < columns; ++n) {
      sums[n] += std::trunc(a[k] * b[k * columns + n] * to_units[n]);
    }
  }
  for (std::size_t n = 0; n < columns; ++n) {
    const auto bits = std::bit_cast<std::uint32_t>(sums[n] / to_units[n]);
    const auto cut = std::bit_cast<float>(bits & ~std::uint32_t{0} << (23 - kFractionBits));
    sums[n] = std::isfinite(plain[n]) ? cut : plain[n];
  }
}

}  // namespace attngen::sim::ptx
