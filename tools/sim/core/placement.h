// A model of which SM runs which block, to judge how evenly a launch spreads its work.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tools/sim/core/counters.h"

namespace attngen::sim {

struct SmLoad {
  Work work;
  std::uint64_t blocks = 0;
};

struct Placement {
  std::vector<SmLoad> sms;
  std::vector<std::uint64_t> start_times;  // Of each block, in instructions.
};

// Deals the first wave round-robin, blind to each block's size. Each later block takes the slot
// that frees first, where a block holds its slot for as long as its instruction count.
Placement place_blocks(std::span<const Work> blocks, int sm_count, int blocks_per_sm);

}  // namespace attngen::sim
