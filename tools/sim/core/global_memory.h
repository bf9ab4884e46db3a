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
  std::uint32_t bytes;                           // A power of two; also the required alignment.
  const std::uint32_t* partial_bytes = nullptr;  // Set if lanes touch only a prefix of `bytes`.
};

class GlobalMemory {
 public:
  GlobalMemory(const DeviceMemory& memory, LaunchCounters& counters)
      : memory_(memory), counters_(counters) {}

  // Stores each lane's host address in `host`, and returns the number of bytes requested.
  std::uint64_t resolve(const GlobalRequest& request, std::byte** host);

 private:
  void select_allocation(const GlobalRequest& request, int lane, std::uint32_t bytes);

  const DeviceMemory& memory_;
  LaunchCounters& counters_;
  const Allocation* allocation_ = nullptr;  // The one last used, and its counters.
  AllocationTraffic* traffic_ = nullptr;
};

}  // namespace attngen::sim
