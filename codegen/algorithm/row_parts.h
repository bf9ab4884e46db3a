// Rows that lie in several parts, or are packed.
#pragma once

#include "codegen/builder/builder.h"

namespace attngen::codegen {

/// Loads a tile from `offset_bytes` into the rows of one of the two tensors.
using PartLoader = llvm::function_ref<Expr(bool in_rope_tensor, int offset_bytes,
                                           const TileType& type, int columns)>;

/// The parts as they are stored, and then any scales. `shape` is that of the whole rows, and
/// zeros pad the codes of packed rows to it. A part that is narrower than the layout is left out.
std::vector<Expr> load_parts(Builder& b, const RowFormat& format, Coord shape, const Layout& layout,
                             PartLoader load);

/// One word for each row, of the scales that came last.
Expr scale_word(Expr scales, int index);

/// The rows that those stand for. Packed and FP8 ones become `type`.
Expr whole_rows(const RowFormat& format, const std::vector<Expr>& parts, mlir::Type type,
                const Chip& chip);

/// The buffer that a part is copied to.
inline Expr view_of_part(Builder& b, const RowFormat& format, const RowPart& part,
                         const SharedRegion& region, Expr index) {
  return b.view(region, b.type(part.type), index, part.first_column,
                format.part_count == 1 ? region.columns : part.columns);
}

/// The power of two with this biased exponent, which may be 0.
inline Expr scale_of_exponent(Expr field) { return bitcast(max(field * (1 << 23), 1 << 22)); }

}  // namespace attngen::codegen
