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
  int resident_blocks = 0;                  ///< Of the first, on the whole device.
};

}  // namespace attngen::jit
