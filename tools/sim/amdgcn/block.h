// What the waves of a block share. A launch runs all of its blocks, in turn, in one of these.
#pragma once

#include "tools/sim/amdgcn/argument_segment.h"
#include "tools/sim/amdgcn/program.h"
#include "tools/sim/core/global_memory.h"
#include "tools/sim/core/options.h"
#include "tools/sim/core/scheduler.h"
#include "tools/sim/core/shared_memory.h"

namespace attngen::sim::amdgcn {

struct Block {
  const Kernel& kernel;
  const LaunchShape& shape;
  const Options& options;
  const ArgumentSegment& arguments;
  int wave_count;
  GlobalMemory& global;
  SharedMemory& shared;
  Ordering& ordering;  // It has a clock for each wave, and then one for each wave's loads into LDS.
  Scheduler& scheduler;
  LaunchCounters& counters;
  Dim3 position{};
  Work work;
};

}  // namespace attngen::sim::amdgcn
