// Device memory as one launch sees it: every access is checked and counted.
#pragma once

#include <cstddef>
#include <cstdint>

#include "tools/sim/core/counters.h"
#include "tools/sim/core/device_memory.h"
#include "tools/sim/core/lanes.h"

namespace attngen::sim {

enum class Direction { kRead, kWrite };

// The accesses of one warp instruction. The arrays are indexed by lane.
struct GlobalRequest {
  Direction direction;
  LaneMask lanes;
  const std::uint64_t* addresses;
  std::uint32_t bytes;                           // At most 32, or 64 for a single lane.
  const std::uint32_t* partial_bytes = nullptr;  // Set if lanes touch only a prefix of `bytes`.
  std::uint32_t alignment_bytes = bytes;         // A power of two.
};

class GlobalMemory {
 public:
  // `arguments`, if the kernel reads them through an address, is read-only and is not counted.
  GlobalMemory(const DeviceMemory& memory, LaunchCounters& counters,
               const Allocation* arguments = nullptr)
      : memory_(memory), counters_(counters), arguments_(arguments) {}

  // Stores each lane's host address in `host`, and returns the number of bytes counted.
  std::uint64_t resolve(const GlobalRequest& request, std::byte** host);

  // `work` tells the time while the block runs.
  void begin_block(std::uint64_t index, const Work& work);
  void end_block();

  // How many round trips to memory the running warp has waited for, one after another, if known.
  std::optional<int> round_trips;

 private:
  void select_allocation(const GlobalRequest& request, int lane, std::uint32_t bytes);

  const DeviceMemory& memory_;
  LaunchCounters& counters_;
  const Allocation* arguments_;
  const Allocation* allocation_ = nullptr;  // The one last used, and its counters.
  AllocationTraffic* traffic_ = nullptr;
  const Work* work_ = nullptr;
  Touches* touches_ = nullptr;
  std::size_t all_touches_ = 0;
  std::map<AllocationTraffic*, int> first_reads_;  // The block's fewest round trips before a read.
};

}  // namespace attngen::sim
