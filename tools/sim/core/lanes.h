// Sets of the lanes of one warp, wide enough for 64-lane waves.
#pragma once

#include <bit>
#include <cstdint>

namespace attngen::sim {

using LaneMask = std::uint64_t;
inline constexpr int kMaxLanes = 64;

constexpr LaneMask lane_bit(int lane) { return LaneMask{1} << lane; }
constexpr int first_lane(LaneMask lanes) { return std::countr_zero(lanes); }

// The set bits of a mask, lowest first: `for (int lane : Bits(active))`.
class Bits {
 public:
  explicit constexpr Bits(std::uint64_t mask) : mask_(mask) {}

  constexpr Bits begin() const { return *this; }
  static constexpr Bits end() { return Bits(0); }
  constexpr int operator*() const { return std::countr_zero(mask_); }
  constexpr void operator++() { mask_ &= mask_ - 1; }
  constexpr bool operator==(const Bits&) const = default;

 private:
  std::uint64_t mask_;
};

}  // namespace attngen::sim
