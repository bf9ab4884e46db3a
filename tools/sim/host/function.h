// A loaded kernel, whatever its instruction set.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/sim/core/counters.h"
#include "tools/sim/core/launch_shape.h"
#include "tools/sim/core/options.h"
#include "tools/sim/host/abi.h"

namespace attngen::sim::host {

struct Parameter {
  std::uint32_t offset_bytes;
  std::uint32_t size_bytes;
};

struct Function {
  std::string name;
  std::vector<Parameter> parameters;
  std::uint32_t parameter_bytes;
  std::uint32_t static_shared_bytes;
  std::uint32_t most_dynamic_shared_bytes;
  std::uint32_t local_bytes;
  std::optional<std::uint32_t> registers;  // PTX has no physical ones.
  std::uint64_t most_block_threads;
  std::optional<Dim3> required_block;
  int most_threads_per_sm;  // Registers may make this less than the chip's.
  // Keeps the module's code and variables alive.
  std::function<LaunchCounters(const LaunchShape&, std::span<std::byte>, const Options&)> run;

  Handle module = 0;
  Handle context = 0;
  int preferred_carveout = -1;
};

}  // namespace attngen::sim::host
