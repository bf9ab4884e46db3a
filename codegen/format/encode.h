// From whole rows to the codes and scales of packed ones.
#pragma once

#include "codegen/builder/builder.h"

namespace attngen::codegen {

/// The largest finite magnitude of each row, or 0.
inline Expr largest_finite(Expr values) {
  const Expr sizes = abs(values);
  return row_max(select(sizes < kInfinity, sizes, 0));
}

struct PackedRows {
  Expr quotients;  ///< float32, which only need rounding to the codes' type.
  Expr scales;     ///< The words of their whole field.
};

/// Each scale is the least power of two that fits its group into the codes' range.
PackedRows pack_rows(const RowFormat& format, Expr rows);

}  // namespace attngen::codegen
