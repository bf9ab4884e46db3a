// For chips that cannot transpose as they read: V is transposed once, on its way into shared
// memory.
#pragma once

#include "codegen/builder/builder.h"

namespace attngen::codegen {

/// A row of the buffer holds eight keys, column after column. The columns are in the order that
/// puts those of neighbouring lanes side by side.
class TurnedValues {
 public:
  TurnedValues(Builder& b, const Tiling& tiling);

  /// `rows` are in Tiling::turning_layout(). Bytes are widened, and keep 2 to this exponent.
  void store(Expr rows, Expr first_key, int exponent) const;
  /// One matrix instruction's keys, in a warp's columns.
  Expr load(int first_key, Expr first_column) const;

 private:
  Builder& b_;
  const Tiling& tiling_;
  mlir::Type element_;
  SharedRegion region_;
};

}  // namespace attngen::codegen
