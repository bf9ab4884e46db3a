// A GPU that a simulator can play, and its limits.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace attngen::sim::host {

inline constexpr int kMostThreadsPerBlock = 1024;
inline constexpr std::uint64_t kGiB = std::uint64_t{1} << 30;

struct Chip {
  std::string_view target;
  std::string_view product;
  int capability;  // 10 * major + minor
  int sm_count;
  int shared_bytes_per_sm;
  int threads_per_sm;
  int blocks_per_sm;
  int l2_bytes;
  std::uint64_t memory_bytes;
  int warp_size = 32;
  int shared_unit_bytes = 128;          // A block's shared memory is rounded up to this.
  int reserved_shared_bytes = 1 << 10;  // The system's share of each block.
  int dies = 1;                         // Each has `l2_bytes`.
  int block_shared_bytes = 0;           // If a block cannot have all that an SM has.

  std::string device_name() const { return "Simulated " + std::string(product); }
  int most_shared_bytes_per_block() const {
    return block_shared_bytes > 0 ? block_shared_bytes
                                  : shared_bytes_per_sm - reserved_shared_bytes;
  }
};

// One of `chips` for each name in ATTNGEN_SIM_TARGET. Throws a DriverError for an unknown name.
std::vector<const Chip*> chips_from_environment(std::span<const Chip> chips,
                                                std::string_view default_target);

}  // namespace attngen::sim::host
