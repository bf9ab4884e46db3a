// Writing results: to the outputs, to the workspace, and zeros for rows that hold no query.
#pragma once

#include "codegen/algorithm/softmax.h"
#include "codegen/algorithm/work.h"

namespace attngen::codegen {

/// Rows whose keys have all been taken in. They begin at `first_row` of the query tile.
struct FinishedRows {
  const OnlineSoftmax& softmax;
  Expr values;
  Expr first_row;
  bool regroups = false;  ///< They leave through the tiling's `results`.
  /// If they leave in pieces: the first of this one's columns, and how many are not padding.
  Expr first_column;
  int columns = 0;
};

/// Writes them to `out` and `lse`.
void write_outputs(const Kernel& kernel, const QueryTile& tile, const FinishedRows& rows);

/// The same if the item is its query tile's only part. Otherwise the rows go to the workspace.
void write_item(const Kernel& kernel, const WorkItem& item, const FinishedRows& rows);

/// The same for warps that split the rows.
inline void write_rows(const Kernel& kernel, const WorkItem& item, const OnlineSoftmax& softmax,
                       Expr values) {
  write_item(kernel, item,
             {softmax, values, kernel.first_warp_row(), kernel.tiling.results.rows > 0});
}

/// The addresses of rows of the workspace.
Part part_addresses(const Kernel& kernel, Expr rows);

/// The grid's warps share out the rows of `q`, and write 0 and -inf for those that are padding.
void clear_padding(const Kernel& kernel);

/// One row of values, spread over a warp.
TileType merge_row_type(const Chip& chip, int v_head_dim, mlir::Type element);

/// Takes in the rows' result over a shared prefix, if the kernel has one. The values are `columns`
/// of a row's, from `first_column` on.
AttentionResult with_prefix(const Kernel& kernel, const AttentionResult& own,
                            const QueryTile::Rows& rows, Expr first_column, int columns);

}  // namespace attngen::codegen
