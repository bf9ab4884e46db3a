// Runs the blocks of a launch, one at a time, and the warps of each as the scheduler says.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/sim/core/counters.h"
#include "tools/sim/core/fault.h"
#include "tools/sim/core/launch_shape.h"
#include "tools/sim/core/scheduler.h"
#include "tools/sim/core/text.h"

namespace attngen::sim {

// A Warp has `begin_block()`, `run(instructions)`, and `place()`, which names its instruction.
template <class Block, class Warp>
void run_block(Block& block, std::vector<Warp>& warps, int warp_size) {
  block.work = {};
  block.scheduler.begin_block();
  for (Warp& warp : warps) warp.begin_block();

  int current = 0;
  try {
    while (const std::optional<Turn> turn = block.scheduler.next_turn()) {
      current = turn->warp;
      warps[current].run(turn->instructions);
      if (block.work.warp_instructions > block.options.most_block_instructions) {
        throw Fault(FaultKind::kRunaway, 0,
                    concat("the block has run more than ", block.options.most_block_instructions,
                           " warp instructions (ATTNGEN_SIM_BLOCK_LIMIT)"));
      }
    }
    if (const std::optional<int> stuck = block.scheduler.waiting_warp()) {
      current = *stuck;
      block.scheduler.fail_deadlock(current);
    }
  } catch (const Fault& fault) {
    const Dim3 thread = position_in(block.shape.block, current * warp_size + fault.lane());
    throw Fault(fault.kind(), fault.lane(),
                concat(name_of(fault.kind()), " in kernel '", block.counters.kernel, "', ",
                       warps[current].place(), ", block ", to_text(block.position), ", thread ",
                       to_text(thread), ": ", fault.what()));
  }
}

template <class Warp, class Block>
void run_grid(Block& block, int warp_count, int warp_size) {
  std::vector<Warp> warps;
  warps.reserve(warp_count);
  for (int index = 0; index < warp_count; ++index) warps.emplace_back(block, index);

  LaunchCounters& counters = block.counters;
  const std::uint64_t block_count = volume(block.shape.grid);
  if (block_count <= kMostCountedBlocks) counters.blocks.resize(block_count);
  counters.touches.resize(counters.blocks.size());
  for (std::uint64_t step = 0; step < block_count; ++step) {
    const std::uint64_t index = block.scheduler.block_at(step);
    block.position = position_in(block.shape.grid, index);
    block.global.begin_block(index, block.work);
    run_block(block, warps, warp_size);
    block.global.end_block();
    counters.total += block.work;
    if (!counters.blocks.empty()) counters.blocks[index] = block.work;
  }
}

inline LaunchCounters begin_counters(const std::string& kernel, const LaunchShape& shape,
                                     std::uint32_t static_shared_bytes) {
  return {.kernel = kernel,
          .grid = shape.grid,
          .block = shape.block,
          .shared_bytes = static_shared_bytes + shape.dynamic_shared_bytes,
          .sm_count = shape.sm_count};
}

}  // namespace attngen::sim
