#include "runtime/launch/tensors.h"

#include <fmt/format.h>

#include "dialect/layout/layout.h"

namespace attngen::jit {
namespace {

using tensors::Stride;
using tensors::Touched;

/// Of an axis that is not the outermost. A page table always has its stride, and so needs none.
std::int64_t extent_of(const tensors::Axis& axis, const TensorFacts& facts) {
  if (axis.extent != tensors::Axis::kAny) return axis.extent;
  if (axis.name == "tokens") return facts.tokens;
  if (axis.name == "capacity") return facts.capacity;
  if (axis.name == "logit_columns") return facts.logit_columns;
  const auto& sizes = axis.name.ends_with("page_size") ? facts.pool_page_sizes : facts.list_widths;
  return sizes[axis.name.starts_with("extra_") ? 1 : 0];
}

bool is_touched(Touched touched, bool is_extra, const TensorFacts& facts) {
  switch (touched) {
    case Touched::Tokens:
      return facts.tokens > 0;
    case Touched::Requests:
      return facts.has_requests;
    case Touched::Keys:
      return facts.has_keys[is_extra ? 1 : 0];
    case Touched::Parts:
      return facts.has_parts;
    case Touched::Logits:
      return facts.tokens > 0 && facts.logit_columns > 0;
    default:
      return true;
  }
}

}  // namespace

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

TensorParameter tensor_of(const Argument& argument, const Input& tensor,
                          const tensors::Shape& shape, const TensorFacts& facts) {
  const Strides& strides = tensor.stride_bytes;
  const std::size_t last = shape.axes.count - 1;
  const tensors::Axis& columns = shape.axes.all[last];
  const int alignment = shape.alignment > 0 ? shape.alignment
                        : columns.stride == Stride::Column
                            ? layout::copy_piece_bytes(columns.extent * shape.elements.bytes)
                            : shape.elements.bytes;
  TensorParameter parameter{.address = address_of(argument, tensor.data, alignment)};
  if (!strides.empty() && strides.size() != last &&
      (strides.size() != last + 1 || !shape.strides_last_axis())) {
    throw InvalidArgument(fmt::format("{} has {} strides; give {}, one for each axis but the last",
                                      argument.name, strides.size(), last));
  }
  std::int64_t stride = shape.elements.bytes;
  for (std::size_t axis = last + 1; axis-- > 0;) {
    if (axis < strides.size()) {
      stride = strides[axis];
    } else if (axis < last) {
      stride *= extent_of(shape.axes.all[axis + 1], facts);
    }
    if (axis < std::max(last, strides.size()) && stride % alignment != 0) {
      throw InvalidArgument(fmt::format(
          "{} is misaligned: the stride of axis {} is {} bytes, and must be a multiple of {}",
          argument.name, axis, stride, alignment));
    }
    const Stride which = shape.axes.all[axis].stride;
    if (which == Stride::Outer) parameter.outer_stride = stride;
    if (which == Stride::Row) parameter.row_stride = stride;
    if (which == Stride::Head || which == Stride::Element) parameter.head_stride = stride;
  }
  return parameter;
}

void BoundTensors::bind(Id id, const Input& tensor) {
  const tensors::Use use = use_of(id, spec_, given_);
  Argument argument{name_of(id), use.need, use.used_when};
  if (use.need == Need::Unused) {
    address_of(argument, tensor.data, 1);
    if (tensor.stride_bytes.empty()) return;
    throw InvalidArgument(
        fmt::format("{} has strides, but this kernel would ignore them: it needs {}", argument.name,
                    use.used_when));
  }
  if (!is_touched(use.touched, is_extra(id), facts_)) argument.need = Need::Optional;
  const tensors::Shape shape = shape_of(id, spec_, given_);
  TensorParameter& parameter = bound_[index_of(id)];
  try {
    parameter = tensor_of(argument, tensor, shape, facts_);
  } catch (const InvalidArgument& error) {
    const bool is_rows =
        id == of_source(Id::k, is_extra(id)) || id == of_source(Id::v, is_extra(id));
    if (!is_rows || !is_8_bit(*spec_.kv_dtype) || shape.alignment > 0 ||
        std::string_view(error.what()).find("misaligned") == std::string_view::npos) {
      throw;
    }
    throw InvalidArgument(fmt::format("{}; kv_align=4 takes multiples of 4", error.what()));
  }
  if (tensor.data != nullptr || shape.joined_offset_bytes == 0) return;
  parameter = bound_[index_of(id) - 1];
  parameter.address += shape.joined_offset_bytes;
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
