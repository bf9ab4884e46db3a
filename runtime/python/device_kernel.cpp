#include "runtime/python/device_kernel.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace attngen::python {
namespace {

/// Stands for a tensor with no elements, since null would say that it was not given.
alignas(16) constexpr std::byte kNoElements{};

attngen_sizes sizes_of(const Sizes& named) {
  static const std::map<std::string, std::int32_t attngen_sizes::*> kFields = {
      {"requests", &attngen_sizes::requests},
      {"tokens", &attngen_sizes::tokens},
      {"max_q_len", &attngen_sizes::max_q_len},
      {"max_kv_len", &attngen_sizes::max_kv_len},
      {"parts", &attngen_sizes::parts},
      {"capacity", &attngen_sizes::capacity},
      {"kv_index_width", &attngen_sizes::kv_index_width},
      {"extra_kv_index_width", &attngen_sizes::extra_kv_index_width},
      {"slot_bytes", &attngen_sizes::slot_bytes},
      {"page_table_width", &attngen_sizes::page_table_width},
      {"pool_size", &attngen_sizes::pool_size},
      {"extra_pool_size", &attngen_sizes::extra_pool_size},
      {"kv_index_entries", &attngen_sizes::kv_index_entries},
      {"extra_kv_index_entries", &attngen_sizes::extra_kv_index_entries}};
  attngen_sizes sizes{};
  for (const auto& [name, value] : named) {
    if (value < 0 || !std::in_range<std::int32_t>(value)) {
      throw InvalidArgument(fmt::format("{} is {}, which is negative or too large", name, value));
    }
    const bool is_optional = name == "page_table_width" || name.ends_with("pool_size") ||
                             name.ends_with("kv_index_entries");
    sizes.*kFields.at(name) =
        is_optional && value == 0 ? ATTNGEN_EMPTY : static_cast<std::int32_t>(value);
  }
  return sizes;
}

/// Gives the whole count, so that the library refuses one that does not fit.
std::int32_t copy_axes(const std::vector<std::int64_t>& values, std::span<std::int64_t> to) {
  std::copy_n(values.begin(), std::min(values.size(), to.size()), to.begin());
  return static_cast<std::int32_t>(values.size());
}

std::int32_t input_type(bool is_float) {
  return is_float ? ATTNGEN_TYPE_FLOAT32 : ATTNGEN_TYPE_INT32;
}

void check(attngen_status status) {
  if (status == ATTNGEN_INVALID_ARGUMENT) throw InvalidArgument(attngen_last_error());
  if (status == ATTNGEN_DRIVER_ERROR) throw DriverError(attngen_last_error());
  if (status != ATTNGEN_OK) throw Error(attngen_last_error());
}

jit::Kernel load_on(driver::Driver& driver, int ordinal, const Spec& spec,
                    const jit::Options& options) {
  if (ordinal >= driver.device_count()) {
    throw InvalidArgument(
        fmt::format("there is no device {}: the driver finds {}", ordinal, driver.device_count()));
  }
  std::optional<jit::Kernel> kernel;
  driver.on_device(ordinal, [&] { kernel = jit::get_kernel(spec, options); });
  return *kernel;
}

/// Finds the device addresses of one launch. The simulator borrows host memory for that long.
class Addresses {
 public:
  Addresses(driver::Driver& driver, bool maps_host_memory)
      : driver_(driver), maps_host_memory_(maps_host_memory) {}
  Addresses(const Addresses&) = delete;
  Addresses& operator=(const Addresses&) = delete;
  ~Addresses() {
    for (void* mapping : mappings_) driver_.free(mapping);
  }

  std::byte* of(const Tensor& tensor) {
    if (std::ranges::count(tensor.shape, 0) > 0) return const_cast<std::byte*>(&kNoElements);
    if (!maps_host_memory_) return tensor.data;
    std::int64_t first = 0;
    std::int64_t end = tensor.element_bytes;
    for (std::size_t axis = 0; axis < tensor.shape.size(); ++axis) {
      const std::int64_t reach = (tensor.shape[axis] - 1) * tensor.stride_bytes[axis];
      (reach < 0 ? first : end) += reach;
    }
    return map(tensor.data + first, end - first) - first;
  }

