// ATTNGEN_CHECK=1: before a launch, wait for its stream and check what the index tensors hold.
#pragma once

#include "runtime/jit/module.h"

namespace attngen::jit {

/// Both take arguments that are otherwise sound, and pass over a launch that is being captured.
void check_contents_if_asked(const LoadedModule& module, const AttentionArgs& args,
                             const codegen::Grid& grid, Stream stream);
void check_slots_if_asked(const LoadedModule& module, const AppendArgs& args,
                          std::optional<std::int64_t> pool_slots, Stream stream);

}  // namespace attngen::jit
