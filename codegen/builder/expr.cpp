#include "codegen/builder/expr.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

#include "codegen/builder/builder.h"

namespace attngen::codegen {
namespace {

using namespace mlir;

bool is_float(Expr a) { return isa<FloatType>(a.type().element); }

template <class IntOp, class FloatOp = IntOp>
Expr binary(Expr a, Expr b) {
  Expr both[] = {a, b};
  unify(both, a ? a : b);
  Builder& builder = both[0].builder();
  return is_float(both[0]) ? builder.make<FloatOp>(both[0].value(), both[1].value())
                           : builder.make<IntOp>(both[0].value(), both[1].value());
}

Expr compare(Expr a, Expr b, arith::CmpIPredicate for_ints, arith::CmpFPredicate for_floats) {
  Expr both[] = {a, b};
  unify(both, a ? a : b);
  Builder& builder = both[0].builder();
  return is_float(both[0])
             ? builder.make<arith::CmpFOp>(for_floats, both[0].value(), both[1].value())
             : builder.make<arith::CmpIOp>(for_ints, both[0].value(), both[1].value());
}

template <class Op>
Expr cast_to(Expr a, Type element) {
  return a.builder().make<Op>(a.type().with(element).get(), a.value());
}

Expr reduce(Expr a, tile::Combine combine, const TileType& result, int group = 0) {
  if (result.get() == a.value().getType()) return a;
  return a.builder().make<tile::ReduceOp>(
      result.get(), a.value(), combine,
      group > 0 ? a.builder().getI32IntegerAttr(group) : IntegerAttr());
}

Expr mma(Expr a, Expr b, Expr sum, bool transposed) {
  return a.builder().make<tile::MmaOp>(sum.value().getType(), a.value(), b.value(), sum.value(),
                                       transposed);
}

}  // namespace

bool Expr::is_zero() const { return value_ ? matchPattern(value_, m_Zero()) : number_ == 0; }

void unify(llvm::MutableArrayRef<Expr> operands, Expr like) {
  Builder& builder = like.builder();
  TileType rows;
  TileType columns;
  for (Expr operand : operands) {
    if (!operand) continue;
    if (operand.type().shape.row > 1) rows = operand.type();
    if (operand.type().shape.column > 1) columns = operand.type();
  }
  TileType common = columns.is_scalar() ? rows : columns;
  if (common.shape.row < rows.shape.row) {
    common = {{rows.shape.row, columns.shape.column},
              {},
              Layout::outer(rows.layout.per_row(), columns.layout)};
  }
  for (Expr& operand : operands) {
    operand = builder.fill(common.with((operand ? operand : like).type().element), operand);
  }
}

Expr operator+(Expr a, Expr b) { return binary<arith::AddIOp, arith::AddFOp>(a, b); }
Expr operator-(Expr a, Expr b) { return binary<arith::SubIOp, arith::SubFOp>(a, b); }
Expr operator*(Expr a, Expr b) { return binary<arith::MulIOp, arith::MulFOp>(a, b); }
Expr operator/(Expr a, Expr b) {
  const Expr quotient = binary<arith::DivUIOp, arith::DivFOp>(a, b);
  // An exact division is a subroutine, and most quotients are rounded to 16 bits anyway.
  auto divide = quotient.value().getDefiningOp<arith::DivFOp>();
  if (divide && divide->use_empty()) divide.setFastmath(arith::FastMathFlags::afn);
  return quotient;
}
Expr divide_exactly(Expr a, Expr b) { return binary<arith::DivFOp>(a, b); }
Expr operator%(Expr a, Expr b) { return binary<arith::RemUIOp>(a, b); }
Expr operator&(Expr a, Expr b) { return binary<arith::AndIOp>(a, b); }
Expr operator|(Expr a, Expr b) { return binary<arith::OrIOp>(a, b); }
Expr operator^(Expr a, Expr b) { return binary<arith::XOrIOp>(a, b); }
Expr operator<<(Expr a, Expr b) { return binary<arith::ShLIOp>(a, b); }
Expr operator>>(Expr a, Expr b) { return binary<arith::ShRUIOp>(a, b); }
Expr min(Expr a, Expr b) { return binary<arith::MinSIOp, arith::MinNumFOp>(a, b); }
Expr max(Expr a, Expr b) { return binary<arith::MaxSIOp, arith::MaxNumFOp>(a, b); }
Expr divide_up(Expr a, Expr b) { return (a + (b ? b - 1 : Expr(b.number() - 1))) / b; }
Expr floor_divide(Expr a, int divisor) { return binary<arith::FloorDivSIOp>(a, divisor); }

Expr operator<(Expr a, Expr b) {
  return compare(a, b, arith::CmpIPredicate::slt, arith::CmpFPredicate::OLT);
}
Expr operator<=(Expr a, Expr b) {
  return compare(a, b, arith::CmpIPredicate::sle, arith::CmpFPredicate::OLE);
}
Expr operator>(Expr a, Expr b) { return b < a; }
Expr operator>=(Expr a, Expr b) { return b <= a; }
Expr equal(Expr a, Expr b) {
  return compare(a, b, arith::CmpIPredicate::eq, arith::CmpFPredicate::OEQ);
}
Expr below(Expr a, Expr b) { return compare(a, b, arith::CmpIPredicate::ult, {}); }

Expr operator-(Expr a) { return is_float(a) ? a.builder().make<arith::NegFOp>(a.value()) : 0 - a; }
Expr operator~(Expr condition) { return condition ^ 1; }

Expr select(Expr condition, Expr if_true, Expr if_false) {
  Builder& builder = condition.builder();
  Expr all[] = {condition, if_true, if_false};
  unify(all, if_true ? if_true : if_false ? if_false : builder.i32(0));
  return builder.make<arith::SelectOp>(all[0].value(), all[1].value(), all[2].value());
}

Expr fma(Expr a, Expr b, Expr c) {
  Expr all[] = {a, b, c};
  unify(all, a);
  return a.builder().make<math::FmaOp>(all[0].value(), all[1].value(), all[2].value());
}
Expr abs(Expr a) { return a.builder().make<math::AbsFOp>(a.value()); }
Expr exp2(Expr a) { return a.builder().make<math::Exp2Op>(a.value()); }
Expr log2(Expr a) { return a.builder().make<math::Log2Op>(a.value()); }

Expr wide(Expr a) { return cast_to<arith::ExtUIOp>(a, a.builder().getI64Type()); }
Expr narrow(Expr a) { return cast_to<arith::TruncIOp>(a, a.builder().getI32Type()); }
Expr uniform(Expr a) {
  if (!a.type().is_scalar() || matchPattern(a.value(), m_Constant())) return a;
  return cast_to<tile::UniformOp>(a, a.type().element);
}
Expr to_integer(Expr a) { return cast_to<arith::FPToSIOp>(a, a.builder().getI32Type()); }
Expr bitcast(Expr a) {
  Builder& builder = a.builder();
  return cast_to<arith::BitcastOp>(a,
                                   is_float(a) ? Type(builder.getI32Type()) : builder.getF32Type());
}

Expr convert(Expr a, Type element) {
  const Layout layout = a.type().layout.sorted();
  if (element.isF32()) return convert(a, element, layout);
  // Pack the two elements that lie closest together.
  const Coord nearest = *llvm::min_element(
      layout.registers, [](Coord x, Coord y) { return x.row + x.column < y.row + y.column; });
  return convert(a, element, layout.packing({nearest}));
}

Expr convert(Expr a, Type element, const Layout& layout, int exponent) {
  Builder& builder = a.builder();
  const Type result = TileType{a.type().shape, element, layout}.get();
  if (result == a.value().getType()) return a;
  if (a.type().layout.lanes == layout.lanes && a.type().element != element) {
    return builder.make<tile::ConvertOp>(result, a.value(), exponent);
  }
  if (a.type().element != element) a = convert(a, element);
  return builder.make<tile::ExchangeOp>(result, a.value());
}

Expr convert_roughly(Expr a, Type element, const Layout& layout) {
  const Expr result = convert(a, element, layout);
  auto exchange = result.value().getDefiningOp<tile::ExchangeOp>();
  const Value converted = exchange ? exchange.getSource() : result.value();
  if (auto op = converted.getDefiningOp<tile::ConvertOp>(); op && converted != a.value())
    op.setRoughly(true);
  return result;
}

Expr unpack(Expr codes, Expr scales) {
  Builder& builder = codes.builder();
  return builder.make<tile::UnpackOp>(codes.type().with(builder.getBF16Type()).get(), codes.value(),
                                      scales.value());
}

Expr unpack_nibbles(Expr words, Expr scales, bool are_powers, int packed, const TileType& result,
                    int exponent) {
  return words.builder().make<tile::UnpackNibblesOp>(result.get(), words.value(), scales.value(),
                                                     are_powers, packed, exponent);
}

Expr repeat(Expr a, const TileType& type) {
  if (a.type().shape == type.shape) return a;
  const TileType result{type.shape, a.type().element, type.layout.sorted()};
  return a.builder().make<tile::RepeatOp>(result.get(), a.value());
}

Expr slice(Expr a, int column, int columns) {
  return slice(a, {0, column}, {a.type().shape.row, columns});
}

Expr slice(Expr a, Coord first, Coord shape) {
  TileType type = a.type();
  if (shape == type.shape) return a;
  type.shape = shape;
  return a.builder().make<tile::SliceOp>(type.get(), a.value(), first.column, first.row);
}

Expr column_of(Expr a, int column) {
  return a.builder().make<tile::SliceOp>(a.type().per_row().get(), a.value(), column, 0);
}

Expr join(ArrayRef<Expr> tiles) {
  if (tiles.size() == 1) return tiles.front();
  TileType type = tiles.front().type();
  for (const Expr& tile : tiles.drop_front()) type.shape.column += tile.type().shape.column;
  return tiles.front().builder().make<tile::JoinOp>(
      type.get(), llvm::map_to_vector(tiles, [](Expr tile) { return tile.value(); }));
}

Expr row_sum(Expr a) { return reduce(a, tile::Combine::Sum, a.type().per_row()); }
Expr row_max(Expr a) { return reduce(a, tile::Combine::Max, a.type().per_row()); }
Expr lane_sum(Expr a) { return reduce(a, tile::Combine::Sum, a.type().per_row_and_lane()); }
Expr lane_max(Expr a) { return reduce(a, tile::Combine::Max, a.type().per_row_and_lane()); }
Expr group_sum(Expr a, int columns) {
  return reduce(a, tile::Combine::Sum, a.type().grouped(columns), columns);
}
Expr group_max(Expr a, int columns) {
  return reduce(a, tile::Combine::Max, a.type().grouped(columns), columns);
}
Expr column_sum(Expr a) { return reduce(a, tile::Combine::Sum, a.type().per_column()); }
Expr total(Expr a) { return reduce(a, tile::Combine::Sum, {.element = a.type().element}); }
Expr maximum(Expr a) { return reduce(a, tile::Combine::Max, {.element = a.type().element}); }
Expr prefix_sums(Expr a) { return a.builder().make<tile::ScanOp>(a.value().getType(), a.value()); }
Expr any(Expr a) { return a.builder().make<tile::AnyOp>(a.builder().getI1Type(), a.value()); }

Expr product(Expr a, Expr b, Expr sum) { return mma(a, b, sum, false); }
Expr product_transposed(Expr a, Expr b, Expr sum) { return mma(a, b, sum, true); }

}  // namespace attngen::codegen
