// Q K^T over the codes of packed rows, by an instruction that applies their scales.
#pragma once

#include "codegen/algorithm/kernel.h"

namespace attngen::codegen {

class ScaledBlocks {
 public:
  /// Loads the queries.
  ScaledBlocks(const Kernel& kernel, const QueryTile& tile);

  /// Shares this warp's keys as they are stored. The second product needs them unpacked as well.
  void publish(const std::vector<Expr>& fetched) const;

  /// Of the leading `columns()`, which have scales.
  Expr add_products(Expr sums) const;
  int columns() const { return format_.front().columns; }

 private:
  /// One instruction's scales, from the word of each row that holds them.
  Expr scales_of(Expr word, int step) const;

  const Kernel& kernel_;
  const layout::MatrixInstruction& matrix_;
  RowFormat format_;
  Expr queries_;
  std::vector<Expr> query_scales_;
};

}  // namespace attngen::codegen
