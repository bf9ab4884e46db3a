// What the matrix instructions have in common: all 32 lanes run them together.
#pragma once

#include "tools/sim/core/fault.h"
#include "tools/sim/core/text.h"
#include "tools/sim/ptx/decoder.h"

namespace attngen::sim::ptx {

inline void take_sync_aligned(Decoder& decoder) {
  decoder.require("sync");
  decoder.require("aligned");
  decoder.bind_whole_warp(Flow::kCollective);
}

inline void check_whole_warp(Mask active) {
  if (active == kAllLanes) return;
  throw Fault(FaultKind::kDivergence, first_lane(active),
              concat("a matrix instruction needs all 32 lanes, but has only ", hex(active)));
}

}  // namespace attngen::sim::ptx
