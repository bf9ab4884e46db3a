// Contiguous tensors in host memory.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "tools/harness/number_formats.h"

namespace attngen::harness {

using Shape = std::vector<std::int64_t>;

struct Tensor {
  Scalar type = Scalar::U8;
  Shape shape;
  std::vector<std::uint8_t> bytes;

  static Tensor zeros(Scalar type, const Shape& shape);
  static Tensor nans(Scalar type, const Shape& shape);
  static Tensor vector(Scalar type, const std::vector<double>& values);

  std::int64_t elements() const { return std::ssize(bytes) / size_bytes(type); }

  /// `index` counts elements in row-major order. I8 saturates, and rounds halves away from zero.
  double get(std::int64_t index) const;
  void set(std::int64_t index, double value);
  /// For I32 and I64.
  std::int64_t integer(std::int64_t index) const;

  /// The same for a run of elements, which is faster.
  void get_run(std::int64_t first, std::span<double> values) const;
  void set_run(std::int64_t first, std::span<const double> values);

  bool operator==(const Tensor&) const = default;
};

using Tensors = std::map<std::string, Tensor>;

/// "[3, 8, 128]"
std::string to_string(const Shape& shape);

}  // namespace attngen::harness
