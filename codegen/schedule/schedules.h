// The orders in which the algorithm's steps can run. A chip lists those that it has.
#pragma once

#include "codegen/plan/schedule.h"

namespace attngen::codegen {

/// Keys go asynchronously to shared memory, some stages ahead.
extern const Schedule kMultistage;
/// They go to registers a step ahead, and from there to shared memory.
extern const Schedule kStaged;
/// They go straight to the registers of the warp that computes them.
extern const Schedule kDirect;
/// As kStaged, but two sets of warps take turns at the matrix units.
extern const Schedule kStaggered;
/// A warp group that only loads puts them in shared memory, where the matrix units read them.
extern const Schedule kGroups;
/// As kGroups, but one warp issues all products, and their sums stay in tensor memory.
extern const Schedule kTensorMemory;
/// The indexer's, which has no softmax. A token's queries wait in shared memory, and its keys go
/// straight to the registers.
extern const Schedule kLogits;

void emit_logits(const Kernel& kernel);
void emit_multistage(const Kernel& kernel);
void emit_prefetching(const Kernel& kernel);
void emit_staggered(const Kernel& kernel);
void emit_groups(const Kernel& kernel);
void emit_tensor_memory(const Kernel& kernel);

}  // namespace attngen::codegen
