// How work is divided among blocks: the device's half, which reads the requests' real lengths.
#pragma once

#include "codegen/algorithm/visible_keys.h"

namespace attngen::codegen {

/// One query tile, over one part of its keys.
struct WorkItem {
  Expr request;
  Expr kv_len;
  Expr position_shift;  ///< A query's position, less its row of `q`.
  QueryTile queries;
  VisibleKeys keys;
  Expr parts;  ///< Above 1, the result goes to the workspace.
  Expr slot;   ///< Where in the workspace.
  Expr q_len;
  Expr overruns;  ///< The request has more keys than its cache holds, and the item then no step.
};

/// The first of the keys that this warp computes in a step.
inline Expr first_warp_key(const Kernel& kernel, const WorkItem& item, Expr step) {
  const Tiling& tiling = kernel.tiling;
  return item.keys.first_key(step) +
         (tiling.splits_keys() ? kernel.b.warp() * tiling.warp_keys : 0);
}

/// Emits `body` once, and runs it for each item of this block. Also writes the parts' headers.
void for_each_work_item(const Kernel& kernel, const Variables& variables,
                        llvm::function_ref<void(const WorkItem&)> body);

/// How many rows one source of an indexed cache lists for a token, which may be a tile.
Expr list_length(const Cache& cache, Expr token);

/// The rows of `q` that hold a request's queries. `index` may be a tile.
struct QuerySpan {
  QuerySpan(const Kernel& kernel, Expr index);

  Expr first_token, q_len;
};

}  // namespace attngen::codegen
