// Widening the elements that a matrix instruction finds packed in a 32-bit word.
#pragma once

#include <bit>
#include <cstdint>

#include "tools/sim/core/float_formats.h"
#include "tools/sim/ptx/types.h"

namespace attngen::sim::ptx {

inline float widen_tf32(std::uint32_t bits) { return std::bit_cast<float>(bits & ~0x1FFFU); }
inline float widen_s8(std::uint32_t bits) { return static_cast<std::int8_t>(bits); }
inline float widen_u8(std::uint32_t bits) { return static_cast<std::uint8_t>(bits); }

// Calls `use<kWiden, kCount>()`. A word holds `kCount` elements, and `kWiden` takes the lowest.
template <class Use>
void with_widener(Type type, Use use) {
  switch (type) {
    case Type::kF16:
      return use.template operator()<Float16::widen, 2>();
    case Type::kBF16:
      return use.template operator()<BFloat16::widen, 2>();
    case Type::kE4M3:
      return use.template operator()<E4M3::widen, 4>();
    case Type::kE5M2:
      return use.template operator()<E5M2::widen, 4>();
    case Type::kS8:
      return use.template operator()<widen_s8, 4>();
    case Type::kU8:
      return use.template operator()<widen_u8, 4>();
    default:
      return use.template operator()<widen_tf32, 1>();
  }
}

}  // namespace attngen::sim::ptx
