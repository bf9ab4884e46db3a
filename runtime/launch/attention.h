#pragma once

#include "runtime/launch/launch.h"

namespace attngen::jit {

/// Kernel::launch, for a module of decode or prefill. The arguments may override `scale`.
void launch_attention(const LoadedModule& module, const AttentionArgs& args, double scale,
                      Stream stream);

}  // namespace attngen::jit
