// A compiled kernel, loaded into one context. It is never unloaded, since a captured graph may
// still launch it after its last handle has gone.
#pragma once

#include <vector>

#include "runtime/driver/driver.h"
#include "runtime/expression/parse.h"
#include "runtime/jit/compile.h"

namespace attngen::jit {

struct LoadedModule {
  const Spec& spec;  ///< As it was asked for: resolved, but with no scale and before tuning.
  std::vector<expression::Declaration> inputs;
  std::shared_ptr<const Compiled> compiled;
  driver::Driver* driver = nullptr;
  driver::Context context;
  std::vector<driver::Function> functions;  ///< One per entry point.
  codegen::Occupancy occupancy;
  std::uint64_t plan_shape = 0;                     ///< Equal for kernels that can share a plan.
  std::shared_ptr<const LoadedModule> prefix_pass;  ///< For shared_prefix=true.
};

}  // namespace attngen::jit
