// The kernels that fill a cache: op=append, and op=calibrate, which finds its scales.
#pragma once

#include "codegen/algorithm/kernel.h"
#include "codegen/format/decode.h"
#include "codegen/format/encode.h"
#include "codegen/plan/row_tiles.h"

namespace attngen::codegen {

void build_append_kernel(Builder& b, attn::AppendOp op, const Chip& chip);
void build_calibrate_kernel(Builder& b, attn::CalibrateOp op, const Chip& chip);

inline TileType type_of_rows(const RowTile& tile, int rows, mlir::Type element, const Chip& chip) {
  return {{rows, tile.padded_columns},
          element,
          Layout::row_major(tile.run, tile.lanes_per_row, chip.lanes)};
}

/// The last word of a token's slot, which has its sign whether slots are int32 or int64.
Expr slot_sign_word(Builder& b, const auto& args, Expr token) {
  return b.load(args.slots + wide(token + 1) * wide(args.slot_bytes) - 4, b.getI32Type());
}

}  // namespace attngen::codegen
