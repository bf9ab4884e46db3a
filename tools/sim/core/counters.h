// Counts of the work that launches did. `attngen_sim.h` defines each one.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/sim/core/dim3.h"
#include "tools/sim/core/l2_cache.h"

namespace attngen::sim {

struct Work {
  std::uint64_t warp_instructions = 0;
  std::uint64_t matrix_flops = 0;
  std::uint64_t global_read_bytes = 0;

  Work& operator+=(const Work& other) {
    warp_instructions += other.warp_instructions;
    matrix_flops += other.matrix_flops;
    global_read_bytes += other.global_read_bytes;
    return *this;
  }
};

struct Traffic {
  std::uint64_t bytes = 0;
  std::uint64_t sectors = 0;
};

struct AllocationTraffic {
  std::uint64_t size_bytes = 0;
  Traffic read;
  Traffic written;
  int loads_before_first_read = 0;
};

inline constexpr std::uint64_t kMostCountedBlocks = 1 << 20;

struct LaunchCounters {
  std::string kernel;
  Dim3 grid{};
  Dim3 block{};
  std::uint32_t shared_bytes = 0;
  int sm_count = 0;
  int blocks_per_sm = 0;
  Work total;
  std::uint64_t bank_conflicts = 0;
  std::uint64_t inner_loop_bank_conflicts = 0;
  std::uint64_t inner_loop_drains = 0;
  std::map<std::uint64_t, AllocationTraffic> allocations;  // By base address.
  std::vector<Work> blocks;
  std::vector<Touches>
      touches;  // By block, until the launch is logged. None if there are too many.
  std::optional<std::uint64_t> dram_read_bytes;
};

// The most recent launches, in bounded memory.
class CounterLog {
 public:
  void add(LaunchCounters launch);
  std::string to_json() const;

 private:
  std::deque<LaunchCounters> launches_;
  std::uint64_t held_blocks_ = 0;
  std::uint64_t dropped_launches_ = 0;
};

}  // namespace attngen::sim
