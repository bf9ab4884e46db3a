// Shared memory is banks of 4 bytes. One wavefront serves one word of each bank.
#pragma once

#include <cstdint>

#include "tools/sim/core/lanes.h"

namespace attngen::sim {

// The wavefronts beyond one that these lanes need, when they access memory in the same phase.
// `bytes` is a power of two, to which the addresses are aligned. Lanes with one address share an
// access.
int count_phase_conflicts(const std::uint64_t* addresses, LaneMask lanes, std::uint32_t bytes,
                          int banks);

// The sum over the phases of one NVIDIA instruction. There are 32 banks, and a phase is as many
// consecutive lanes as ask for 128 bytes, and at most 32.
int count_bank_conflicts(const std::uint64_t* addresses, LaneMask lanes, std::uint32_t bytes);

}  // namespace attngen::sim
