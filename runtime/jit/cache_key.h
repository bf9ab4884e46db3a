#pragma once

#include "attngen/compile.h"
#include "runtime/cache/entry.h"

namespace attngen::jit {

/// All that a compile's result depends on. Builds no IR and runs no program. `spec` is resolved.
cache::Key cache_key(const Spec& spec, Target target, const CompileOptions& options);

}  // namespace attngen::jit
