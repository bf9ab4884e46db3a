// What the warps of a block share. A launch runs all of its blocks, in turn, in one of these.
#pragma once

#include <cstddef>
#include <map>
#include <span>

#include "tools/sim/core/global_memory.h"
#include "tools/sim/core/options.h"
#include "tools/sim/core/scheduler.h"
#include "tools/sim/core/shared_memory.h"
#include "tools/sim/ptx/mbarriers.h"
#include "tools/sim/ptx/program.h"
#include "tools/sim/ptx/register_pool.h"
#include "tools/sim/ptx/special_registers.h"
#include "tools/sim/ptx/tensor_memory.h"

namespace attngen::sim::ptx {

struct Block {
  const Kernel& kernel;
  const LaunchShape& shape;
  const Options& options;
  std::span<std::byte> parameters;
  GlobalMemory& global;
  SharedMemory& shared;
  Ordering& ordering;
  Scheduler& scheduler;
  LaunchCounters& counters;
  Mbarriers& mbarriers;
  RegisterPool& registers;
  TensorMemory& tensor_memory;
  int warp_count;
  Dim3 position{};
  Work work;
  std::map<int, std::uint64_t> wgmmas_by_warpgroup;  // Of the warp that exited first.

  int copy_clock(int warp) const { return warp_count + warp; }
};

}  // namespace attngen::sim::ptx
