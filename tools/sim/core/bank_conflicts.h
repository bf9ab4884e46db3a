// Shared memory is 32 banks of 4 bytes. One wavefront serves one word of each bank.
#pragma once

#include <cstdint>

#include "tools/sim/core/lanes.h"

namespace attngen::sim {

// The wavefronts that one instruction needs beyond one for each phase. A phase is as many
// consecutive lanes as ask for 128 bytes, and at most 32. Lanes with one address share an access.
int count_bank_conflicts(const std::uint64_t* addresses, LaneMask lanes, std::uint32_t bytes);

}  // namespace attngen::sim
