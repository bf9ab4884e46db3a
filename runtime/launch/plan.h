// A launch's sizes, and the plan that deals out its work.
#pragma once

#include "runtime/launch/launch.h"

namespace attngen::jit {

using AttentionParameters = codegen::AttentionParameters<std::int64_t, std::int32_t, float>;

inline constexpr int kBufferAlignment = 16;

/// All that a plan's contents depend on, but for the batch.
std::uint64_t plan_shape(const LoadedModule& module);

/// Throws InvalidArgument for limits that no launch can have.
codegen::Grid grid_for(const LoadedModule& module, Limits limits);

/// The sizes of the batch and of the plan at `address`, which is 0 if there is none.
void bind_plan(const LoadedModule& module, const codegen::Grid& grid, const Limits& limits,
               std::int64_t address, AttentionParameters& parameters);

void enqueue_plan(const LoadedModule& module, const codegen::Grid& grid, const Limits& limits,
                  AttentionParameters& parameters, Stream stream);

/// Throws InvalidArgument unless the plan was made for such a kernel and these limits.
void check_plan_fits(const LoadedModule& module, const Plan& plan, const Limits& limits);

}  // namespace attngen::jit
