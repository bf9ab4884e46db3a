#include "codegen/algorithm/row_parts.h"

#include <cmath>

namespace attngen::codegen {

std::vector<Expr> load_parts(Builder& b, const RowFormat& format, Coord shape, const Layout& layout,
                             PartLoader load) {
  std::vector<Expr> parts;
  for (const RowPart& part : format.all_parts()) {
    const int columns = format.part_count == 1 ? shape.column : part.columns;
    parts.push_back(load(part.in_rope_tensor, part.offset_bytes,
                         {{shape.row, columns}, b.type(part.type), layout}, part.columns));
  }
  if (is_packed(format.format)) {
    const Layout each_lane_has_all = layout.per_row().widened_to(kScaleWords).sorted();
    parts.push_back(load(false, format.scales_offset_bytes(),
                         {{shape.row, kScaleWords}, b.getI32Type(), each_lane_has_all},
                         kScaleWords));
  }
  return parts;
}

Expr whole_rows(const RowFormat& format, const std::vector<Expr>& parts, mlir::Type type,
                const Chip& chip) {
  if (!is_packed(format.format)) return join(parts);
  const Expr codes = parts[0];
  Builder& b = codes.builder();
  const Layout layout = codes.type().layout;
  const int exponent = chip.widening_exponent(chip.target, DType::E4M3);
  llvm::SmallVector<Expr> groups;
  for (int group = 0; group * format.group_columns < codes.type().shape.column; ++group) {
    const Expr scale =
        format.format == KvFormat::Dsv32
            ? bitcast(column_of(parts[2], group))
            : scale_of_exponent(column_of(parts[2], group / 2) / (1 << 16 * (group % 2)) & 0xFF);
    const Expr halves = convert(slice(codes, group * format.group_columns, format.group_columns),
                                b.getF16Type(), layout, exponent);
    groups.push_back(convert(convert(halves, b.getF32Type()) * (scale * std::ldexp(1.0, -exponent)),
                             type, layout));
  }
  groups.push_back(type.isBF16() ? parts[1]
                                 : convert(convert(parts[1], b.getF32Type()), type, layout));
  return join(groups);
}

}  // namespace attngen::codegen
