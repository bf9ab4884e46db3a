// How the two matrix products of attention map onto one matrix instruction.
#pragma once

#include "codegen/plan/chip.h"
#include "codegen/plan/problem.h"

namespace attngen::codegen {

/// Keys that are converted as they load go in runs of so many columns.
inline constexpr int kConvertedColumns = 64;

/// What queries and keys are once they are loaded, and until a product takes them.
struct HeldTypes {
  /// `widens_all`: the products' 16-bit factors are read from shared memory as they are, so FP8 is
  /// widened on its way there.
  explicit HeldTypes(const Problem& problem, bool widens_all = false);

  /// The type of the products' factors, unless they are FP8. f16 holds every FP8.
  DType wide() const { return is_8_bit(cache) ? DType::F16 : cache; }
  /// Weights as FP8 have too little range to carry V's scales.
  bool suit_fp8_products(const Chip& chip) const {
    return chip.multiplies_as_fp8(queries) && chip.multiplies_as_fp8(cache) && !scales_weights;
  }

  DType queries, cache;
  KvScale scale;                 ///< How the cache's scales are applied.
  bool scales_weights;           ///< By V's scales.
  bool converts_keys;            ///< They become `cache` in registers, so no copy can move them.
  bool converts_queries;         ///< Likewise.
  bool leaves_exponent = false;  ///< Converting keys leaves the chip's widening exponent in them.
};

/// Whether values that pass through shared memory are transposed on their way there.
bool turns_values(const Problem& problem, const HeldTypes& held, const Chip& chip);

/// The layouts of the two products' tiles. Rows are queries, except in K and V, where they are
/// keys.
struct ProductLayouts {
  layout::Layout query, key, scores, weights, value, output;
  layout::Layout stored_query, stored_key, stored_value;  ///< As read from memory, before widening.
};

struct Products {
  /// `from_shared`: the operands are read from shared memory, which may transpose them.
  Products(const Problem& problem, const HeldTypes& held, const Chip& chip, const Matrix& matrix,
           int warp_rows, bool from_shared);
  Products() = default;

  bool in_fp8() const { return is_fp8(cache_type); }

  /// As the matrix units take them. Unless all are FP8 they are one type.
  DType query_type{}, cache_type{}, weight_type{};
  /// Computes K Q^T: for its smaller padding, or because the sums then are the next operand.
  bool swapped = false;
  int matrix_warps = 1;  ///< That multiply together.
  int depth = 0;         ///< head_dim, padded for the instruction.
  int width = 0;         ///< v_head_dim, likewise.
  ProductLayouts layouts;
};

/// The query rows and the keys that a warp's share must be a multiple of.
inline int least_rows(const layout::MatrixInstruction& matrix) { return matrix.b.atom().row; }
inline int least_keys(const layout::MatrixInstruction& matrix) {
  return std::max(matrix.a.atom().row, matrix.a.atom().column);
}

}  // namespace attngen::codegen
