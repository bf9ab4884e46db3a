// The checked and counted path from an instruction's address operand to bytes, in any state space.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "tools/sim/ptx/warp.h"

namespace attngen::sim::ptx {

inline constexpr std::uint32_t kWidestAccessBytes = 32;

using Addresses = LaneArray<std::uint64_t>;
using LaneData = LaneArray<std::array<std::byte, kWidestAccessBytes>>;

Addresses addresses_of(const Instruction& instruction, Warp& warp);

// Calls `visit(space, lanes)` for each state space that the active lanes reach. Generic addresses
// become addresses within their space.
template <class Visit>
void for_each_space(Space space, Addresses& addresses, Mask active, Visit visit) {
  if (space != Space::kGeneric) return visit(space, active);
  std::array<Mask, static_cast<std::size_t>(Space::kParam) + 1> lanes{};
  for (const int lane : Bits(active)) {
    const Space own = space_of(addresses[lane]);
    addresses[lane] -= window_of(own);
    lanes[static_cast<std::size_t>(own)] |= Mask{1} << lane;
  }
  for (std::size_t index = 0; index < lanes.size(); ++index) {
    if (lanes[index] != 0) visit(static_cast<Space>(index), lanes[index]);
  }
}

// Where each active lane finds the bytes that it loads.
LaneArray<const std::byte*> locate_loads(const Instruction& instruction, Warp& warp, Mask active,
                                         std::uint32_t bytes);
void store_lanes(const Instruction& instruction, Warp& warp, Mask active, std::uint32_t bytes,
                 const LaneData& data);

// Of local memory or of the kernel's parameters.
std::byte* locate_private(Warp& warp, Space space, int lane, std::uint64_t address,
                          std::uint32_t bytes);
void resolve_global(Warp& warp, const GlobalRequest& request, LaneArray<std::byte*>& host);
void count_conflicts(const Instruction& instruction, Warp& warp, const Addresses& addresses,
                     Mask lanes, std::uint32_t bytes);

inline SharedAccess shared_access(const Warp& warp, LaneMask lanes, std::uint64_t address,
                                  std::uint32_t bytes) {
  return {static_cast<std::uint32_t>(address), bytes, warp.index(), lanes, warp.line()};
}

}  // namespace attngen::sim::ptx
