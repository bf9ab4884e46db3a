// What plans have in common that give the loads to a warp group of their own.
#pragma once

#include "codegen/schedule/schedules.h"

namespace attngen::codegen {

inline constexpr int kRegisterUnit = 8;

int loading_registers(const Tiling& tiling);
inline bool may_load_in_halves(const Tiling& tiling) {
  return tiling.copied_keys % (2 * tiling.packed_layout().lane_rows()) == 0;
}
std::string objection_to_loading(const Tiling& tiling);
void choose_boxes(Tiling& tiling);

/// They follow the results, and `other_bytes` follow them.
void place_channels(Tiling& tiling, int other_bytes = 0);

}  // namespace attngen::codegen
