// Writing results: to the outputs, to the workspace, and zeros for rows that hold no query.
#pragma once

#include "codegen/algorithm/softmax.h"
#include "codegen/algorithm/work.h"

namespace attngen::codegen {

/// Moves a tile to a layout in which each lane holds a long run of a row.
using Regroup = llvm::function_ref<Expr(Expr)>;

/// Finishes the rows of `softmax`, which begin at `first_row` of the query tile, and writes them
/// to `out` and `lse`. The sink logit and V's scale enter here and nowhere else.
void write_outputs(const Kernel& kernel, const QueryTile& tile, Expr first_row,
                   const OnlineSoftmax& softmax, Regroup regroup = nullptr);

/// The same if the item is its query tile's only part. Otherwise the rows go to the workspace.
void write_item(const Kernel& kernel, const WorkItem& item, Expr first_row,
                const OnlineSoftmax& softmax, Regroup regroup = nullptr);

/// The addresses of rows of a partial result.
Part part_addresses(const Kernel& kernel, Expr slot, Expr rows);

/// The grid's warps share out the rows of `q`, and write 0 and -inf for those that are padding.
void clear_padding(const Kernel& kernel);

/// One row of values, spread over a warp.
TileType merge_row_type(const Chip& chip, int v_head_dim, mlir::Type element);

}  // namespace attngen::codegen
