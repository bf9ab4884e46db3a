// Rotary position embedding, of rows that a warp holds.
#pragma once

#include "codegen/algorithm/kernel.h"

namespace attngen::codegen {

class Rotation {
 public:
  /// Starts loading the cosines and sines of the `valid` rows' tokens.
  Rotation(attn::AppendOp op, const AppendParameters<Expr, Expr, Expr>& args, const TileType& rows,
           Expr token, Expr valid);

  /// The rows with their leading columns rotated, and rounded to their own type again.
  Expr apply(Expr rows) const;

 private:
  bool is_interleaved_;
  Expr cosines_, sines_;
  Expr is_in_table_;
};

}  // namespace attngen::codegen
