// Joining partial results: those of a block's warps, those of split-K, and those of op=merge.
#pragma once

#include "codegen/algorithm/results.h"

namespace attngen::codegen {

/// For warps that split the keys: joins their results through shared memory, which must be free,
/// and writes the item.
void merge_warps(const Kernel& kernel, const WorkItem& item, const OnlineSoftmax& softmax,
                 Expr own_values);

/// The warps of a block of the combining kernel.
int combining_warps(const WorkPlan& plan);

/// The body of the kernel that joins the workspace's parts, in a fixed order. It has a block for
/// each slot, and the blocks of a query tile's parts share out its rows.
void combine_parts(const Kernel& kernel);

/// Appends the kernel of op=merge, which has a warp for each token and head.
void build_merge_kernel(Builder& b, attn::MergeOp op, const Chip& chip);

}  // namespace attngen::codegen
