#include "tools/sim/ptx/launch.h"

#include <vector>

#include "tools/sim/core/fault.h"
#include "tools/sim/core/text.h"
#include "tools/sim/ptx/warp.h"

namespace attngen::sim::ptx {
namespace {

Fault with_place(const Fault& fault, const Warp& warp) {
  const Block& block = warp.block();
  const Dim3 thread = position_in(block.shape.block, warp.index() * kWarpSize + fault.lane());
  return {fault.kind(), fault.lane(),
          concat(name_of(fault.kind()), " in kernel '", block.kernel.name, "', PTX line ",
                 warp.line(), ", block ", to_text(block.position), ", thread ", to_text(thread),
                 ": ", fault.what())};
}

void run_block(Block& block, std::vector<Warp>& warps) {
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
    throw with_place(fault, warps[current]);
  }
}

}  // namespace

LaunchCounters launch(const Kernel& kernel, const LaunchShape& shape,
                      std::span<std::byte> parameters, const DeviceMemory& memory,
                      const Options& options) {
  const std::uint64_t block_count = volume(shape.grid);
  const auto warp_count = static_cast<int>((volume(shape.block) + kWarpSize - 1) / kWarpSize);
  LaunchCounters counters{.kernel = kernel.name,
                          .grid = shape.grid,
                          .block = shape.block,
                          .shared_bytes = kernel.static_shared_bytes + shape.dynamic_shared_bytes,
                          .sm_count = shape.sm_count};
  if (block_count <= kMostCountedBlocks) counters.blocks.resize(block_count);

  Ordering ordering(warp_count);
  Scheduler scheduler(options, block_count, warp_count, ordering);
  GlobalMemory global(memory, counters);
  SharedMemory shared(kSharedBase, counters.shared_bytes, warp_count, kWarpSize, ordering);
  Block block{kernel, shape, options, parameters, global, shared, ordering, scheduler, counters};
  std::vector<Warp> warps;
  warps.reserve(warp_count);
  for (int index = 0; index < warp_count; ++index) warps.emplace_back(block, index);

  for (std::uint64_t step = 0; step < block_count; ++step) {
    const std::uint64_t index = scheduler.block_at(step);
    block.position = position_in(shape.grid, index);
    run_block(block, warps);
    counters.total += block.work;
    if (!counters.blocks.empty()) counters.blocks[index] = block.work;
  }
  return counters;
}

}  // namespace attngen::sim::ptx
