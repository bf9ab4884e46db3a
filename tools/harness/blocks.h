// Rows whose groups of columns have a byte of scale each, in a tensor of their own.
#pragma once

#include <optional>

#include "tools/harness/rows.h"

namespace attngen::harness {

struct Blocks {
  int row_bytes() const { return has_nibbles ? columns / 2 : columns + rope_columns; }

  std::vector<double> read(const Tensor& rows, const Tensor& scales, std::int64_t row) const;
  void write(Tensor& rows, Tensor& scales, std::int64_t row, const std::vector<double>& values,
             float tensor_scale) const;

  int columns;
  int group;
  bool has_nibbles;  ///< Otherwise the codes are e4m3.
  bool has_powers;   ///< Otherwise the scales are e4m3.
  float least_scale;
  int rope_columns = 0;  ///< The last ones, which are bf16.
  bool is_swizzled = false;
};

/// None for other rows. Formats of a fixed width ignore `columns`.
std::optional<Blocks> blocks_of(const Storage& storage, int columns);

}  // namespace attngen::harness
