// How the two matrix products of attention map onto one matrix instruction.
#pragma once

#include "codegen/plan/chip.h"
#include "codegen/plan/problem.h"

namespace attngen::codegen {

/// The layouts of the two products' tiles. Rows are queries, except in K and V, where they are
/// keys.
struct ProductLayouts {
  layout::Layout query, key, scores, weights, value, output;
  layout::Layout stored_query, stored_key, stored_value;  ///< As read from memory, before widening.
};

struct Products {
  /// `from_shared`: the operands are read from shared memory, which may transpose them.
  Products(const Problem& problem, const Chip& chip, const layout::MatrixInstruction& matrix,
           int warp_rows, bool from_shared, bool in_fp8);
  Products() = default;

  bool in_fp8() const { return is_fp8(cache_type); }

  /// As the matrix units take them. Unless all are FP8 they are one type, and f16 holds every FP8.
  DType query_type{}, cache_type{}, weight_type{};
  /// Computes K Q^T: for its smaller padding, or because the sums then are the next operand.
  bool swapped = false;
  int depth = 0;  ///< head_dim, padded for the instruction.
  int width = 0;  ///< v_head_dim, likewise.
  ProductLayouts layouts;
};

/// The query rows and the keys that a warp's share must be a multiple of.
inline int least_rows(const layout::MatrixInstruction& matrix) { return matrix.b.atom().row; }
inline int least_keys(const layout::MatrixInstruction& matrix) {
  return std::max(matrix.a.atom().row, matrix.a.atom().column);
}

}  // namespace attngen::codegen