 private:
  std::byte* map(std::byte* host, std::size_t bytes) {
    driver_.current_context();
    const auto map_host = reinterpret_cast<void* (*)(void*, std::size_t)>(
        driver_.find_symbol("attngenSimMapHostMemory"));
    void* device = map_host != nullptr ? map_host(host, bytes) : nullptr;
    if (device == nullptr) throw DriverError(driver_.library_path() + " cannot map host memory");
    return static_cast<std::byte*>(mappings_.emplace_back(device));
  }

  driver::Driver& driver_;
  bool maps_host_memory_;
  std::vector<void*> mappings_;
};

std::vector<attngen_tensor> named_tensors(const Arguments& arguments, Addresses& addresses) {
  std::vector<attngen_tensor> tensors;
  const auto add = [&](const Argument& argument) -> attngen_tensor& {
    const auto& [name, tensor, stride_bytes] = argument;
    attngen_tensor& named = tensors.emplace_back(name.c_str(), addresses.of(*tensor));
    named.stride_count = copy_axes(stride_bytes, named.stride_bytes);
    return named;
  };
  for (const Argument& argument : arguments.tensors) add(argument);
  for (const Argument& input : arguments.inputs) {
    const Tensor& tensor = *std::get<const Tensor*>(input);
    attngen_tensor& named = add(input);
    named.type = input_type(tensor.dtype == "float32");
    named.axis_count = copy_axes(tensor.shape, named.shape);
  }
  for (const auto& [name, value, is_float] : arguments.numbers) {
    tensors.push_back({.name = name.c_str(), .type = input_type(is_float), .value = value});
  }
  return tensors;
}

std::size_t bytes_of(const Tensor& buffer) { return buffer.shape.at(0) * buffer.element_bytes; }

void* as_stream(std::uintptr_t stream) {
  return reinterpret_cast<void*>(stream);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

DeviceKernel::DeviceKernel(const Spec& spec, const jit::Options& options,
                           std::optional<int> ordinal)
    : driver_(driver::open(options.device, options.target)),
      uses_host_memory_(driver::resolve_device(options.device) == jit::Device::Simulator),
      ordinal_(ordinal ? *ordinal : driver_.current_context().device),
      handle_{load_on(driver_, ordinal_, spec, options)} {}

std::string DeviceKernel::device() const {
  if (uses_host_memory_) return "cpu";
  return fmt::format("{}:{}", driver_.vendor() == Vendor::Amd ? "rocm" : "cuda", ordinal_);
}

std::size_t DeviceKernel::workspace_bytes(const Sizes& sizes) const {
  const attngen_sizes fields = sizes_of(sizes);
  std::size_t bytes = 0;
  check(attngen_workspace_bytes(&handle_, &fields, &bytes));
  return bytes;
}

void DeviceKernel::launch(const Sizes& sizes, const Arguments& arguments, const Tensor* workspace,
                          const Plan* plan, std::uintptr_t stream) const {
  Addresses addresses(driver_, uses_host_memory_);
  const std::vector<attngen_tensor> tensors = named_tensors(arguments, addresses);
  const attngen_sizes fields = sizes_of(sizes);
  void* const scratch = workspace != nullptr ? addresses.of(*workspace) : nullptr;
  const std::size_t bytes = workspace != nullptr ? bytes_of(*workspace) : 0;
  if (plan == nullptr) {
    return check(attngen_launch(&handle_, &fields, tensors.data(), tensors.size(), scratch, bytes,
                                as_stream(stream)));
  }
  attngen_plan made = plan->made;
  made.data = addresses.of(plan->buffer);
  check(attngen_launch_planned(&handle_, &made, &fields, tensors.data(), tensors.size(), scratch,
                               bytes, as_stream(stream)));
}

std::size_t DeviceKernel::plan_bytes(const Sizes& sizes) const {
  const attngen_sizes fields = sizes_of(sizes);
  std::size_t bytes = 0;
  check(attngen_plan_bytes(&handle_, &fields, &bytes));
  return bytes;
}

Plan DeviceKernel::plan(const Sizes& sizes, const Arguments& arguments, const Tensor& buffer,
                        std::uintptr_t stream) const {
  Addresses addresses(driver_, uses_host_memory_);
  const std::vector<attngen_tensor> tensors = named_tensors(arguments, addresses);
  const attngen_sizes fields = sizes_of(sizes);
  Plan plan{.buffer = buffer};
  check(attngen_make_plan(&handle_, &fields, tensors.data(), tensors.size(), addresses.of(buffer),
                          bytes_of(buffer), as_stream(stream), &plan.made));
  return plan;
}

}  // namespace attngen::python
