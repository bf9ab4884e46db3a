// Which lanes of an LDS instruction can conflict. docs/simulator.md has the table and its sources.
#pragma once

#include <cstdint>

#include "tools/sim/amdgcn/registers.h"

namespace attngen::sim::amdgcn {

enum class LdsAccess { kRead, kPairedRead, kWrite };

// For one access of `bytes` by each lane. An instruction with two offsets makes two.
int count_lds_conflicts(const Chip& chip, LdsAccess access, std::uint32_t bytes,
                        const Row& addresses, LaneMask lanes);

}  // namespace attngen::sim::amdgcn
