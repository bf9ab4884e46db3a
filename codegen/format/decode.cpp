#include "codegen/format/decode.h"

#include <cmath>
#include <map>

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

void for_each_run(const RowFormat& format, const std::vector<Expr>& loaded, mlir::Type type,
                  const Chip& chip, llvm::function_ref<void(int first_column, Expr columns)> take) {
  const Expr codes = loaded[0];
  if (codes.type().element == type) return take(0, join(loaded));
  Builder& b = codes.builder();
  const Layout layout = codes.type().layout;
  const int exponent = chip.widening_exponent(chip.target, format.front().type);
  const auto widened = [&](Expr run, Expr scale) {
    const Expr halves = convert(run, b.getF16Type(), layout, exponent);
    if (!format.scales() && type.isF16() && exponent == 0) return halves;
    // Rough rounding keeps only this NaN. An FMA, unlike a product, may widen its own operand.
    scale = select(equal(scale, scale), scale, std::numeric_limits<float>::quiet_NaN());
    return convert_roughly(
        fma(convert(halves, b.getF32Type()), scale * std::ldexp(1.0, -exponent), 0), type, layout);
  };
  if (format.is_split()) {
    const Expr rest = loaded[1];
    take(format.front().columns,
         rest.type().element == type ? rest : convert(convert(rest, b.getF32Type()), type, layout));
  }
  const auto& scales = format.scales();
  const int columns = kConvertedColumns;
  for (int index = 0; index * columns < format.front().columns; ++index) {
    const Expr run = slice(codes, index * columns, columns);
    if (!scales) {
      take(index * columns, widened(run, b.f32(1)));
      continue;
    }
    const int bit = index * columns / scales->group_columns * scales->stride_bits;
    const Expr word = scale_word(loaded.back(), bit / 32);
    const bool is_exponent = scales->type == formats::ScaleType::Exponent;
    const Expr scale = is_exponent ? scale_of_exponent(word >> bit % 32 & 0xFF) : bitcast(word);
    take(index * columns, is_exponent && type.isBF16() ? unpack(run, scale) : widened(run, scale));
  }
}

Expr whole_rows(const RowFormat& format, const std::vector<Expr>& loaded, mlir::Type type,
                const Chip& chip) {
  std::map<int, Expr> runs;
  for_each_run(format, loaded, type, chip, [&](int column, Expr run) { runs[column] = run; });
  return join(llvm::to_vector(llvm::make_second_range(runs)));
}

}  // namespace attngen::codegen
