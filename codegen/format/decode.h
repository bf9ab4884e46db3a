// From the segments of stored rows to whole rows of one type.
#pragma once

#include "codegen/builder/builder.h"

namespace attngen::codegen {

/// Loads a tile from `offset_bytes` into the rows of a plane.
using SegmentLoader =
    llvm::function_ref<Expr(Plane plane, int offset_bytes, const TileType& type, int columns)>;

/// The segments as they are stored, 4-bit codes as words, and then any scales of the main plane.
/// `shape` is that of the whole rows, and zeros pad the codes of packed rows to it. A segment
/// narrower than the layout is left out.
std::vector<Expr> load_segments(Builder& b, const RowFormat& format, Coord shape,
                                const Layout& layout, SegmentLoader load);

/// Of the scales in a plane of their own, for codes of the type `rows`: each lane loads those that
/// it needs, in units of a few bytes. Such a tile then follows the segments.
struct ScaleUnits {
  ScaleUnits(const RowFormat& format, const TileType& rows, int most_bytes);

  int bytes = 1;
  TileType type;
};

/// Where a byte of a token's block scales lies from the start of the token's own row.
Expr swizzled_offset(const RowFormat& format, Expr slot, Expr byte, Expr row_stride);

/// Part of 4-bit rows, from `first` on, times 2^exponent.
Expr unpack_part(const RowFormat& format, llvm::ArrayRef<Expr> loaded, Coord first,
                 const TileType& part, int exponent);

/// One word for each row, of the scales that came last.
Expr scale_word(Expr scales, int index);

/// The rows that those stand for. Packed and FP8 ones become `type`.
Expr whole_rows(const RowFormat& format, const std::vector<Expr>& loaded, mlir::Type type,
                const Chip& chip);

/// The same a run of columns at a time, which takes fewer registers. The rotary part comes first.
/// 4-bit rows come times 2^nibble_exponent.
void for_each_run(const RowFormat& format, const std::vector<Expr>& loaded, mlir::Type type,
                  const Chip& chip, llvm::function_ref<void(int first_column, Expr columns)> take,
                  int nibble_exponent = 0);

/// The buffer that a segment is copied to.
inline Expr view_of_segment(Builder& b, const RowFormat& format, const Segment& segment,
                            const SharedRegion& region, Expr index) {
  return b.view(region, b.type(segment.type), index, segment.first_column,
                format.is_split() ? segment.columns : region.columns);
}

/// The power of two with this biased exponent, which may be 0.
inline Expr scale_of_exponent(Expr field) { return bitcast(max(field * (1 << 23), 1 << 22)); }

}  // namespace attngen::codegen
