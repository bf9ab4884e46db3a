// Runs a kernel over a grid.
#pragma once

#include <cstddef>
#include <span>

#include "tools/sim/amdgcn/module.h"
#include "tools/sim/core/counters.h"
#include "tools/sim/core/device_memory.h"
#include "tools/sim/core/launch_shape.h"
#include "tools/sim/core/options.h"

namespace attngen::sim::amdgcn {

// The shape, whose grid counts blocks, must be one that the chip and the kernel allow. `arguments`
// is laid out as `kernel.arguments` says; bytes beyond `kernel.argument_bytes` are ignored. The
// caller fills in the result's `blocks_per_sm`. Throws a Fault that says where it happened.
LaunchCounters launch(const Kernel& kernel, const LaunchShape& shape,
                      std::span<const std::byte> arguments, const DeviceMemory& memory,
                      const Options& options);

}  // namespace attngen::sim::amdgcn
