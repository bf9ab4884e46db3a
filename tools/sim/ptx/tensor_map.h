// What the 128 opaque bytes of a CUtensorMap hold here.
#pragma once

#include <array>
#include <cstdint>

namespace attngen::sim::ptx {

inline constexpr int kMostTensorAxes = 5;
inline constexpr std::uint32_t kTensorMapBytes = 128;
inline constexpr std::uint32_t kTensorMapAlignmentBytes = 64;

struct TensorMap {
  static constexpr std::uint32_t kSignature = 0x50414D54;

  struct Axis {
    std::uint64_t size = 1;
    std::uint64_t stride_bytes = 0;
  };

  std::uint32_t signature = kSignature;
  std::uint8_t rank;
  std::uint8_t element_bytes;
  std::uint8_t swizzle_bytes;  // 16 is none.
  bool fills_with_nan;
  std::uint64_t base;
  std::array<Axis, kMostTensorAxes> axes;  // The contiguous one is first.
  std::array<std::uint16_t, kMostTensorAxes> box{1, 1, 1, 1, 1};
  std::array<std::uint8_t, kMostTensorAxes> box_step{1, 1, 1, 1, 1};
};
static_assert(sizeof(TensorMap) <= kTensorMapBytes);

// TMA and wgmma alike permute the 16-byte chunks of each row of `swizzle_bytes`, by address bits 7
// and up.
constexpr std::uint32_t swizzled(std::uint32_t address, std::uint32_t swizzle_bytes) {
  return address ^ (address >> 7 & (swizzle_bytes / 16 - 1)) << 4;
}

}  // namespace attngen::sim::ptx
