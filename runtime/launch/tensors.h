// Checks one tensor argument, and turns it into kernel parameters. Failures throw InvalidArgument.
#pragma once

#include <cstdint>

#include "attngen/spec.h"
#include "codegen/plan/abi.h"

namespace attngen::jit {

using TensorParameter = codegen::TensorParameter<std::int64_t>;

/// Whether a launch takes a tensor. An optional one has no elements, or a default.
enum class Need : std::uint8_t { Unused, Optional, Required };

struct Argument {
  const char* name;
  Need need;
  const char* used_when = "";  ///< For the error about a tensor that would be ignored.
};

constexpr Need required_if(bool used) { return used ? Need::Required : Need::Unused; }

/// Frameworks give a null pointer for a tensor with no elements.
constexpr Need unless_empty(Need need, bool empty) {
  return need == Need::Required && empty ? Need::Optional : need;
}

std::int64_t address_of(const Argument& argument, const void* data, int alignment);

struct TensorShape {
  int row_bytes;                     ///< Of the last axis, which is contiguous.
  int alignment;                     ///< Of the address and of every stride.
  int heads;                         ///< 0 if the heads are the last axis.
  std::int64_t rows_per_outer = -1;  ///< The tokens of a page or a part, if there is such an axis.
};

/// Rows of queries, keys, values or outputs.
TensorShape rows_shape(int heads, int columns, DType type);
/// One float32 per token and head.
TensorShape lse_shape(int heads);

TensorParameter tensor_of(const Argument& argument, const void* data, const Strides& strides,
                          const TensorShape& shape);

template <class Tensor>
TensorParameter tensor_of(const Argument& argument, const Tensor& tensor,
                          const TensorShape& shape) {
  return tensor_of(argument, tensor.data, tensor.stride_bytes, shape);
}

void check_range(const char* name, std::int64_t value, std::int64_t least, std::int64_t most);

/// Of an optional size, which only some kernels use.
void check_size(const char* name, int size, bool used = true, const char* used_when = "");

}  // namespace attngen::jit
