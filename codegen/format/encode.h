// From whole rows to the codes and scales of packed ones.
#pragma once

#include "codegen/builder/builder.h"

namespace attngen::codegen {

inline Expr finite_magnitudes(Expr values) {
  const Expr sizes = abs(values);
  return select(sizes < kInfinity, sizes, 0);
}

/// The largest finite magnitude of each row, or 0.
inline Expr largest_finite(Expr values) { return row_max(finite_magnitudes(values)); }

struct Rounded {
  Expr code, value;
};

/// To nearest even, saturating. NaN gives the largest.
Rounded round_magnitude(Expr values, const Fp8Format& format);

struct PackedRows {
  Expr quotients;  ///< float32, which only need rounding to the codes' type.
  Expr scales;  ///< The words of their whole field, or in a plane of their own one for each byte.
};

/// Each group's scale fits it into the codes' range. `tensor_scale` is NVFP4's, if there is one.
PackedRows pack_rows(const RowFormat& format, Expr rows, Expr tensor_scale);

/// Quotients as words of E2M1, in which NaN is 0.
Expr nibble_words(Expr quotients);
/// The same for int8, whose halves round away from zero.
Expr integer_words(Expr quotients);

}  // namespace attngen::codegen
