#include "codegen/format/encode.h"

#include "codegen/format/decode.h"

namespace attngen::codegen {
namespace {

using formats::BlockScales;
using formats::ScaleType;

constexpr int kFractionBits = 23;
constexpr int kExponentOne = 1 << kFractionBits;

/// The biased exponent of the least power of two that is enough for groups of this size.
Expr exponent_for(Expr largest, const RowFormat& format) {
  const Expr least = divide_exactly(largest, fp8_format(format.front().type).largest);
  const Expr exponent = divide_up(bitcast(max(least, format.scales()->least)), kExponentOne);
  return format.scales()->is_one_for_zeros ? select(largest > 0, exponent, 127) : exponent;
}

PackedRows pack_with_field(const RowFormat& format, Expr rows) {
  Builder& b = rows.builder();
  const BlockScales& scales = *format.scales();
  const int words = scales.field_bytes / 4;
  const int lanes = rows.type().layout.lanes_per_row();
  const TileType field_type{
      {rows.type().shape.row, words},
      b.getI32Type(),
      Layout::row_major(words / lanes, lanes, 1 << rows.type().layout.lanes.size())};
  const int spread =
      scales.type == ScaleType::Float32 ? kExponentOne : 0x01010101 >> (32 - scales.stride_bits);

  Expr field = b.fill(field_type, 0);
  llvm::SmallVector<Expr> groups;
  for (int index = 0; index < format.scale_count(); ++index) {
    const Expr values =
        convert(slice(rows, index * scales.group_columns, scales.group_columns), b.getF32Type());
    const Expr exponent = exponent_for(largest_finite(values), format);
    groups.push_back(values * scale_of_exponent(254 - exponent));
    const int bit = index * scales.stride_bits;
    const Expr word = exponent * (spread << bit % 32);
    field = field | select(equal(b.column_numbers(field_type), bit / 32), word, 0);
  }
  return {join(groups), field};
}

/// Codes of so many bits each, the first lowest.
Expr words_of(Expr codes, int bits) {
  const int count = 32 / bits;
  const Expr place = codes.builder().column_numbers(codes.type()) % count * bits;
  return group_sum(codes << place, count);
}

}  // namespace

Rounded round_magnitude(Expr values, const Fp8Format& format) {
  const int dropped_bits = kFractionBits - format.fraction_bits;
  const int least_normal = (128 - format.bias) << kFractionBits;
  const Expr size = min(abs(values), format.largest);
  // Adding a float whose last bit is worth one step rounds to a whole number of steps.
  const Expr binade = max(bitcast(size) & 0xFF << kFractionBits, least_normal);
  const Expr rounder = binade + (dropped_bits << kFractionBits);
  const Expr sum = size + bitcast(rounder);
  return {(bitcast(sum) - rounder) + (binade - least_normal) / (1 << dropped_bits),
          sum - bitcast(rounder)};
}

PackedRows pack_rows(const RowFormat& format, Expr rows, Expr tensor_scale) {
  const BlockScales& scales = *format.scales();
  if (scales.plane == Plane::Main) return pack_with_field(format, rows);
  Builder& b = rows.builder();
  const Expr values = convert(rows, b.getF32Type());
  const Expr largest = group_max(finite_magnitudes(values), scales.group_columns);
  PackedRows packed;
  if (scales.type == ScaleType::Exponent) {
    packed.scales = exponent_for(largest, format);
    packed.quotients = values * repeat(scale_of_exponent(254 - packed.scales), values.type());
  } else {
    Expr wanted = divide_exactly(largest, fp8_format(format.front().type).largest);
    if (tensor_scale) wanted = divide_exactly(wanted, abs(tensor_scale));
    const auto [code, value] = round_magnitude(max(wanted, scales.least), fp8_format(DType::E4M3));
    const Expr divisor = repeat(tensor_scale ? value * tensor_scale : value, values.type());
    packed = {select(equal(divisor, 0), 0, divide_exactly(values, divisor)), code};
  }
  if (format.has_nibbles()) {
    // No code is NaN, but a scale can be.
    const Expr nans = group_max(select(equal(values, values), 0, 1), scales.group_columns);
    packed.scales =
        select(nans > 0, scales.type == ScaleType::Exponent ? 0xFF : 0x7F, packed.scales);
  }
  packed.scales = select(b.column_numbers(largest.type()) < format.scale_count(), packed.scales, 0);
  return packed;
}

Expr nibble_words(Expr quotients) {
  const Expr size = round_magnitude(quotients, fp8_format(DType::NVFP4)).code;
  return words_of(select(equal(quotients, quotients), size, 0) | select(quotients < 0, 8, 0), 4);
}

Expr integer_words(Expr quotients) {
  const Expr pushed = select(quotients < 0, quotients - 0.5, quotients + 0.5);
  const Expr whole = to_integer(min(max(pushed, -128), 127));
  return words_of(select(equal(quotients, quotients), whole & 0xFF, 0), 8);
}

}  // namespace attngen::codegen
