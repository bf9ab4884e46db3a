#include "tools/sim/amdgcn/launch.h"

#include "tools/sim/amdgcn/wave.h"
#include "tools/sim/core/run_grid.h"

namespace attngen::sim::amdgcn {

LaunchCounters launch(const Kernel& kernel, const LaunchShape& shape,
                      std::span<const std::byte> arguments, const DeviceMemory& memory,
                      const Options& options) {
  const int lanes = kernel.program->chip.lanes();
  const auto waves = static_cast<int>((volume(shape.block) + lanes - 1) / lanes);
  LaunchCounters counters = begin_counters(kernel.name, shape, kernel.static_shared_bytes);
  const ArgumentSegment segment(kernel, shape, arguments);
  Ordering ordering(2 * waves);
  Scheduler scheduler(options, volume(shape.grid), waves, ordering);
  GlobalMemory global(memory, counters, &segment.allocation());
  SharedMemory lds(0, counters.shared_bytes, waves, lanes, ordering,
                   SharedMemory::Places::kAddresses);
  Block block{kernel, shape, options, segment, waves, global, lds, ordering, scheduler, counters};
  run_grid<Wave>(block, waves, lanes);
  return counters;
}

}  // namespace attngen::sim::amdgcn
