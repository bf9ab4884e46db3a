#include "codegen/format/decode.h"

#include <cmath>
#include <map>

namespace attngen::codegen {
namespace {

using tile::kNibblesPerWord;

/// The codes that were loaded, with an element for each.
TileType code_type(const RowFormat& format, Expr codes) {
  TileType type = codes.type();
  if (!format.has_nibbles()) return type;
  return {{type.shape.row, type.shape.column * kNibblesPerWord},
          {},
          type.layout.ungrouped(kNibblesPerWord)};
}

/// Of some codes: the scales from their own plane, each in the low byte of an element.
Expr scale_bytes(const RowFormat& format, llvm::ArrayRef<Expr> loaded, Coord first, Coord shape) {
  const int group = format.scales()->group_columns;
  const TileType each = code_type(format, loaded.front()).grouped(group);
  const Expr units = loaded.back();
  const int unit_bytes = each.shape.column / units.type().shape.column;
  const Expr all = repeat(units, each) >> units.builder().column_numbers(each) % unit_bytes * 8;
  return slice(all, {first.row, first.column / group}, {shape.row, shape.column / group});
}

}  // namespace

ScaleUnits::ScaleUnits(const RowFormat& format, const TileType& rows, int most_bytes)
    : type(rows.grouped(format.scales()->group_columns)) {
  const TileType each = type;
  const auto loads = [](const TileType& tile) {
    return tile.layout.register_positions(tile.shape).size();
  };
  for (int size = 2; size <= most_bytes && each.shape.column % size == 0; size *= 2) {
    if (loads(each.grouped(size)) == loads(type)) continue;
    bytes = size;
    type = each.grouped(size);
  }
}

// Each word holds one scale of four tokens, and their rows hold those words in turn.
Expr swizzled_offset(const RowFormat& format, Expr slot, Expr byte, Expr row_stride) {
  const int words = format.scale_count() / 4;
  const Expr own = slot % 4;
  return (wide(byte / words) - wide(own)) * row_stride + wide(byte % words * 4 + own);
}

Expr unpack_part(const RowFormat& format, llvm::ArrayRef<Expr> loaded, Coord first,
                 const TileType& part, int exponent) {
  const Expr words = slice(loaded.front(), {first.row, first.column / kNibblesPerWord},
                           part.grouped(kNibblesPerWord).shape);
  const bool are_powers = format.scales()->type == formats::ScaleType::Exponent;
  const int unit =
      code_type(format, loaded.front()).shape.column / loaded.back().type().shape.column;
  if (part.layout.run_length() % unit != 0 || part.shape.column % unit != 0) {
    return unpack_nibbles(words, scale_bytes(format, loaded, first, part.shape), are_powers, 1,
                          part, exponent);
  }
  const Expr units =
      slice(loaded.back(), {first.row, first.column / unit}, part.grouped(unit).shape);
  return unpack_nibbles(words, units, are_powers, unit / format.scales()->group_columns, part,
                        exponent);
}

std::vector<Expr> load_segments(Builder& b, const RowFormat& format, Coord shape,
                                const Layout& layout, SegmentLoader load) {
  std::vector<Expr> loaded;
  for (const Segment& segment : format.segments()) {
    const int columns = !format.is_split() || segment.scales ? shape.column : segment.columns;
    if (columns < layout.atom().column) continue;
    const TileType type{{shape.row, columns}, b.type(segment.type), layout};
    loaded.push_back(is_4_bit(segment.type)
                         ? load(segment.plane, segment.offset_bytes,
                                type.with(b.getI32Type()).grouped(kNibblesPerWord),
                                segment.columns / kNibblesPerWord)
                         : load(segment.plane, segment.offset_bytes, type, segment.columns));
  }
  if (format.has_scales_in(Plane::Main)) {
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
                  const Chip& chip, llvm::function_ref<void(int first_column, Expr columns)> take,
                  int nibble_exponent) {
  const Expr codes = loaded[0];
  if (codes.type().element == type) return take(0, join(loaded));
  Builder& b = codes.builder();
  const Layout layout = code_type(format, codes).layout;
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
    const Coord first{0, index * columns};
    const Coord shape{codes.type().shape.row, columns};
    if (format.has_nibbles()) {
      take(first.column,
           unpack_part(format, loaded, first, {shape, type, layout}, nibble_exponent));
      continue;
    }
    const Expr run = slice(codes, first, shape);
    if (!scales) {
      take(index * columns, widened(run, b.f32(1)));
      continue;
    }
    const int bit = index * columns / scales->group_columns * scales->stride_bits;
    const Expr word = scales->plane == Plane::Scales
                          ? scale_bytes(format, loaded, first, shape)
                          : scale_word(loaded.back(), bit / 32) >> bit % 32;
    const bool is_exponent = scales->type == formats::ScaleType::Exponent;
    const Expr scale = is_exponent ? scale_of_exponent(word & 0xFF) : bitcast(word);
    take(index * columns, is_exponent && type.isBF16() ? unpack(run, scale)
                                                       : widened(run, repeat(scale, run.type())));
  }
}

Expr whole_rows(const RowFormat& format, const std::vector<Expr>& loaded, mlir::Type type,
                const Chip& chip) {
  std::map<int, Expr> runs;
  for_each_run(format, loaded, type, chip, [&](int column, Expr run) { runs[column] = run; });
  return join(llvm::to_vector(llvm::make_second_range(runs)));
}

}  // namespace attngen::codegen
