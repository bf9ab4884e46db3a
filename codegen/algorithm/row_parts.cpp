#include "codegen/algorithm/row_parts.h"

#include <cmath>

namespace attngen::codegen {

std::vector<Expr> load_parts(Builder& b, const RowFormat& format, Coord shape, const Layout& layout,
                             PartLoader load) {
  std::vector<Expr> parts;
  for (const RowPart& part : format.all_parts()) {
    const bool pads = format.part_count == 1 || (is_packed(format.format) && is_fp8(part.type));
    const int columns = pads ? shape.column : part.columns;
    if (columns < layout.atom().column) continue;
    parts.push_back(load(part.in_rope_tensor, part.offset_bytes,
                         {{shape.row, columns}, b.type(part.type), layout}, part.columns));
  }
  if (is_packed(format.format)) {
    const Layout shared_out = layout.per_row_and_lane().widened_to(kScaleWords).sorted();
    parts.push_back(load(false, format.scales_offset_bytes(),
                         {{shape.row, kScaleWords}, b.getI32Type(), shared_out}, kScaleWords));
  }
  return parts;
}

Expr scale_word(Expr scales, int index) {
  const Layout each_lane_has_all = scales.type().layout.per_row().widened_to(kScaleWords).sorted();
  return column_of(convert(scales, scales.type().element, each_lane_has_all), index);
}

Expr whole_rows(const RowFormat& format, const std::vector<Expr>& parts, mlir::Type type,
                const Chip& chip) {
  const Expr codes = parts[0];
  if (codes.type().element == type) return join(parts);
  Builder& b = codes.builder();
  const Layout layout = codes.type().layout;
  const int exponent = chip.widening_exponent(chip.target, format.parts[0].type);
  const auto widened = [&](Expr group, Expr scale) {
    const Expr halves = convert(group, b.getF16Type(), layout, exponent);
    return convert(convert(halves, b.getF32Type()) * (scale * std::ldexp(1.0, -exponent)), type,
                   layout);
  };
  if (!is_packed(format.format)) return widened(codes, b.f32(1));

  llvm::SmallVector<Expr> groups;
  for (int index = 0; index * format.group_columns < format.parts[0].columns; ++index) {
    const Expr group = slice(codes, index * format.group_columns, format.group_columns);
    if (format.format == KvFormat::Dsv32) {
      groups.push_back(widened(group, bitcast(scale_word(parts[2], index))));
      continue;
    }
    const Expr scale =
        scale_of_exponent(scale_word(parts[2], index / 2) >> 16 * (index % 2) & 0xFF);
    groups.push_back(type.isBF16() ? unpack(group, scale) : widened(group, scale));
  }
  groups.push_back(type.isBF16() ? parts[1]
                                 : convert(convert(parts[1], b.getF32Type()), type, layout));
  return join(groups);
}

}  // namespace attngen::codegen
