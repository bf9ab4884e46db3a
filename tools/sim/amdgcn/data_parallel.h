// Fixed patterns in which lanes take each other's values: DPP and ds_swizzle.
#pragma once

#include <cstdint>

#include "tools/sim/amdgcn/decoder.h"

namespace attngen::sim::amdgcn {

// Sets `decoder.out.shuffle` if the instruction has DPP modifiers.
void take_dpp(Decoder& decoder);
// Sets it from the offset field of a ds_swizzle_b32.
void take_swizzle(Decoder& decoder);

// Returns the lanes to be written.
LaneMask shuffle_lanes(const LaneShuffle& shuffle, LaneMask active, const Row& source, Row& result);

}  // namespace attngen::sim::amdgcn
