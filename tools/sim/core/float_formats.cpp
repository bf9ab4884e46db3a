#include "tools/sim/core/float_formats.h"

#include <algorithm>
#include <limits>

namespace attngen::sim {

double decode_float(const FloatFormat& format, std::uint32_t bits) {
  const std::uint32_t magnitude = bits & (format.sign_bit() - 1);
  const double sign = (bits & format.sign_bit()) != 0 ? -1.0 : 1.0;
  if (magnitude > format.largest()) {
    const bool infinite = format.has_infinity && magnitude == format.largest() + 1;
    return infinite ? sign * HUGE_VAL : std::numeric_limits<double>::quiet_NaN();
  }
  // Subnormals share the exponent of the smallest normal numbers, and lack the leading one.
  const int exponent = std::max(static_cast<int>(magnitude >> format.fraction_bits), 1);
  const std::uint32_t significand = magnitude - ((exponent - 1) << format.fraction_bits);
  return sign * std::ldexp(significand, exponent - format.bias() - format.fraction_bits);
}

double round_to_integer(double value, Rounding rounding) {
  switch (rounding) {
    case Rounding::kTowardZero:
      return std::trunc(value);
    case Rounding::kDown:
      return std::floor(value);
    case Rounding::kUp:
      return std::ceil(value);
    case Rounding::kNearestAway:
      return std::round(value);
    case Rounding::kNearestEven:
      break;
  }
  return std::nearbyint(value);
}

std::uint32_t encode_float(const FloatFormat& format, double value, Rounding rounding,
                           bool saturate) {
  if (std::isnan(value)) return format.nan();
  const bool negative = std::signbit(value);
  const std::uint32_t sign = negative ? format.sign_bit() : 0;
  if (value == 0) return sign;
  if (std::isinf(value)) return sign | (format.largest() + (saturate ? 0 : 1));

  const int exponent = std::max(std::ilogb(value), 1 - format.bias());
  const double significand =
      std::abs(round_to_integer(std::ldexp(value, format.fraction_bits - exponent), rounding));
  // A significand that rounded up to the next power of two carries into the exponent.
  const std::uint64_t magnitude =
      (static_cast<std::uint64_t>(exponent + format.bias() - 1) << format.fraction_bits) +
      static_cast<std::uint64_t>(significand);
  if (magnitude <= format.largest()) return sign | static_cast<std::uint32_t>(magnitude);
  const bool rounds_inward =
      rounding == Rounding::kTowardZero || rounding == (negative ? Rounding::kUp : Rounding::kDown);
  return sign | (format.largest() + (saturate || rounds_inward ? 0 : 1));
}

}  // namespace attngen::sim
