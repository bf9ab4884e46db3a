#include "codegen/algorithm/rotary.h"

namespace attngen::codegen {

Rotation::Rotation(attn::AppendOp op, const AppendParameters<Expr, Expr, Expr>& args,
                   const TileType& rows, Expr token, Expr valid)
    : is_interleaved_(op.getInterleaved()) {
  Builder& b = token.builder();
  const int pairs = static_cast<int>(*op.getRopeDim()) / 2;
  const Expr position =
      b.load(args.positions.address + wide(token) * args.positions.head_stride, b.getI32Type());
  is_in_table_ = below(position, args.most_positions);
  const TileType type{{rows.shape.row, pairs},
                      op.getRopeType().value_or(b.getF32Type()),
                      rows.layout.grouped(is_interleaved_ ? 2 : 1)};
  const Expr row = args.cos_sin.address + wide(position) * args.cos_sin.row_stride;
  const auto load = [&](int column) {
    return b.fetch(row + column * type.element_bits() / 8, 0, valid & is_in_table_, pairs, type,
                   /*skipping=*/true);
  };
  cosines_ = load(0);
  sines_ = load(pairs);
}

Expr Rotation::apply(Expr rows) const {
  Builder& b = rows.builder();
  const TileType type = rows.type();
  const int pairs = cosines_.type().shape.column;
  const Expr given = convert(slice(rows, 0, 2 * pairs), b.getF32Type());
  const Expr is_first = equal(b.column_numbers(given.type()) % 2, 0);
  // Adding -0 changes nothing, and so costs nothing.
  const Expr x =
      is_interleaved_ ? group_sum(select(is_first, given, -0.0), 2) : slice(given, 0, pairs);
  const Expr y =
      is_interleaved_ ? group_sum(select(is_first, -0.0, given), 2) : slice(given, pairs, pairs);

  const Expr cosines = select(is_in_table_, convert(cosines_, b.getF32Type()),
                              std::numeric_limits<float>::quiet_NaN());
  const Expr sines = convert(sines_, b.getF32Type());
  const Expr first = fma(x, cosines, -(y * sines));
  const Expr second = fma(y, cosines, x * sines);
  const Expr turned = convert(
      is_interleaved_ ? select(is_first, repeat(first, given.type()), repeat(second, given.type()))
                      : join({first, second}),
      type.element, type.layout);
  const int rest = type.shape.column - 2 * pairs;
  return rest > 0 ? join({turned, slice(rows, 2 * pairs, rest)}) : turned;
}

}  // namespace attngen::codegen
