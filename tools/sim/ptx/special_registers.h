// The read-only registers that tell a thread where it is.
#pragma once

#include <optional>
#include <string_view>

#include "tools/sim/ptx/program.h"

namespace attngen::sim::ptx {

struct LaunchShape {
  Dim3 grid;
  Dim3 block;
  std::uint32_t dynamic_shared_bytes;
  int sm_count;
};

struct ThreadPlace {
  const LaunchShape& shape;
  Dim3 block_position;
  std::uint32_t thread;  // Its index in the block.
};

// The slot is left for the caller to choose.
std::optional<SpecialRegister> find_special_register(std::string_view name);

}  // namespace attngen::sim::ptx
