// The chips whose instructions the executor knows.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "tools/sim/core/lanes.h"

namespace attngen::sim::amdgcn {

// In the order of their instruction sets: gfx9, gfx11, gfx12 and gfx12.5.
enum class Family : std::uint8_t { kCdna3, kCdna4, kRdna3, kRdna4, kCdna5 };

struct Chip {
  bool is(Family other) const { return family == other; }
  bool has_32_lanes() const { return family >= Family::kRdna3; }
  bool has_split_counters() const { return family >= Family::kRdna4; }
  bool has_ecc() const { return !is(Family::kRdna3) && !is(Family::kRdna4); }

  int lanes() const { return has_32_lanes() ? 32 : kMaxLanes; }
  LaneMask all_lanes() const { return ~LaneMask{0} >> (kMaxLanes - lanes()); }
  std::uint16_t mask_registers() const { return lanes() / 32; }

  std::string_view name;
  std::uint8_t machine;  // In the flags of an ELF header.
  Family family;
  int simd_registers;  // For each lane, of all the waves that share a SIMD.
  int register_unit;   // A wave gets a multiple of this.
};

inline constexpr std::array<Chip, 9> kChips{{
    {"gfx942", 0x4C, Family::kCdna3, 512, 8},
    {"gfx950", 0x4F, Family::kCdna4, 512, 8},
    {"gfx1100", 0x41, Family::kRdna3, 1536, 24},
    {"gfx1102", 0x47, Family::kRdna3, 1024, 16},
    {"gfx1150", 0x43, Family::kRdna3, 1024, 16},
    {"gfx1151", 0x4A, Family::kRdna3, 1536, 24},
    {"gfx1200", 0x48, Family::kRdna4, 1536, 24},
    {"gfx1201", 0x4E, Family::kRdna4, 1536, 24},
    {"gfx1250", 0x49, Family::kCdna5, 1024, 16},
}};

// The name must be one of those.
inline const Chip& chip_named(std::string_view name) {
  return kChips.at(std::ranges::find(kChips, name, &Chip::name) - kChips.begin());
}

}  // namespace attngen::sim::amdgcn
