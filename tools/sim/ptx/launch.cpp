#include "tools/sim/ptx/launch.h"

#include "tools/sim/core/run_grid.h"
#include "tools/sim/ptx/warp.h"

namespace attngen::sim::ptx {

LaunchCounters launch(const Kernel& kernel, const LaunchShape& shape,
                      std::span<std::byte> parameters, const DeviceMemory& memory,
                      const Options& options) {
  const auto warp_count = static_cast<int>((volume(shape.block) + kWarpSize - 1) / kWarpSize);
  LaunchCounters counters = begin_counters(kernel.name, shape, kernel.static_shared_bytes);
  const int clocks = warp_count * (kernel.has_tcgen05 ? 3 : kernel.has_mbarriers ? 2 : 1);
  if (clocks > kMaxWarps) {
    throw Fault(FaultKind::kIllegalOperand, 0,
                concat("the simulator runs tcgen05 in blocks of up to ", kMaxWarps / 3, " warps"));
  }
  Ordering ordering(clocks);
  Scheduler scheduler(options, volume(shape.grid), warp_count, ordering);
  GlobalMemory global(memory, counters);
  SharedMemory shared(kSharedBase, counters.shared_bytes, warp_count, kWarpSize, ordering);
  Mbarriers mbarriers(options, shared, ordering, scheduler);
  RegisterPool registers(scheduler, warp_count, kernel.entry_registers);
  TensorMemory tensor_memory(ordering, warp_count, kernel.has_tcgen05_fences);
  Block block{kernel,    shape,    options,   parameters, global,        shared,    ordering,
              scheduler, counters, mbarriers, registers,  tensor_memory, warp_count};
  run_grid<Warp>(block, warp_count, kWarpSize);
  return counters;
}

}  // namespace attngen::sim::ptx
