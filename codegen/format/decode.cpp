#include "codegen/format/decode.h"

#include <cmath>

namespace attngen::codegen {

std::vector<Expr> load_segments(Builder& b, const RowFormat& format, Coord shape,
                                const Layout& layout, SegmentLoader load) {
  std::vector<Expr> loaded;
  for (const Segment& segment : format.segments()) {
    const int columns = !format.is_split() || segment.scales ? shape.column : segment.columns;
    if (columns < layout.atom().column) continue;
    loaded.push_back(load(segment.plane, segment.offset_bytes,
                          {{shape.row, columns}, b.type(segment.type), layout}, segment.columns));
  }
  if (format.scales()) {
    const int words = format.scale_words();
    const Layout shared_out = layout.per_row_and_lane().widened_to(words).sorted();
    loaded.push_back(load(Plane::Main, format.scales()->offset_bytes,
                          {{shape.row, words}, b.getI32Type(), shared_out}, words));
  }
  return loaded;
}

Expr scale_word(Expr scales, int index) {
  const TileType type = scales.type();
  const Layout each_lane_has_all = type.layout.per_row().widened_to(type.shape.column).sorted();
  return column_of(convert(scales, type.element, each_lane_has_all), index);
}

Expr whole_rows(const RowFormat& format, const std::vector<Expr>& loaded, mlir::Type type,
                const Chip& chip) {
  const Expr codes = loaded[0];
  if (codes.type().element == type) return join(loaded);
  Builder& b = codes.builder();
  const Layout layout = codes.type().layout;
  const int exponent = chip.widening_exponent(chip.target, format.front().type);
  const auto widened = [&](Expr group, Expr scale) {
    const Expr halves = convert(group, b.getF16Type(), layout, exponent);
    return convert(convert(halves, b.getF32Type()) * (scale * std::ldexp(1.0, -exponent)), type,
                   layout);
  };
  if (!format.scales())
    return type.isF16() && exponent == 0 ? convert(codes, type, layout) : widened(codes, b.f32(1));

  const formats::BlockScales& scales = *format.scales();
  llvm::SmallVector<Expr> groups;
  for (int index = 0; index < format.scale_count(); ++index) {
    const Expr group = slice(codes, index * scales.group_columns, scales.group_columns);
    const int bit = index * scales.stride_bits;
    const Expr word = scale_word(loaded.back(), bit / 32);
    if (scales.type == formats::ScaleType::Float32) {
      groups.push_back(widened(group, bitcast(word)));
      continue;
    }
    const Expr scale = scale_of_exponent(word >> bit % 32 & 0xFF);
    groups.push_back(type.isBF16() ? unpack(group, scale) : widened(group, scale));
  }
  if (format.is_split()) {
    const Expr rest = loaded[1];
    groups.push_back(
        rest.type().element == type ? rest : convert(convert(rest, b.getF32Type()), type, layout));
  }
  return join(groups);
}

}  // namespace attngen::codegen
