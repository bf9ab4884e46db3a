#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>

namespace attngen::harness {

/// Draws the same numbers with every standard library, which <random>'s distributions do not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }

  /// Both ends included.
  int between(int least, int most) {
    return least + static_cast<int>(bits() % (static_cast<std::uint64_t>(most - least) + 1));
  }
  double uniform(double least, double most) {
    return least + (most - least) * static_cast<double>(bits() >> 11) * 0x1p-53;
  }
  bool chance(double probability) { return uniform(0, 1) < probability; }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[bits() % choices.size()];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace attngen::harness
