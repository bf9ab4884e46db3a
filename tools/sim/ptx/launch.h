// Runs a kernel over a grid.
#pragma once

#include <cstddef>
#include <span>

#include "tools/sim/core/counters.h"
#include "tools/sim/core/device_memory.h"
#include "tools/sim/core/options.h"
#include "tools/sim/ptx/program.h"
#include "tools/sim/ptx/special_registers.h"

namespace attngen::sim::ptx {

// The shape must be one that the chip allows. Throws a Fault whose message says where it happened.
LaunchCounters launch(const Kernel& kernel, const LaunchShape& shape,
                      std::span<std::byte> parameters, const DeviceMemory& memory,
                      const Options& options);

}  // namespace attngen::sim::ptx
