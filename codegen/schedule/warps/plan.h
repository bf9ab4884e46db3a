// The plan that schedules share whose warps load, and then multiply, each by itself.
#pragma once

#include "codegen/schedule/schedules.h"

namespace attngen::codegen {

/// Where a step's keys are while the last step's are being multiplied, and where they go then.
enum class Waiting : std::uint8_t { Shared, RegistersThenShared, Registers };

Planned plan_warps(const Schedule& schedule, const Problem& problem, const Chip& chip,
                   const jit::TileConfig& config, Waiting waiting);

}  // namespace attngen::codegen
