// The items that a block runs: those that the plan deals to it, or without one a single query tile.
#pragma once

#include "codegen/algorithm/request.h"

namespace attngen::codegen {

/// One query tile, over one part of its keys.
struct WorkItem {
  /// The same item, for writing its results. It spares the steps some registers.
  WorkItem after_steps() const;

  const Request& request;
  Expr first_position;  ///< Of the request's queries.
  QueryTile queries;
  VisibleKeys keys;
  Expr slot;  ///< Where in the workspace its result goes, or -1 if it has all the keys.
  /// The request has more keys than its cache holds, or other queries than were planned for. The
  /// item then has no step.
  Expr is_spoilt;
  Expr stowed;
};

/// The first of the keys that this warp computes in a step.
inline Expr first_warp_key(const Kernel& kernel, const WorkItem& item, Expr step) {
  const Tiling& tiling = kernel.tiling;
  return item.keys.first_key(step) +
         (tiling.splits_keys() ? kernel.b.warp() * tiling.warp_keys : 0);
}

/// Emits `body` once, and runs it for each item of this block.
void for_each_work_item(const Kernel& kernel, const Variables& variables,
                        llvm::function_ref<void(const WorkItem&)> body);

}  // namespace attngen::codegen
