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
  Role role = tiling.roles.front();  ///< Whose code is being written.

  /// Whether it serves a prefill's short requests, beside the kernel that serves the others.
  bool is_short() const {
    return problem.op == Op::Decode && attn::AttentionOp(op).getPhase() == attn::Phase::Prefill;
  }

  /// This warp's number among those that load.
  Expr loading_warp() const { return b.warp() - role.first_warp; }

  /// The first of this warp's rows in the query tile, and of its columns of the output.
  Expr first_warp_row() const {
    if (tiling.splits_keys()) return b.i32(0);
    return (tiling.column_parts > 1 ? b.warp() % row_warps() : b.warp()) * tiling.warp_rows;
  }
  Expr first_warp_column() const {
    return tiling.column_parts > 1 ? b.warp() / row_warps() * tiling.width : b.i32(0);
  }
  int row_warps() const { return tiling.config.warps / tiling.column_parts; }
};

using Cache = CacheParameters<Expr, Expr>;
/// One of a cache's tensors, in whichever source has the key.
using CacheTensor = TensorParameter<Expr> Cache::*;

inline KvFormat format_of(auto op) { return static_cast<KvFormat>(op.getKvFormat().value_or(0)); }

inline DType kv_type_of(auto op) { return op.getMx() ? DType::MXFP4 : *dtype_of(op.getKvType()); }

inline Expr row_address(const TensorParameter<Expr>& tensor, Expr token, Expr head) {
  return tensor.address + wide(token) * tensor.row_stride + wide(head) * tensor.head_stride;
}

/// Nothing if the problem has none.
inline Expr sink_logit(Builder& b, const Problem& problem, Expr logits, Expr head) {
  if (!problem.sink_logits) return {};
  return b.load_widened(logits + wide(head) * size_bytes(problem.sink_type),
                        b.type(problem.sink_type));
}

/// The head's entry, or the only one, as that has no stride.
inline Expr scale_of_head(const TensorParameter<Expr>& scales, Expr head) {
  return head.builder().load(scales.address + wide(head) * scales.head_stride,
                             head.builder().getF32Type());
}

/// Float32 results as `out` holds them. FP8 ones are divided by the scale at that address.
inline Expr as_stored(Expr values, mlir::Type type, Expr out_scale) {
  Builder& b = values.builder();
  return convert(type.isFloat(8) ? values * (1 / b.load(out_scale, b.getF32Type())) : values, type);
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
