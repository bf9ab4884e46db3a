// How many threads a launch has, and how many SMs run them.
#pragma once

#include <cstdint>

#include "tools/sim/core/counters.h"

namespace attngen::sim {

struct LaunchShape {
  Dim3 grid;
  Dim3 block;
  std::uint32_t dynamic_shared_bytes;
  int sm_count;
  // The kernel before this one, if the launch is allowed to start while that still runs.
  const LaunchCounters* overlapped = nullptr;
};

}  // namespace attngen::sim
