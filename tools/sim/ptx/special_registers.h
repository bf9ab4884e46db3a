// The read-only registers that tell a thread where it is.
#pragma once

#include <optional>
#include <string_view>

#include "tools/sim/core/launch_shape.h"
#include "tools/sim/ptx/program.h"

namespace attngen::sim::ptx {

using sim::LaunchShape;

struct ThreadPlace {
  const LaunchShape& shape;
  Dim3 block_position;
  std::uint32_t thread;  // Its index in the block.
};

// The slot is left for the caller to choose.
std::optional<SpecialRegister> find_special_register(std::string_view name);

}  // namespace attngen::sim::ptx
