// How many threads a launch has, and how many SMs run them.
#pragma once

#include <cstdint>

#include "tools/sim/core/dim3.h"

namespace attngen::sim {

struct LaunchShape {
  Dim3 grid;
  Dim3 block;
  std::uint32_t dynamic_shared_bytes;
  int sm_count;
};

}  // namespace attngen::sim
