// Arithmetic on tiles, written as C++ expressions. Each operator appends operations to the IR.
// Operands broadcast: a number to any type, a scalar to any tile, and a row and a column to both.
#pragma once

#include <type_traits>

#include "mlir/IR/Builders.h"

#include "dialect/tile/tile.h"

namespace attngen::codegen {

using layout::Coord;
using layout::Layout;
using tile::TileType;

class Builder;

/// A scalar or a tile in the IR, or a number that takes its type from the other operand.
class Expr {
 public:
  Expr() = default;
  Expr(Builder& builder, mlir::Value value) : builder_(&builder), value_(value) {}
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Expr(Number number) : number_(static_cast<double>(number)) {}

  /// Whether this is in the IR.
  explicit operator bool() const { return builder_ != nullptr; }

  Builder& builder() const { return *builder_; }
  mlir::Value value() const { return value_; }
  bool is_zero() const;
  double number() const { return number_; }
  TileType type() const { return TileType::of(value_.getType()); }

 private:
  Builder* builder_ = nullptr;
  mlir::Value value_;
  double number_ = 0;
};

Expr operator+(Expr a, Expr b);
Expr operator-(Expr a, Expr b);
Expr operator*(Expr a, Expr b);
/// Integers must not be negative, and floats divide approximately.
Expr operator/(Expr a, Expr b);
Expr operator%(Expr a, Expr b);
Expr operator&(Expr a, Expr b);
Expr operator|(Expr a, Expr b);
Expr operator^(Expr a, Expr b);
/// Zeros shift in.
Expr operator<<(Expr a, Expr b);
Expr operator>>(Expr a, Expr b);
Expr operator<(Expr a, Expr b);
Expr operator<=(Expr a, Expr b);
Expr operator>(Expr a, Expr b);
Expr operator>=(Expr a, Expr b);
Expr operator-(Expr a);
Expr operator~(Expr condition);
Expr equal(Expr a, Expr b);
Expr min(Expr a, Expr b);
Expr max(Expr a, Expr b);
Expr divide_up(Expr a, Expr b);
/// Of floats, correctly rounded.
Expr divide_exactly(Expr a, Expr b);
Expr floor_divide(Expr a, int divisor);
/// 0 <= a < b, in one comparison.
Expr below(Expr a, Expr b);
Expr select(Expr condition, Expr if_true, Expr if_false);

Expr fma(Expr a, Expr b, Expr c);
Expr abs(Expr a);
Expr exp2(Expr a);
Expr log2(Expr a);

/// Between an i32 that is not negative and an i64.
Expr wide(Expr a);
Expr narrow(Expr a);
/// The same i32 scalar. Compilers lose track of what lanes share through loads and divisions.
Expr uniform(Expr a);
/// An f32 that is in range as an i32, rounded towards zero.
Expr to_integer(Expr a);
/// Between an f32 and its bits.
Expr bitcast(Expr a);

/// Another float type, in the same lanes or in the given layout.
Expr convert(Expr a, mlir::Type element);
Expr convert(Expr a, mlir::Type element, const Layout& layout, int exponent = 0);
/// To fewer bits, for values that are in range, and whose ties and NaNs do not matter.
Expr convert_roughly(Expr a, mlir::Type element, const Layout& layout);
/// e4m3 times a power of two for each group of columns, as bf16.
Expr unpack(Expr codes, Expr scales);
/// See tile.unpack_nibbles.
Expr unpack_nibbles(Expr words, Expr scales, bool are_powers, int packed, const TileType& result,
                    int exponent);
/// Each element for a group of the columns of a tile like `type`.
Expr repeat(Expr a, const TileType& type);
Expr slice(Expr a, int column, int columns);
Expr slice(Expr a, Coord first, Coord shape);
/// Of a tile whose rows each lane holds whole.
Expr column_of(Expr a, int column);
Expr join(llvm::ArrayRef<Expr> tiles);

/// One value per row; or one per row and lane, which needs no traffic among lanes.
Expr row_sum(Expr a);
Expr row_max(Expr a);
Expr lane_sum(Expr a);
Expr lane_max(Expr a);
/// One value for each group of so many columns.
Expr group_sum(Expr a, int columns);
Expr group_max(Expr a, int columns);
Expr column_sum(Expr a);
/// Of a whole tile.
Expr total(Expr a);
Expr maximum(Expr a);
Expr prefix_sums(Expr a);
Expr any(Expr a);

/// sum + a b, and sum + a b^T.
Expr product(Expr a, Expr b, Expr sum);
Expr product_transposed(Expr a, Expr b, Expr sum);

/// Gives the operands one shape and layout. Numbers take `like`'s element type.
void unify(llvm::MutableArrayRef<Expr> operands, Expr like);

}  // namespace attngen::codegen
