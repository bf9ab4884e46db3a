// The size of a grid or block, or a position in one. The first axis varies fastest.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "tools/sim/core/text.h"

namespace attngen::sim {

using Dim3 = std::array<std::uint32_t, 3>;

constexpr std::uint64_t volume(const Dim3& size) {
  return std::uint64_t{size[0]} * size[1] * size[2];
}

constexpr Dim3 position_in(const Dim3& size, std::uint64_t index) {
  return {static_cast<std::uint32_t>(index % size[0]),
          static_cast<std::uint32_t>(index / size[0] % size[1]),
          static_cast<std::uint32_t>(index / size[0] / size[1])};
}

inline std::string to_text(const Dim3& dim) {
  return concat("[", dim[0], ", ", dim[1], ", ", dim[2], "]");
}

}  // namespace attngen::sim
