// What lies where in tensor memory: the outputs of the query tiles, their weights, and the scores.
#pragma once

#include "codegen/schedule/groups/loading_plan.h"

namespace attngen::codegen {

/// A *tile* here is the rows of one group. They all share the one buffer of scores, which is free
/// again as soon as a group has loaded them.
struct TmemColumns {
  static constexpr int kMostProductColumns = 256;
  static constexpr int kSlabColumns = layout::Swizzle::kMaxSlabBytes / 2;
  static constexpr int kAddressBytes = 8;

  explicit TmemColumns(const Tiling& tiling)
      : tiles(tiling.config.warps / kGroupWarps),
        rows(kGroupWarps * tiling.warp_rows),
        halves(rows == 64 && tiling.width > kMostProductColumns ? 2 : 1),
        piece(std::min(tiling.width, kMostProductColumns)),
        chunk(std::gcd(tiling.width, kSlabColumns)),
        weights(tiling.warp_keys * size_bytes(tiling.weight_type) / 4) {
    while (tiling.width % piece != 0 && piece > kSlabColumns) piece -= kSlabColumns;
    output = ceil_div(tiling.width / piece, halves) * piece;
    first_weight = tiles * output;
    first_score = first_weight + tiles * weights;
    end = first_score + tiling.warp_keys;
  }

  int tiles, rows;
  int halves;  ///< 64 rows take half of the lanes, so two pieces of a wide output share columns.
  int piece;   ///< The output's columns in one product.
  int chunk;   ///< And those that a warp holds at a time.
  int weights, output = 0;  ///< The columns of one tile's.
  int first_weight = 0, first_score = 0, end = 0;
};

}  // namespace attngen::codegen
