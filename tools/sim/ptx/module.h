// A loaded PTX module: its decoded kernels, and its variables in device memory.
#pragma once

#include <vector>

#include "tools/sim/core/device_memory.h"
#include "tools/sim/ptx/program.h"
#include "tools/sim/ptx/syntax.h"

namespace attngen::sim::ptx {

class Module {
 public:
  // Throws LoadError.
  Module(const ModuleSyntax& syntax, DeviceMemory& memory);

  const std::vector<Kernel>& kernels() const { return kernels_; }

 private:
  std::vector<OwnedAllocation> variables_;
  std::vector<Kernel> kernels_;
};

}  // namespace attngen::sim::ptx
