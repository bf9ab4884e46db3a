// The GPUs that the simulator can play, and their limits.
#pragma once

#include <cstdint>
#include <string_view>

#include "tools/sim/core/dim3.h"

namespace attngen::sim::cuda {

inline constexpr int kMostThreadsPerBlock = 1024;
inline constexpr Dim3 kLargestBlock{1024, 1024, 64};
inline constexpr Dim3 kLargestGrid{0x7FFFFFFF, 65535, 65535};
inline constexpr int kDefaultSharedBytes = 48 << 10;  // More must be dynamic, and asked for.
inline constexpr int kReservedSharedBytes = 1 << 10;  // The system's share of each block.
inline constexpr int kMostParameterBytes = 32764;

struct Chip {
  std::string_view target;
  std::string_view product;
  int sm;
  int sm_count;
  int shared_bytes_per_sm;
  int threads_per_sm;
  int blocks_per_sm;
  int l2_bytes;
  std::uint64_t memory_bytes;

  int most_shared_bytes_per_block() const { return shared_bytes_per_sm - kReservedSharedBytes; }
  // From threads and shared memory alone: PTX has no physical registers.
  int resident_blocks(std::uint64_t threads, std::uint64_t shared_bytes) const;
};

// The one that ATTNGEN_SIM_TARGET names. Throws a DriverError if it names none.
const Chip& chip_from_environment();

}  // namespace attngen::sim::cuda
