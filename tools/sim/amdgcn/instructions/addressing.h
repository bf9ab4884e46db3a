// Where each lane of a global, flat, buffer or scratch instruction reaches.
#pragma once

#include <cstddef>
#include <cstdint>

#include "tools/sim/amdgcn/decoder.h"
#include "tools/sim/core/global_memory.h"

namespace attngen::sim::amdgcn {

enum class Space : std::uint8_t { kGlobal, kFlat, kBuffer, kScratch };

// The roles of such an instruction's sources. Those that it lacks are the constant zero.
enum SourceRole : std::uint8_t { kLaneAddress, kScalarBase, kScalarOffset, kData };

// These take the operands that make up the address, which a store's data may lie between.
void take_lane_address(Decoder& decoder);
void take_scalar_address(Decoder& decoder, Space space);

// gfx1250 drops an access to LDS out of range, and Triton masks lanes so, by this address alone.
LaneMask lanes_within_lds(const Wave& wave, const Row& addresses);

struct Reached {
  LaneMask lanes;  // Those that reach any memory.
  LaneMask whole_lanes;
  LaneArray<std::byte*> host;
  LaneArray<std::uint32_t> bytes;  // A buffer's range may cut an access short.
};

// Checks and counts the accesses.
Reached reach(const Instruction& instruction, Wave& wave, LaneMask lanes, Space space,
              Direction direction, std::uint32_t alignment_bytes = 1);

}  // namespace attngen::sim::amdgcn
