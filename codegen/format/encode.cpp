#include "codegen/format/encode.h"

#include "codegen/format/decode.h"

namespace attngen::codegen {

PackedRows pack_rows(const RowFormat& format, Expr rows) {
  constexpr float kLeastScale = 1e-4F;
  constexpr int kExponentOne = 1 << 23;
  Builder& b = rows.builder();
  const formats::BlockScales& scales = *format.scales();
  const int words = scales.field_bytes / 4;
  const int lanes = rows.type().layout.lanes_per_row();
  const TileType field_type{
      {rows.type().shape.row, words},
      b.getI32Type(),
      Layout::row_major(words / lanes, lanes, 1 << rows.type().layout.lanes.size())};
  const int spread = scales.type == formats::ScaleType::Float32
                         ? kExponentOne
                         : 0x01010101 >> (32 - scales.stride_bits);
  const float largest = fp8_format(format.front().type).largest;

  Expr field = b.fill(field_type, 0);
  llvm::SmallVector<Expr> groups;
  for (int index = 0; index < format.scale_count(); ++index) {
    const Expr values =
        convert(slice(rows, index * scales.group_columns, scales.group_columns), b.getF32Type());
    const Expr least = max(divide_exactly(largest_finite(values), largest), kLeastScale);
    const Expr exponent = divide_up(bitcast(least), kExponentOne);
    groups.push_back(values * scale_of_exponent(254 - exponent));
    const int bit = index * scales.stride_bits;
    const Expr word = exponent * (spread << bit % 32);
    field = field | select(equal(b.column_numbers(field_type), bit / 32), word, 0);
  }
  return {join(groups), field};
}

}  // namespace attngen::codegen
