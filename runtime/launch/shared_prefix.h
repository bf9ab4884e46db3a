// A prefix that all requests share. A first kernel takes all queries through it as one request,
// whose lengths the plan holds. The spec's own kernel then joins that result with its own.
#pragma once

#include "runtime/launch/plan.h"

namespace attngen::jit {

/// Adds the first kernel's needs to the sizes of the second.
void make_room_for_prefix(const LoadedModule& module, const Limits& limits, codegen::Grid& grid);

/// After the second kernel's plan, which has written `record`.
void plan_prefix(const LoadedModule& module, const codegen::Grid& grid, const Limits& limits,
                 std::int64_t record, Stream stream);

/// Enqueues the first kernel, and tells the second where its results are.
void attend_to_prefix(const LoadedModule& module, const codegen::Grid& grid, AttentionArgs args,
                      AttentionParameters& parameters, Stream stream);

}  // namespace attngen::jit
