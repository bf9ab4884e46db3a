#include "tools/harness/number_formats.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace attngen::harness {
namespace {

struct ScalarInfo {
  std::string_view tag;
  int bytes;
};

/// By Scalar.
constexpr ScalarInfo kScalars[] = {
    {"BF16", 2}, {"F16", 2}, {"F8_E4M3", 1}, {"F8_E5M2", 1}, {"F8_E4M3FNUZ", 1}, {"F8_E5M2FNUZ", 1},
    {"F32", 4},  {"U8", 1},  {"I32", 4},     {"I64", 8},     {"I8", 1}};
static_assert(scalar_of(DType::E5M2FNUZ) == Scalar::E5M2FNUZ);

struct Format {
  int fraction_bits;
  int bias;
  unsigned sign;     ///< The sign bit.
  unsigned largest;  ///< The code of the largest finite value.
  unsigned nan;      ///< Equal to `sign` where NaN takes the place of negative zero.
  bool has_infinity;
};

/// By DType.
constexpr Format kFormats[] = {
    {7, 127, 0x8000, 0x7f7f, 0x7fc0, true}, {10, 15, 0x8000, 0x7bff, 0x7e00, true},
    {3, 7, 0x80, 0x7e, 0x7f, false},        {2, 15, 0x80, 0x7b, 0x7f, true},
    {3, 8, 0x80, 0x7f, 0x80, false},        {2, 16, 0x80, 0x7f, 0x80, false}};

const Format& format_of(DType type) { return kFormats[static_cast<int>(type)]; }

double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

}  // namespace

int size_bytes(Scalar type) { return kScalars[static_cast<int>(type)].bytes; }

std::string_view tag_of(Scalar type) { return kScalars[static_cast<int>(type)].tag; }

std::optional<Scalar> scalar_with_tag(std::string_view tag) {
  if (tag == "BOOL" || tag == "F8_E8M0") return Scalar::U8;
  const auto* found = std::ranges::find(kScalars, tag, &ScalarInfo::tag);
  if (found == std::end(kScalars)) return std::nullopt;
  return static_cast<Scalar>(found - kScalars);
}

double decode(std::uint16_t code, DType type) {
  const Format& format = format_of(type);
  const unsigned magnitude = code & (format.sign - 1);
  const double sign = (code & format.sign) != 0 ? -1 : 1;
  if (format.has_infinity && magnitude == format.largest + 1) {
    return sign * std::numeric_limits<double>::infinity();
  }
  if (magnitude > format.largest || code == format.nan) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  const int exponent = std::max<int>(magnitude >> format.fraction_bits, 1);
  const unsigned steps = magnitude - ((exponent - 1) << format.fraction_bits);
  return sign * steps * power_of_two(exponent - format.bias - format.fraction_bits);
}

std::uint16_t encode(double value, DType type) {
  const Format& format = format_of(type);
  if (std::isnan(value)) return format.nan;
  const double size = std::min(std::abs(value), 0x1p130);  // Beyond every format's range.
  const int exponent =
      std::max(static_cast<int>(std::bit_cast<std::uint64_t>(size) >> 52) - 1023, 1 - format.bias);
  // The last bit of `anchor` is worth one step of the format, so the addition does the rounding.
  const double anchor = power_of_two(exponent - format.fraction_bits + 52);
  const auto steps = static_cast<unsigned>(std::bit_cast<std::uint64_t>(size + anchor) -
                                           std::bit_cast<std::uint64_t>(anchor));
  const unsigned magnitude =
      std::min(steps + ((exponent + format.bias - 1) << format.fraction_bits),
               format.largest + (is_fp8(type) ? 0 : 1));
  if (magnitude == 0 && format.nan == format.sign) return 0;
  return magnitude | (std::signbit(value) ? format.sign : 0);
}

double largest_finite(DType type) {
  if (type == DType::INT8) return std::numeric_limits<std::int8_t>::max();
  return is_4_bit(type) ? 6 : decode(format_of(type).largest, type);
}

double smallest_normal(DType type) {
  if (type == DType::F32) return std::numeric_limits<float>::min();
  return power_of_two(1 - format_of(type).bias);
}

}  // namespace attngen::harness
