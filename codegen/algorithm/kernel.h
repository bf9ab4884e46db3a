// What every part of the algorithm is given, and how query rows map to tokens and heads.
#pragma once

#include "codegen/builder/builder.h"
#include "codegen/plan/grid.h"
#include "dialect/attn/attn.h"

namespace attngen::codegen {

/// The kernel being written.
struct Kernel {
  Builder& b;
  attn::AttentionOp op;
  const Tiling& tiling;
  const Problem& problem;
  WorkPlan plan;
  AttentionParameters<Expr, Expr, Expr> args;
  bool only_loads = false;  ///< This is the code of a group that loads for the others.

  /// This warp's number among those that load. A group that only loads comes last.
  Expr loading_warp() const { return only_loads ? b.warp() - tiling.config.warps : b.warp(); }

  /// The first of this warp's rows in the query tile, and of its columns of the output.
  Expr first_warp_row() const {
    if (tiling.splits_keys()) return b.i32(0);
    return (tiling.column_parts() > 1 ? b.warp() % kGroupWarps : b.warp()) * tiling.warp_rows;
  }
  Expr first_warp_column() const {
    return tiling.column_parts() > 1 ? b.warp() / kGroupWarps * tiling.width : b.i32(0);
  }
};

using Cache = CacheParameters<Expr, Expr>;
/// One of a cache's tensors, in whichever source has the key.
using CacheTensor = TensorParameter<Expr> Cache::*;

inline KvFormat format_of(auto op) {
  return op.getKvFormat() ? static_cast<KvFormat>(*op.getKvFormat()) : KvFormat::Plain;
}

inline Expr row_address(const TensorParameter<Expr>& tensor, Expr token, Expr head) {
  return tensor.address + wide(token) * tensor.row_stride + wide(head) * tensor.head_stride;
}

/// Some query rows of one request and KV head. Rows count through the heads of the group, then
/// through the tokens, so that all heads that share a key read it together.
struct QueryTile {
  struct Rows {
    Expr token;  ///< A row of `q`.
    Expr head;
    Expr valid;
  };

  /// Rows past the end stand in for the last one, so their tokens and heads are safe to use.
  Rows locate(Expr rows, int group) const {
    const Expr row = first_row + min(rows, row_count - 1);
    return {first_token + row / group, kv_head * group + row % group, rows < row_count};
  }

  Expr first_token;  ///< The request's.
  Expr first_row;
  Expr row_count;  ///< At least 1.
  Expr kv_head;
};

}  // namespace attngen::codegen
