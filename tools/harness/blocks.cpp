#include "tools/harness/blocks.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace attngen::harness {
namespace {

constexpr std::array kNibbleSizes = {0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0};

unsigned nibble_of(double value) {
  if (std::isnan(value)) return 0;
  unsigned code = 0;
  for (; code + 1 < kNibbleSizes.size(); ++code) {
    const double middle = (kNibbleSizes[code] + kNibbleSizes[code + 1]) / 2;
    if (std::abs(value) < middle || (std::abs(value) == middle && code % 2 == 0)) break;
  }
  return code + (value < 0 ? 8 : 0);
}

/// Swizzled, the scales of a head's four tokens fill their four rows one scale after another.
std::int64_t place_of(const Blocks& blocks, const Tensor& scales, std::int64_t row, int index) {
  const std::int64_t count = scales.shape.back();
  if (!blocks.is_swizzled) return row * count + index;
  const std::int64_t heads = scales.shape[scales.shape.size() - 2];
  const std::int64_t token = row / heads;
  const std::int64_t byte = 4 * std::int64_t{index} + token % 4;
  return ((token / 4 * 4 + byte / count) * heads + row % heads) * count + byte % count;
}

double scale_of(const Blocks& blocks, std::uint8_t byte) {
  if (!blocks.has_powers) return decode(byte, DType::E4M3);
  return byte == 0xff ? std::nan("") : std::exp2(byte - 127);
}

std::uint8_t choose_scale(const Blocks& blocks, std::span<const double> group, float tensor_scale) {
  float largest = 0;
  for (const double x : group) {
    if (std::isfinite(x)) largest = std::max(largest, static_cast<float>(std::abs(x)));
  }
  const float wanted = std::max(
      largest / (blocks.has_nibbles ? 6.0F : 448.0F) / std::abs(tensor_scale), blocks.least_scale);
  if (!blocks.has_powers) return encode(wanted, DType::E4M3);
  if (blocks.has_nibbles && largest == 0) return 127;
  return static_cast<std::uint8_t>(std::ceil(std::log2(double{wanted})) + 127);
}

}  // namespace

std::optional<Blocks> blocks_of(const Storage& storage, int columns) {
  if (storage.format == KvFormat::Dsv4With584)
    return Blocks{512, 64, false, true, 1e-4F / 448, kRopeColumns};
  if (storage.format == KvFormat::Dsv41Fp8) return Blocks{512, 32, false, true, 1e-4F / 448};
  if (storage.format == KvFormat::Dsv41Fp4) return Blocks{512, 16, true, false, 0x1p-9F};
  if (storage.type == DType::MXFP4) return Blocks{columns, 32, true, true, 0x1p-126F};
  if (storage.type == DType::NVFP4)
    return Blocks{columns, 16, true, false, 0, 0, storage.is_swizzled};
  return std::nullopt;
}

std::vector<double> Blocks::read(const Tensor& rows, const Tensor& scales, std::int64_t row) const {
  const std::uint8_t* bytes = &rows.bytes[row * row_bytes()];
  std::vector<double> values;
  double scale = 0;
  for (int i = 0; i < columns - rope_columns; ++i) {
    if (i % group == 0)
      scale = scale_of(*this, scales.bytes[place_of(*this, scales, row, i / group)]);
    const unsigned nibble = bytes[i / 2] >> i % 2 * 4 & 15;
    values.push_back(scale * (has_nibbles ? kNibbleSizes[nibble % 8] * (nibble < 8 ? 1 : -1)
                                          : decode(bytes[i], DType::E4M3)));
  }
  for (int byte = columns - rope_columns; std::ssize(values) < columns; byte += 2) {
    values.push_back(decode(bytes[byte] | bytes[byte + 1] << 8, DType::BF16));
  }
  return values;
}

void Blocks::write(Tensor& rows, Tensor& scales, std::int64_t row,
                   const std::vector<double>& values, float tensor_scale) const {
  std::uint8_t* bytes = &rows.bytes[row * row_bytes()];
  std::fill_n(bytes, row_bytes(), 0);
  const int codes = columns - rope_columns;
  for (int first = 0; first < columns; first += group) {
    const auto own = std::span(values).subspan(first, group);
    std::uint8_t& byte = scales.bytes[place_of(*this, scales, row, first / group)];
    byte = first < codes ? choose_scale(*this, own, tensor_scale) : 0;
    const float divisor = static_cast<float>(scale_of(*this, byte)) * tensor_scale;
    for (int i = first; i < std::min(first + group, codes); ++i) {
      const float quotient = divisor == 0 ? 0 : static_cast<float>(values[i]) / divisor;
      bytes[has_nibbles ? i / 2 : i] |=
          has_nibbles ? nibble_of(quotient) << i % 2 * 4 : encode(quotient, DType::E4M3);
    }
    if (has_nibbles && std::ranges::any_of(own, [](double x) { return std::isnan(x); })) {
      byte = has_powers ? 0xff : 0x7f;
    }
  }
  for (int i = 0; i < rope_columns; ++i) {
    const std::uint16_t code = encode(values[codes + i], DType::BF16);
    std::memcpy(&bytes[codes + 2 * i], &code, sizeof code);
  }
}

}  // namespace attngen::harness
