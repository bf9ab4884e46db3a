// A model of the L2 cache, to judge how often a launch reads the same bytes from memory.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace attngen::sim {

inline constexpr std::uint64_t kSectorBytes = 32;

// The lines that one block touches, in its own order, in bursts of about the same time.
class Touches {
 public:
  static constexpr std::uint64_t kLineSectors = 4;

  struct Burst {
    std::uint64_t time;  // The block's instructions until then.
    std::size_t first;
  };
  struct Touch {
    std::uint64_t line : 59;
    std::uint64_t sectors : kLineSectors;
    std::uint64_t is_write : 1;
  };

  void add(std::uint64_t time, std::uint64_t sector, bool is_write);

  std::vector<Burst> bursts;
  std::vector<Touch> touches;
};

// Blocks begin at `start_times` and run at one speed. Block i uses the cache of die i % `dies`,
// which starts empty and drops the line that was used longest ago.
std::uint64_t count_dram_read_bytes(std::span<const Touches> blocks,
                                    std::span<const std::uint64_t> start_times,
                                    std::uint64_t l2_bytes, int dies);

}  // namespace attngen::sim
