#include "runtime/launch/named_inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "runtime/launch/tensors.h"
#include "runtime/spec/spelling.h"

namespace attngen::jit {
namespace {

using expression::Declaration;
using expression::Type;

std::string describe(Type type, std::size_t axes, bool is_byte) {
  const char* const name = is_byte ? "bytes" : type == Type::Int ? "int32" : "float32";
  if (axes == 0) return fmt::format("a scalar of {}", name);
  return fmt::format("a tensor of {} with {} {}", name, axes, axes == 1 ? "axis" : "axes");
}

std::string describe(const Declaration& input) {
  return describe(input.type, input.axes, input.is_byte);
}

/// Hands out each declared input's slot once.
class Checklist {
 public:
  explicit Checklist(std::span<const Declaration> declared) : declared_(declared) {}

  std::size_t take(std::string_view name, Type type, std::size_t axes, bool is_byte = false) {
    const auto found = std::ranges::find(declared_, name, &Declaration::name);
    if (found == declared_.end()) refuse_unknown(name);
    if (found->type != type || found->axes != axes || found->is_byte != is_byte) {
      throw InvalidArgument(fmt::format("{} is {}, but the spec reads {}", name,
                                        describe(type, axes, is_byte), describe(*found)));
    }
    const std::size_t slot = found - declared_.begin();
    if (std::exchange(taken_[slot], true)) {
      throw InvalidArgument(fmt::format("{} is given twice", name));
    }
    return slot;
  }

  void check_all_taken() const {
    for (std::size_t slot = 0; slot < declared_.size(); ++slot) {
      if (taken_[slot]) continue;
      throw InvalidArgument(fmt::format("{} is missing: the spec reads {} of that name",
                                        declared_[slot].name, describe(declared_[slot])));
    }
  }

 private:
  [[noreturn]] void refuse_unknown(std::string_view name) const {
    std::vector<std::string_view> names(declared_.size());
    std::ranges::transform(declared_, names.begin(), &Declaration::name);
    throw InvalidArgument(
        fmt::format("{} was given, but this kernel would ignore it: its mask and score name {}",
                    spelling::quote(name),
                    names.empty() ? "no input" : fmt::to_string(fmt::join(names, ", "))));
  }

  std::span<const Declaration> declared_;
  std::array<bool, kMaxNamedInputs> taken_{};
};

InputParameter bind_tensor(const Declaration& declared, const NamedTensor& tensor, bool unread) {
  const char* const name = declared.name.c_str();
  const int element_bytes = declared.is_byte ? 1 : 4;
  const std::size_t last = tensor.shape.size() - 1;
  const Strides& strides = tensor.stride_bytes;
  if (!strides.empty() && strides.size() != last) {
    throw InvalidArgument(fmt::format("{} has {} strides; give {}, one for each axis but the last",
                                      name, strides.size(), last));
  }
  InputParameter parameter;
  std::int64_t contiguous_bytes = element_bytes;
  for (std::size_t axis = last + 1; axis-- > 0;) {
    const std::int64_t extent = tensor.shape[axis];
    if (extent < (unread ? 0 : 1) || extent > std::numeric_limits<std::int32_t>::max()) {
      throw InvalidArgument(fmt::format(
          "axis {} of {} has {} elements, but must have from 1 to 2^31 - 1", axis, name, extent));
    }
    parameter.last_indices[axis] = static_cast<std::int32_t>(extent - 1);
    if (axis < last) parameter.strides[axis] = strides.empty() ? contiguous_bytes : strides[axis];
    if (axis < last && parameter.strides[axis] % element_bytes != 0) {
      throw InvalidArgument(fmt::format(
          "{} is misaligned: the stride of axis {} is {} bytes, and must be a multiple of {}", name,
          axis, strides[axis], element_bytes));
    }
    if (strides.empty() && __builtin_mul_overflow(contiguous_bytes, extent, &contiguous_bytes)) {
      throw InvalidArgument(fmt::format("{} has a shape that no memory can hold", name));
    }
  }
  const void* const data = std::visit([](const void* pointer) { return pointer; }, tensor.data);
  parameter.address = address_of({name, required_unless(unread)}, data, element_bytes);
  return parameter;
}

}  // namespace

void bind_named_inputs(std::span<const Declaration> declared, std::span<const NamedTensor> tensors,
                       std::span<const NamedScalar> scalars, bool unread,
                       std::span<InputParameter> parameters) {
  Checklist checklist(declared);
  for (const NamedTensor& tensor : tensors) {
    if (tensor.shape.empty()) {
      throw InvalidArgument(fmt::format("tensor {} has no shape", spelling::quote(tensor.name)));
    }
    const Type type = std::holds_alternative<const float*>(tensor.data) ? Type::Float : Type::Int;
    const std::size_t slot =
        checklist.take(tensor.name, type, tensor.shape.size(),
                       std::holds_alternative<const std::uint8_t*>(tensor.data));
    parameters[slot] = bind_tensor(declared[slot], tensor, unread);
  }
  for (const NamedScalar& scalar : scalars) {
    const Type type = std::holds_alternative<float>(scalar.value) ? Type::Float : Type::Int;
    parameters[checklist.take(scalar.name, type, 0)].bits =
        std::visit([](auto value) { return std::bit_cast<std::int32_t>(value); }, scalar.value);
  }
  checklist.check_all_taken();
}

}  // namespace attngen::jit
