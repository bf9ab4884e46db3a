#include "tools/sim/core/bank_conflicts.h"

#include <algorithm>
#include <array>
#include <bit>

namespace attngen::sim {
namespace {

constexpr std::uint32_t kBanks = 32;
constexpr std::uint32_t kBankBytes = 4;

// Accesses are aligned, so each covers one whole unit of banks, of which there are `units`.
int extra_wavefronts(const std::uint64_t* addresses, LaneMask lanes, int unit_shift, int units) {
  LaneMask used = 0;
  for (const int lane : Bits(lanes)) {
    used |= lane_bit(static_cast<int>(addresses[lane] >> unit_shift) & (units - 1));
  }
  if (std::popcount(used) == std::popcount(lanes)) return 0;

  std::array<std::uint32_t, kBanks> seen{};
  std::array<std::uint8_t, kBanks> depth{};
  auto* seen_end = seen.begin();
  for (const int lane : Bits(lanes)) {
    const std::uint32_t unit = static_cast<std::uint32_t>(addresses[lane]) >> unit_shift;
    if (std::find(seen.begin(), seen_end, unit) != seen_end) continue;
    *seen_end++ = unit;
    ++depth[unit & (units - 1)];
  }
  return std::ranges::max(depth) - 1;
}

}  // namespace

int count_bank_conflicts(const std::uint64_t* addresses, LaneMask lanes, std::uint32_t bytes) {
  const int unit_shift = std::countr_zero(std::max(bytes, kBankBytes));
  const int phase_lanes = static_cast<int>(kBanks * kBankBytes) >> unit_shift;
  int conflicts = 0;
  for (LaneMask phase = lane_bit(phase_lanes) - 1; lanes != 0; phase <<= phase_lanes) {
    conflicts += extra_wavefronts(addresses, lanes & phase, unit_shift, phase_lanes);
    lanes &= ~phase;
  }
  return conflicts;
}

}  // namespace attngen::sim
