// The chips whose instructions the executor knows.
#pragma once

#include <cstdint>
#include <string_view>

namespace attngen::sim::amdgcn {

enum class Chip : std::uint8_t { kGfx942, kGfx950 };

inline constexpr int kWaveSize = 64;

constexpr std::string_view name_of(Chip chip) {
  return chip == Chip::kGfx942 ? "gfx942" : "gfx950";
}

}  // namespace attngen::sim::amdgcn
