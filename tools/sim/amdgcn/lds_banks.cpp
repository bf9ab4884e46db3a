#include "tools/sim/amdgcn/lds_banks.h"

#include <algorithm>
#include <bit>
#include <span>

#include "tools/sim/core/bank_conflicts.h"

namespace attngen::sim::amdgcn {
namespace {

// The phases of a 16-byte read, for the first 32 lanes. The others repeat them.
constexpr std::array<LaneMask, 4> kWideReadOn32Banks{0x00F0000F, 0x000F00F0, 0xF0000F00,
                                                     0x0F00F000};
constexpr std::array<LaneMask, 2> kWideReadOn64Banks{0x0FF0F00F, 0xF00F0FF0};

}  // namespace

int count_lds_conflicts(const Chip& chip, LdsAccess access, std::uint32_t bytes,
                        const Row& addresses, LaneMask lanes) {
  const bool reads_widely = chip.is(Family::kCdna4) && access == LdsAccess::kRead && bytes != 12;
  const int banks = reads_widely || chip.is(Family::kCdna5) ? 64 : 32;
  const std::uint32_t unit_bytes = std::bit_ceil(std::max(bytes, 4U));
  LaneArray<std::uint64_t> wide;
  std::ranges::copy(addresses, wide.begin());
  int conflicts = 0;
  const auto count = [&](LaneMask phase) {
    conflicts += count_phase_conflicts(wide.data(), lanes & phase, unit_bytes, banks);
  };

  if (access == LdsAccess::kRead && unit_bytes == 16) {
    using Phases = std::span<const LaneMask>;
    for (const LaneMask phase :
         banks == 32 ? Phases(kWideReadOn32Banks) : Phases(kWideReadOn64Banks)) {
      count(phase);
      count(phase << 32);
    }
  } else {
    const int phase_lanes = static_cast<int>(4 * banks / unit_bytes);
    for (int first = 0; first < chip.lanes(); first += phase_lanes) {
      count(kAllLanes >> (kMaxLanes - phase_lanes) << first);
    }
  }
  return conflicts;
}

}  // namespace attngen::sim::amdgcn
