// Joining partial results: those of a block's warps, and those of op=merge.
#pragma once

#include "codegen/algorithm/results.h"

namespace attngen::codegen {

/// The sums of a row, or of a tile of them, into which parts are being taken.
struct MergedRow {
  MergedRow(Builder& b, const TileType& row, DType weight_type)
      : softmax(b, row.per_row().with(b.getF32Type()), weight_type),
        values(b.fill(row.with(b.getF32Type()), 0)) {}

  Variables variables() { return joined(softmax.variables(), {&values}); }

  OnlineSoftmax softmax;
  Expr values;
};

/// For warps that split the keys: joins their results through shared memory, which must be free,
/// and writes the item.
void merge_warps(const Kernel& kernel, const WorkItem& item, const OnlineSoftmax& softmax,
                 Expr own_values);

/// Appends the kernel of op=merge, which has a warp for each token and head.
void build_merge_kernel(Builder& b, attn::MergeOp op, const Chip& chip);

}  // namespace attngen::codegen
