#include "runtime/python/device_kernel.h"

#include <fmt/format.h>
#include <nanobind/stl/string.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace attngen::python {
namespace {

using tensors::Id;

std::int32_t count_of(std::string_view name, std::int64_t value) {
  if (value >= 0 && std::in_range<std::int32_t>(value)) return static_cast<std::int32_t>(value);
  throw InvalidArgument(fmt::format("{} is {}, which is negative or too large", name, value));
}

/// What keeps a bad length or slot out of other requests' memory.
std::int32_t optional_size(std::int64_t size) {
  if (size == 0) return ATTNGEN_EMPTY;
  return static_cast<std::int32_t>(
      std::min<std::int64_t>(size, std::numeric_limits<std::int32_t>::max()));
}

/// No request has more keys than its tensors can hold. 0 if that is unknown.
int most_keys(const Spec& spec, const Axes& axes) {
  std::optional<std::int64_t> held;
  if (const auto width = axes["page_table_width"]) {
    held = *width * spec.page_size;
  } else if (spec.kv_layout == KvLayout::Dense || spec.kv_layout == KvLayout::Ragged) {
    held = axes[spec.kv_layout == KvLayout::Dense ? "capacity" : "rows"];
  } else if (axes["kv_index_width"] && !axes["extra_kv_index_entries"]) {
    held = *axes["kv_index_width"] + axes["extra_kv_index_width"].value_or(0);
  }
  return held ? static_cast<int>(std::clamp<std::int64_t>(*held, 1, kMostKeys)) : 0;
}

/// The library takes a width of 0 for none, and then wants none of that source.
bool has_empty_lists(const Axes& axes, bool extra) {
  return axes[extra ? "extra_kv_index_width" : "kv_index_width"] == 0;
}

attngen_sizes sizes_of(const Spec& spec, const Call& call, const Axes& axes) {
  const auto size = [&](std::string_view axis) { return count_of(axis, axes[axis].value_or(0)); };
  const auto first_axis = [&](Id id) {
    const Tensor* tensor = call.find(id);
    return tensor == nullptr ? 0 : optional_size(tensor->elements() == 0 ? 0 : tensor->extents[0]);
  };
  attngen_sizes sizes{.tokens = size("tokens"),
                      .max_q_len = call.bounds.max_q_len,
                      .max_kv_len = call.bounds.max_kv_len,
                      .pool_size = first_axis(Id::k)};
  if (axes["capacity"]) sizes.capacity = std::max(size("capacity"), 1);
  if (const Tensor* slots = call.find(Id::slots)) sizes.slot_bytes = slots->element_bytes;
  if (spec.op == Op::Merge && !call.has_separate_parts()) sizes.parts = size("parts");
  if (!is_attention(*spec.op)) return sizes;

  sizes.requests = size("requests");
  if (call.plan == nullptr && sizes.max_kv_len == 0) sizes.max_kv_len = most_keys(spec, axes);
  if (const Tensor* table = call.find(Id::page_table)) {
    sizes.page_table_width = optional_size(table->shape().back());
  }
  if (spec.kv_layout != KvLayout::Indexed) return sizes;
  sizes.kv_index_width = size("kv_index_width");
  sizes.extra_kv_index_width = size("extra_kv_index_width");
  sizes.extra_pool_size = first_axis(Id::extra_k);
  if (call.find(Id::kv_index_start)) sizes.kv_index_entries = first_axis(Id::kv_index);
  if (call.find(Id::extra_kv_index_start))
    sizes.extra_kv_index_entries = first_axis(Id::extra_kv_index);
  return sizes;
}

attngen_tensor entry(const char* name, const Tensor& tensor, bool strides_last_axis,
                     Addresses& addresses) {
  const Strides strides = tensor.strides(name, strides_last_axis);
  attngen_tensor named{name, addresses.of(tensor), static_cast<std::int32_t>(strides.size())};
  for (std::size_t axis = 0; axis < strides.size(); ++axis)
    named.stride_bytes[axis] = strides[axis];
  return named;
}

/// What attngen_sizes does not say of a tensor.
void add_sizes(const Spec& spec, Id id, const Tensor& tensor, attngen_tensor& named) {
  const bool has_pages =
      (id == Id::k || id == Id::extra_k) && spec.kv_layout == KvLayout::Indexed && tensor.axes == 4;
  if (has_pages || id == Id::q_scale || id == Id::logits || id == Id::cos_sin) {
    named.axis_count = tensor.axes;
    std::ranges::copy(tensor.shape(), named.shape);
  }
  if (id == Id::positions && named.stride_count == 0) {
    named.stride_bytes[named.stride_count++] = tensor.element_bytes;
  }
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

MapHostMemory map_of(driver::Driver& driver, jit::Device device) {
  if (driver::resolve_device(device) != jit::Device::Simulator) return nullptr;
  void* const symbol = driver.find_symbol("attngenSimMapHostMemory");
  if (symbol == nullptr) throw DriverError(driver.library_path() + " cannot map host memory");
  return reinterpret_cast<MapHostMemory>(symbol);
}

void make_workspace(Call& call, std::size_t bytes) {
  call.workspace = allocate_bytes(call.like, static_cast<std::int64_t>(bytes));
  if (call.workspace) return;
  static const PackageFunction kScratch("_libraries", "scratch");
  const nb::object made = kScratch(call.like, bytes);
  call.workspace = view("workspace", made, call.stream);
}

std::size_t bytes_of(const Tensor& buffer) { return buffer.extents[0] * buffer.element_bytes; }

void* as_stream(std::uintptr_t stream) {
  return reinterpret_cast<void*>(stream);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

DeviceKernel::DeviceKernel(const Spec& spec, const jit::Options& options,
                           std::optional<int> ordinal)
    : driver_(driver::open(options.device, options.target)),
      map_host_memory_(map_of(driver_, options.device)),
      ordinal_(ordinal ? *ordinal : driver_.current_context().device),
      handle_{load_on(driver_, ordinal_, spec, options)} {}

Place DeviceKernel::place() const {
  if (map_host_memory_ != nullptr) return {};
  return {driver_.vendor() == Vendor::Amd ? Place::Kind::Rocm : Place::Kind::Cuda, ordinal_};
}

std::size_t DeviceKernel::bytes_for(std::int64_t requests, std::int64_t tokens, Bounds bounds,
                                    bool of_plan) const {
  if (requests == 0 && tokens > 0 && is_attention(*spec_.op) &&
      spec_.kv_layout != KvLayout::Indexed) {
    throw InvalidArgument("requests must be given: the size depends on it");
  }
  const attngen_sizes sizes{count_of("requests", requests), count_of("tokens", tokens),
                            bounds.max_q_len, bounds.max_kv_len};
  std::size_t bytes = 0;
  check((of_plan ? attngen_plan_bytes : attngen_workspace_bytes)(&handle_, &sizes, &bytes));
  return bytes;
}

const Signature& DeviceKernel::signature_for(const Call& call) {
  const auto found = signatures_.find(call.given);
  if (found != signatures_.end() && call.unknown.empty()) return found->second;
  return signatures_.emplace(call.given, Signature(spec_, call)).first->second;
}

/// The library itself names an input that is missing, unknown or of the wrong rank.
attngen_tensor DeviceKernel::entry_of(const Call::Input& input, Addresses& addresses) const {
  const auto declared = std::ranges::find(inputs_, input.name, &ExpressionInput::name);
  const bool is_float = declared == inputs_.end() || declared->is_float;
  const int type = is_float ? ATTNGEN_TYPE_FLOAT32 : ATTNGEN_TYPE_INT32;
  if (!input.tensor) return {.name = input.name.c_str(), .type = type, .value = input.number};

  const Tensor& tensor = *input.tensor;
  check_place(input.name, tensor, place());
  const bool reads_bytes = std::ranges::count(byte_inputs_, input.name) > 0;
  const bool has_bytes = tensor.dtype == "uint8" || tensor.dtype == "bool";
  const std::string_view wanted = reads_bytes ? "uint8 or bool" : is_float ? "float32" : "int32";
  if (declared != inputs_.end() && (reads_bytes ? !has_bytes : tensor.dtype != wanted)) {
    throw InvalidArgument(
        fmt::format("{} is {}, but must be {}{}", input.name, tensor.dtype, wanted,
                    has_bytes ? fmt::format("; byte.{}[...] would read it", input.name) : ""));
  }
  if (tensor.axes > kMaxAxes) {
    throw InvalidArgument(
        fmt::format("{} has {} axes, but may have {}", input.name, tensor.axes, kMaxAxes));
  }
  attngen_tensor named = entry(input.name.c_str(), tensor, /*strides_last_axis=*/false, addresses);
  named.type = reads_bytes ? ATTNGEN_TYPE_UINT8 : type;
  named.axis_count = tensor.axes;
  std::ranges::copy(tensor.shape(), named.shape);
  return named;
}

std::vector<attngen_tensor> DeviceKernel::entries_of(const Signature& signature, const Call& call,
                                                     const Axes& axes, Addresses& addresses) const {
  std::vector<attngen_tensor> entries;
  entries.reserve(call.arguments.size() + call.inputs.size());
  for (const auto& [id, info] : signature.parameters()) {
    const auto& [same_id, tensor, parts] =
        *std::ranges::find(call.arguments, id, &Call::Argument::id);
    check_place(info.name, tensor, place());
    const bool is_of_source = is_extra(id) || (id >= Id::kv_index && id <= Id::v_scale);
    if (is_of_source && spec_.kv_layout == KvLayout::Indexed && has_empty_lists(axes, is_extra(id)))
      continue;
    if (parts.empty()) {
      entries.push_back(entry(name_of(id), tensor, info.strides_last_axis, addresses));
      add_sizes(spec_, id, tensor, entries.back());
    }
    for (const Tensor& part : parts) {
      entries.push_back(entry(id == Id::out_parts ? "out_part" : "lse_part", part,
                              info.strides_last_axis, addresses));
    }
  }
  for (const Call::Input& input : call.inputs) entries.push_back(entry_of(input, addresses));
  return entries;
}

void DeviceKernel::launch(Call& call) {
  const Signature& signature = signature_for(call);
  signature.check_none_missing();
  const Axes axes = signature.check(call);
  const attngen_sizes sizes = sizes_of(spec_, call, axes);
  Addresses addresses(driver_, map_host_memory_, as_stream(call.stream));
  const std::vector<attngen_tensor> entries = entries_of(signature, call, axes, addresses);
  std::size_t needed = 0;
  if (!is_attention(*spec_.op)) {
    if (call.workspace)
      throw InvalidArgument(
          fmt::format("workspace would be ignored with op={}", to_string(*spec_.op)));
  } else if (!call.workspace) {
    check(attngen_workspace_bytes(&handle_, &sizes, &needed));
    if (needed > 0 && !call.like.is_none()) make_workspace(call, needed);
  }
  if (call.workspace) check_scratch("workspace", *call.workspace, place());
  void* const scratch = call.workspace ? addresses.of(*call.workspace) : nullptr;
  const std::size_t bytes = call.workspace ? bytes_of(*call.workspace) : 0;
  attngen_plan plan{};
  if (call.plan != nullptr) {
    check_place("plan", call.plan->buffer, place());
    plan = call.plan->made;
    plan.data = addresses.of(call.plan->buffer);
  }

  const nb::gil_scoped_release unlocked;
  void* const stream = as_stream(call.stream);
  const attngen_status status =
      call.plan != nullptr ? attngen_launch_planned(&handle_, &plan, &sizes, entries.data(),
                                                    entries.size(), scratch, bytes, stream)
                           : attngen_launch(&handle_, &sizes, entries.data(), entries.size(),
                                            scratch, bytes, stream);
  if (status != ATTNGEN_OK && !call.workspace &&
      std::string_view(attngen_last_error()).starts_with("the workspace")) {
    throw InvalidArgument(fmt::format("with a stream, give a workspace too, of {} bytes", needed));
  }
  check(status);
}

Plan DeviceKernel::plan(Call& call, std::int64_t tokens, std::array<std::int64_t, 2> list_widths) {
  tensors::Given unused = call.given;
  const PlanArgs planned;
  tensors::for_each_tensor(planned,
                           [&](Id id, const auto& /*field*/) { unused.reset(index_of(id)); });
  for (const Call::Argument& argument : call.arguments) {
    if (!unused[index_of(argument.id)]) continue;
    throw InvalidArgument(
        fmt::format("a plan takes no {}, only lengths and starts", name_of(argument.id)));
  }
  const Signature& signature = signature_for(call);
  const Axes axes = signature.check(call);
  if (axes["tokens"].value_or(tokens) != tokens) {
    throw InvalidArgument(
        fmt::format("tokens is {}, but the starts are of {}", tokens, *axes["tokens"]));
  }
  const attngen_sizes sizes{
      .requests = count_of("requests", axes["requests"].value_or(0)),
      .tokens = count_of("tokens", tokens),
      .max_q_len = call.bounds.max_q_len,
      .max_kv_len = call.bounds.max_kv_len,
      .kv_index_width = count_of("kv_index_width", list_widths[0]),
      .extra_kv_index_width = count_of("extra_kv_index_width", list_widths[1])};
  if (!call.workspace) {
    std::size_t needed = 0;
    check(attngen_plan_bytes(&handle_, &sizes, &needed));
    if (call.like.is_none()) {
      throw InvalidArgument(
          fmt::format("with a stream or no tensor, give a buffer of {} bytes", needed));
    }
    make_workspace(call, needed);
  }
  check_scratch("buffer", *call.workspace, place());
  Addresses addresses(driver_, map_host_memory_, as_stream(call.stream));
  const std::vector<attngen_tensor> entries = entries_of(signature, call, axes, addresses);
  Plan plan{.bounds = call.bounds, .buffer = *call.workspace};
  void* const buffer = addresses.of(plan.buffer);
  {
    const nb::gil_scoped_release unlocked;
    check(attngen_make_plan(&handle_, &sizes, entries.data(), entries.size(), buffer,
                            bytes_of(plan.buffer), as_stream(call.stream), &plan.made));
  }
  return plan;
}

}  // namespace attngen::python
