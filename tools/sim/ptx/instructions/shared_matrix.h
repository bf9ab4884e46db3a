// A factor that wgmma or tcgen05.mma reads from shared memory, through a descriptor.
#pragma once

#include <cstring>
#include <span>

#include "tools/sim/core/fault.h"
#include "tools/sim/ptx/fp8_sums.h"
#include "tools/sim/ptx/instructions/matrix_elements.h"
#include "tools/sim/ptx/tensor_map.h"

namespace attngen::sim::ptx {

inline constexpr int kDepthBytes = 32;  // Of one instruction.
inline constexpr int kChunkBytes = 16;

struct Descriptor {
  explicit Descriptor(std::uint64_t bits)
      : start(field(bits, 0)),
        leading_bytes(field(bits, 16)),
        stride_bytes(field(bits, 32)),
        swizzle_bytes(bits >> 62 == 0 ? kChunkBytes : 256 >> (bits >> 62)) {
    if ((bits >> 49 & 7) != 0) {
      throw Fault(FaultKind::kIllegalOperand, 0, "the simulator lacks a descriptor's base offset");
    }
  }
  static std::uint32_t field(std::uint64_t bits, int shift) {
    return (bits >> shift & 0x3FFF) << 4;
  }

  // Memory holds lines, each of which runs along the contiguous axis, in groups of eight.
  std::uint32_t address(std::uint32_t line, std::uint32_t byte, bool transposed) const {
    const bool swapped = transposed && swizzle_bytes == kChunkBytes;
    return swizzled(
        start + line / 8 * (swapped ? leading_bytes : stride_bytes) + line % 8 * swizzle_bytes +
            byte / swizzle_bytes * (swapped ? stride_bytes : leading_bytes) + byte % swizzle_bytes,
        swizzle_bytes);
  }

  std::uint32_t start;
  std::uint32_t leading_bytes;
  std::uint32_t stride_bytes;
  std::uint32_t swizzle_bytes;
};

// Element (row, k) is `data[row * row_step + k * k_step]`. The rows of B are the product's columns.
struct Matrix {
  float* data;
  int first_row;
  int rows;
  int row_step;
  int k_step;
};

// `read_chunk(address)` gives the 16 bytes there.
template <class ReadChunk>
void read_matrix(const Descriptor& descriptor, Type type, bool transposed, const Matrix& into,
                 ReadChunk read_chunk) {
  const int element_bytes = bits_of(type) / 8;
  const int lines = transposed ? kDepthBytes / element_bytes : into.rows;
  const int line_bytes = transposed ? into.rows * element_bytes : kDepthBytes;
  const int line_step = transposed ? into.k_step : into.row_step;
  const int element_step = transposed ? into.row_step : into.k_step;
  with_widener(type, [&]<auto kWiden, int kCount>() {
    for (int line = 0; line < lines; ++line) {
      float* element = into.data + line * line_step;
      for (int byte = 0; byte < line_bytes; byte += kChunkBytes) {
        const std::uint32_t address =
            transposed ? descriptor.address(line, into.first_row * element_bytes + byte, true)
                       : descriptor.address(into.first_row + line, byte, false);
        std::array<std::uint32_t, kChunkBytes / 4> words;
        std::memcpy(words.data(), read_chunk(address), kChunkBytes);
        for (int index = 0; index < 4 * kCount; ++index, element += element_step) {
          *element = kWiden(words[index / kCount] >> index % kCount * (32 / kCount));
        }
      }
    }
  });
}

inline void add_products(std::span<const float> a, const float* b, std::span<float> sums) {
  std::array<float, kWidestProduct> products{};
  for (std::size_t k = 0; k < a.size(); ++k) {
    for (std::size_t n = 0; n < sums.size(); ++n) products[n] += a[k] * b[k * sums.size() + n];
  }
  for (std::size_t n = 0; n < sums.size(); ++n) sums[n] += products[n];
}

}  // namespace attngen::sim::ptx
