#include "runtime/python/checks.h"

#include <fmt/format.h>

#include <algorithm>

namespace attngen::python {
namespace {

std::string describe(const std::vector<TensorAxis>& axes, const Axes& known = {}) {
  std::vector<std::string> words;
  for (const auto& [name, extent, surplus] : axes) {
    std::string& word = words.emplace_back(extent ? std::to_string(*extent) : std::string(name));
    if (extent) continue;
    if (surplus > 0) word += fmt::format(" + {}", surplus);
    if (const auto size = known[name]) word += fmt::format(" = {}", *size + surplus);
  }
  return fmt::format("[{}]", fmt::join(words, ", "));
}

void check_shape(const TensorInfo& info, const Tensor& tensor, Axes& axes) {
  if (tensor.axes == 0 && info.axes.size() == 1 && info.axes[0].extent == 1) return;
  const bool has_rank = tensor.axes == std::ssize(info.axes);
  bool fits = has_rank;
  for (int axis = 0; has_rank && axis < tensor.axes; ++axis) {
    const auto& [name, extent, surplus] = info.axes[axis];
    const std::int64_t size = tensor.extents[axis];
    fits &= extent ? size == *extent : size >= surplus && axes.agree(name, size - surplus);
  }
  if (fits) return;
  throw InvalidArgument(fmt::format("{} has shape [{}], but must be {}", info.name,
                                    fmt::join(tensor.shape(), ", "), describe(info.axes, axes)));
}

}  // namespace

std::optional<std::int64_t> Axes::operator[](std::string_view name) const {
  for (const auto& [known, size] : std::span(sizes_).first(count_)) {
    if (known == name) return size;
  }
  return std::nullopt;
}

bool Axes::agree(std::string_view name, std::int64_t size) {
  if (const auto known = (*this)[name]) return *known == size;
  sizes_.at(count_++) = {name, size};
  return true;
}

Signature::Signature(const Spec& spec, const Call& call) {
  std::vector<std::string_view> names;
  if (!call.unknown.empty()) names.push_back(call.unknown);
  for (const Call::Argument& argument : call.arguments) names.emplace_back(name_of(argument.id));
  for (std::size_t form = 0; form < tensors::kFirstTensor; ++form) {
    if (call.given[form]) names.emplace_back(tensors::kNames[form]);
  }
  for (TensorInfo& info : signature(spec, names)) {
    const auto found = std::ranges::find(names, info.name);
    if (found != names.end()) {
      parameters_.push_back({call.arguments[found - names.begin()].id, std::move(info)});
    } else if (info.is_required && !missing_) {
      missing_ = std::move(info);
    }
  }
}

void Signature::check_none_missing() const {
  if (!missing_) return;
  throw InvalidArgument(fmt::format("{} is missing: this kernel needs it, as {} {}", missing_->name,
                                    missing_->types.front(), describe(missing_->axes)));
}

Axes Signature::check(const Call& call) const {
  Axes axes;
  for (const auto& [id, info] : parameters_) {
    const Tensor& tensor = *call.find(id);
    if (std::ranges::find(info.types, tensor.dtype) == info.types.end()) {
      throw InvalidArgument(fmt::format("{} is {}, but must be {}", info.name, tensor.dtype,
                                        fmt::join(info.types, " or ")));
    }
    check_shape(info, tensor, axes);
    if (info.is_written) tensor.check_writable(info.name);
  }
  return axes;
}

void check_place(std::string_view name, const Tensor& tensor, Place kernels) {
  if (tensor.place == kernels) return;
  throw InvalidArgument(
      fmt::format("{} is on {}, but the kernel is on {}{}", name, tensor.place.text(),
                  kernels == Place{} ? "the simulator, which takes CPU tensors" : kernels.text(),
                  tensor.place == Place{} ? fmt::format("; {}", kAskForSimulator) : ""));
}

void check_scratch(std::string_view name, const Tensor& tensor, Place kernels) {
  check_place(name, tensor, kernels);
  tensor.check_writable(name);
  if (tensor.axes == 1 && tensor.strides(name).empty()) return;
  throw InvalidArgument(fmt::format("{} has shape [{}], but must have one axis", name,
                                    fmt::join(tensor.shape(), ", ")));
}

}  // namespace attngen::python
