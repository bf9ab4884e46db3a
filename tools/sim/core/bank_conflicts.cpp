#include "tools/sim/core/bank_conflicts.h"

#include <algorithm>
#include <array>
#include <bit>

namespace attngen::sim {
namespace {

constexpr int kNvidiaBanks = 32;
constexpr std::uint32_t kBankBytes = 4;

}  // namespace

int count_phase_conflicts(const std::uint64_t* addresses, LaneMask lanes, std::uint32_t bytes,
                          int banks) {
  // Accesses are aligned, so each covers one whole unit of banks.
  const int unit_shift = std::countr_zero(std::max(bytes, kBankBytes));
  const int units = static_cast<int>(banks * kBankBytes) >> unit_shift;
  LaneMask used = 0;
  for (const int lane : Bits(lanes)) {
    used |= lane_bit(static_cast<int>(addresses[lane] >> unit_shift) & (units - 1));
  }
  if (std::popcount(used) == std::popcount(lanes)) return 0;

  std::array<std::uint32_t, kMaxLanes> seen{};
  std::array<std::uint8_t, kMaxLanes> depth{};
  auto* seen_end = seen.begin();
  for (const int lane : Bits(lanes)) {
    const std::uint32_t unit = static_cast<std::uint32_t>(addresses[lane]) >> unit_shift;
    if (std::find(seen.begin(), seen_end, unit) != seen_end) continue;
    *seen_end++ = unit;
    ++depth[unit & (units - 1)];
  }
  return std::ranges::max(depth) - 1;
}

int count_bank_conflicts(const std::uint64_t* addresses, LaneMask lanes, std::uint32_t bytes) {
  const auto phase_lanes =
      static_cast<int>(kNvidiaBanks * kBankBytes / std::max(bytes, kBankBytes));
  int conflicts = 0;
  for (LaneMask phase = lane_bit(phase_lanes) - 1; lanes != 0; phase <<= phase_lanes) {
    conflicts += count_phase_conflicts(addresses, lanes & phase, bytes, kNvidiaBanks);
    lanes &= ~phase;
  }
  return conflicts;
}

}  // namespace attngen::sim
