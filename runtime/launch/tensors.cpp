#include "runtime/launch/tensors.h"

#include <fmt/format.h>

#include "dialect/layout/layout.h"

namespace attngen::jit {

std::int64_t address_of(const Argument& argument, const void* data, int alignment) {
  if (data != nullptr && argument.need == Need::Unused) {
    throw InvalidArgument(fmt::format("{} was given, but this kernel would ignore it: it needs {}",
                                      argument.name, argument.used_when));
  }
  if (data == nullptr && argument.need == Need::Required) {
    throw InvalidArgument(fmt::format("{} is null, and this kernel needs it", argument.name));
  }
  const auto address = reinterpret_cast<std::intptr_t>(data);
  if (address % alignment != 0) {
    throw InvalidArgument(fmt::format("{} is misaligned: its address {} must be a multiple of {}",
                                      argument.name, data, alignment));
  }
  return address;
}

TensorShape rows_shape(int heads, int columns, DType type) {
  const int row_bytes = columns * size_bytes(type);
  return {row_bytes, layout::copy_piece_bytes(row_bytes), heads};
}

TensorShape lse_shape(int heads) { return {4 * heads, 4, 0}; }

TensorParameter tensor_of(const Argument& argument, const void* data, const Strides& strides,
                          const TensorShape& shape) {
  const bool has_outer = shape.rows_per_outer >= 0;
  const bool has_heads = shape.heads > 0;
  TensorParameter tensor{.address = address_of(argument, data, shape.alignment)};
  if (strides.empty()) {
    tensor.head_stride = has_heads ? shape.row_bytes : shape.alignment;
    tensor.row_stride = shape.row_bytes * std::max(1, shape.heads);
    tensor.outer_stride = has_outer ? tensor.row_stride * shape.rows_per_outer : 0;
    return tensor;
  }

  if (argument.need == Need::Unused) {
    throw InvalidArgument(
        fmt::format("{} has strides, but this kernel would ignore them: it needs {}", argument.name,
                    argument.used_when));
  }
  const std::size_t axes = 1 + (has_outer ? 1 : 0) + (has_heads ? 1 : 0);
  if (strides.size() != axes) {
    throw InvalidArgument(fmt::format("{} has {} strides; give {}, one for each axis but the last",
                                      argument.name, strides.size(), axes));
  }
  for (std::size_t axis = 0; axis < axes; ++axis) {
    if (strides[axis] % shape.alignment == 0) continue;
    throw InvalidArgument(fmt::format(
        "{} is misaligned: the stride of axis {} is {} bytes, and must be a multiple of {}",
        argument.name, axis, strides[axis], shape.alignment));
  }
  tensor.outer_stride = has_outer ? strides[0] : 0;
  tensor.row_stride = strides[has_outer ? 1 : 0];
  tensor.head_stride = has_heads ? strides[axes - 1] : shape.alignment;
  return tensor;
}

void check_range(const char* name, std::int64_t value, std::int64_t least, std::int64_t most) {
  if (value >= least && value <= most) return;
  throw InvalidArgument(fmt::format("{}={}: it must be from {} to {}", name, value, least, most));
}

void check_size(const char* name, int size, bool used, const char* used_when) {
  if (size == kNoBound) return;
  check_range(name, size, 0, std::numeric_limits<int>::max());
  if (used) return;
  throw InvalidArgument(
      fmt::format("{} was given, but this kernel would ignore it: it needs {}", name, used_when));
}

}  // namespace attngen::jit
