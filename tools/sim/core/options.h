// The choices among legal behaviours, which the environment makes anew for each launch.
#pragma once

#include <cstdint>

namespace attngen::sim {

enum class Order { kForward, kReverse, kRandom };

struct Options {
  bool copies_finish_early = false;
  Order order = Order::kForward;
  std::uint64_t seed = 0;
  std::uint64_t most_block_instructions = std::uint64_t{1} << 30;

  // Throws std::invalid_argument, naming the variable, for a value that it does not know.
  static Options from_environment();
};

}  // namespace attngen::sim
