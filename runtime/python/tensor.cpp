#include "runtime/python/tensor.h"

#include <fmt/format.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/string_view.h>

#include <algorithm>
#include <numeric>
#include <optional>

namespace attngen::python {
namespace {

namespace dlpack = nb::dlpack;

std::string_view name_of(dlpack::dtype type) {
  using enum dlpack::dtype_code;
  struct Name {
    dlpack::dtype_code code;
    int bits;
    std::string_view text;
  };
  // clang-format off
  static constexpr Name kNames[] = {
      {Bfloat, 16, "bf16"}, {Int, 32, "int32"}, {Float, 16, "f16"}, {Float, 32, "float32"},
      {Float8_E4M3FN, 8, "e4m3"}, {Float8_E4M3FNUZ, 8, "e4m3fnuz"}, {Float8_E5M2, 8, "e5m2"},
      {Float8_E5M2FNUZ, 8, "e5m2fnuz"}, {Int, 64, "int64"}, {UInt, 8, "uint8"}, {Bool, 8, "bool"},
      {Int, 8, "int8"}, {Int, 16, "int16"}, {UInt, 16, "uint16"}, {UInt, 32, "uint32"},
      {UInt, 64, "uint64"}, {Float, 64, "float64"}, {Complex, 64, "complex64"},
      {Complex, 128, "complex128"}, {Float8_E8M0FNU, 8, "e8m0"}};
  // clang-format on
  if (dlpack::dtype_code{type.code} == Float4_E2M1FN && type.lanes == 2) return "e2m1";
  for (const auto& [code, bits, text] : kNames) {
    if (code == dlpack::dtype_code{type.code} && bits == type.bits && type.lanes == 1) return text;
  }
  return "of an unknown type";
}

Place place_of(dlpack::device device) {
  switch (device.device_type) {
    case nb::device::cpu::value:
    case nb::device::cuda_host::value:
    case nb::device::rocm_host::value:
      return {};
    case nb::device::cuda::value:
    case nb::device::cuda_managed::value:
      return {Place::Kind::Cuda, device.device_id};
    case nb::device::rocm::value:
      return {Place::Kind::Rocm, device.device_id};
    default:
      return {Place::Kind::Other, device.device_type};
  }
}

Tensor tensor_of(const dlpack::dltensor& given, bool writable, nb::object owner) {
  if (given.ndim > Tensor::kMostAxes) {
    throw nb::buffer_error(fmt::format("it has {} axes", given.ndim).c_str());
  }
  Tensor tensor{.data = static_cast<std::byte*>(given.data) + given.byte_offset,
                .axes = given.ndim,
                .element_bytes = (given.dtype.bits * given.dtype.lanes + 7) / 8,
                .dtype = name_of(given.dtype),
                .place = place_of(given.device),
                .writable = writable,
                .owner = std::move(owner)};
  for (int axis = 0; axis < given.ndim; ++axis) {
    tensor.extents[axis] = given.shape[axis];
    tensor.stride_bytes[axis] = given.strides[axis] * tensor.element_bytes;
  }
  return tensor;
}

struct ManagedTensor {
  std::uint32_t major, minor;
  void* context;
  void (*release)(ManagedTensor* self);
  std::uint64_t flags;
  dlpack::dltensor tensor;
};

/// The start of DLPack's table of C functions, which describe a tensor without making a capsule.
struct ExchangeApi {
  std::uint32_t major, minor;
  const void* earlier;
  int (*allocate)(dlpack::dltensor* prototype, ManagedTensor** made, void* context,
                  void (*report)(void* context, const char* kind, const char* message));
  std::array<void*, 2> conversions;
  int (*describe)(PyObject* array, dlpack::dltensor* tensor);
};

/// It is never destroyed, as the interpreter may end first.
struct Torch {
  static const Torch* of(nb::handle array) {
    static const Torch* torch = nullptr;
    if (torch == nullptr) {
      static const PackageFunction kTensorType("_libraries", "torch_tensor_type");
      const nb::object type = kTensorType();
      if (!type.is_none()) torch = new Torch(type);
    }
    return torch != nullptr && torch->is_plain(array) ? torch : nullptr;
  }

  explicit Torch(const nb::object& tensor_type) : type(tensor_type) {
    const nb::object table = type.attr("__dlpack_c_exchange_api__");
    api = static_cast<const ExchangeApi*>(nb::cast<nb::capsule>(table).data("dlpack_exchange_api"));
  }

  /// Other subclasses may hold no memory of their own.
  bool is_plain(nb::handle array) const {
    const bool can_describe = api->major == 1 && api->describe != nullptr;
    return can_describe && (array.type().is(type) || array.type().is(parameter));
  }

  /// Nothing for a tensor that _libraries.view will refuse in words.
  std::optional<dlpack::dltensor> describe(nb::handle array) const {
    const auto is_true = [](const nb::object& flag) { return flag.ptr() == Py_True; };
    if (is_true(nb::getattr(array, requires_grad)) && is_true(is_grad_enabled())) return {};
    if (is_true(is_neg(array))) return {};
    dlpack::dltensor tensor;
    if (api->describe(array.ptr(), &tensor) == 0 && tensor.ndim <= Tensor::kMostAxes) return tensor;
    PyErr_Clear();
    return {};
  }

  nb::object type;
  nb::object parameter = nb::module_::import_("torch.nn").attr("Parameter");
  nb::object is_grad_enabled = nb::module_::import_("torch").attr("is_grad_enabled");
  nb::object requires_grad = nb::steal(PyUnicode_InternFromString("requires_grad"));
  nb::object is_neg = type.attr("is_neg");
  const ExchangeApi* api = nullptr;
};

}  // namespace

std::string Place::text() const {
  if (kind == Kind::Other) return fmt::format("DLPack device type {}", ordinal);
  if (kind == Kind::Host) return "cpu";
  return fmt::format("{}:{}", kind == Kind::Cuda ? "cuda" : "rocm", ordinal);
}

std::int64_t Tensor::elements() const {
  return std::reduce(extents.begin(), extents.begin() + axes, std::int64_t{1}, std::multiplies());
}

Strides Tensor::strides(std::string_view name, bool strides_last_axis) const {
  if (axes == 0) return {};
  const int last = axes - 1;
  const bool is_empty = elements() == 0;
  const bool is_strided = !is_empty && extents[last] > 1 && stride_bytes[last] != element_bytes;
  if (is_strided && !strides_last_axis) {
    throw InvalidArgument(
        fmt::format("{}'s last axis must be contiguous, but has a stride of {} bytes", name,
                    stride_bytes[last]));
  }
  // A library may give any stride to an axis that has one entry.
  std::array<std::int64_t, kMostAxes> steps = stride_bytes;
  std::int64_t contiguous = extents[last] * element_bytes;
  for (int axis = last - 1; axis >= 0; --axis) {
    if (is_empty || extents[axis] == 1) steps[axis] = contiguous;
    if (!is_empty) contiguous *= extents[axis];
  }
  return Strides(std::span(steps).first(is_strided ? axes : last));
}

bool Tensor::has_aligned_rows() const {
  if (axes == 0) return true;
  auto bits = reinterpret_cast<std::intptr_t>(data);
  for (int axis = 0; axis + 1 < axes; ++axis) bits |= extents[axis] > 1 ? stride_bytes[axis] : 0;
  return bits % (extents[axes - 1] * element_bytes % 16 == 0 ? 16 : 8) == 0;
}

bool Tensor::join_first_axes() {
  const bool has_one_stride =
      extents[0] <= 1 || extents[1] <= 1 || stride_bytes[0] == extents[1] * stride_bytes[1];
  if (!has_one_stride) return false;
  if (extents[1] == 1) stride_bytes[1] = stride_bytes[0];
  extents[1] *= extents[0];
  for (auto* numbers : {&extents, &stride_bytes})
    std::shift_left(numbers->begin(), numbers->end(), 1);
  --axes;
  return true;
}

void Tensor::check_writable(std::string_view name) const {
  if (!writable)
    throw InvalidArgument(fmt::format("{} is read-only, but this kernel writes it", name));
  for (int axis = 0; axis < axes; ++axis) {
    if (stride_bytes[axis] != 0 || extents[axis] <= 1 || elements() == 0) continue;
    throw InvalidArgument(
        fmt::format("{} is broadcast along an axis, but this kernel writes it", name));
  }
}

Tensor tensor_of(const nb::capsule& capsule) {
  using ReadOnlyArray = nb::ndarray<nb::ro>;
  nb::ndarray<> mutable_array;
  const bool writable = nb::try_cast(capsule, mutable_array, /*convert=*/false);
  auto* const array = new ReadOnlyArray(writable ? ReadOnlyArray(mutable_array)
                                                 : nb::cast<ReadOnlyArray>(capsule, false));
  nb::capsule owner(array, [](void* held) noexcept { delete static_cast<ReadOnlyArray*>(held); });
  return tensor_of({.data = const_cast<void*>(array->data()),
                    .device = {array->device_type(), array->device_id()},
                    .ndim = static_cast<std::int32_t>(array->ndim()),
                    .dtype = array->dtype(),
                    .shape = const_cast<std::int64_t*>(array->shape_ptr()),
                    .strides = const_cast<std::int64_t*>(array->stride_ptr())},
                   writable, std::move(owner));
}

Tensor view(std::string_view name, nb::handle array, std::uintptr_t stream) {
  if (const Torch* torch = Torch::of(array)) {
    if (const auto tensor = torch->describe(array))
      return tensor_of(*tensor, true, nb::borrow(array));
  }
  if (nb::isinstance<Tensor>(array)) return nb::cast<Tensor>(array);
  static const PackageFunction kView("_libraries", "view");
  return nb::cast<Tensor>(kView(name, array, stream));
}

std::optional<Tensor> allocate_bytes(nb::handle like, std::int64_t bytes) {
  const Torch* torch = Torch::of(like);
  dlpack::dltensor prototype;
  if (torch == nullptr || torch->api->describe(like.ptr(), &prototype) != 0) return {};
  prototype = {
      .device = prototype.device, .ndim = 1, .dtype = nb::dtype<std::uint8_t>(), .shape = &bytes};
  ManagedTensor* made = nullptr;
  // The caller then tries in Python, which raises the library's own error.
  if (torch->api->allocate(&prototype, &made, nullptr, [](void*, const char*, const char*) {}) != 0)
    return {};
  nb::capsule owner(made, [](void* held) noexcept {
    auto* const managed = static_cast<ManagedTensor*>(held);
    managed->release(managed);
  });
  return tensor_of(made->tensor, true, std::move(owner));
}

PackageFunction::PackageFunction(const char* module, const char* name)
    : module_(nb::module_::import_(fmt::format("attngen.{}", module).c_str()).release()),
      name_(PyUnicode_InternFromString(name)) {}

}  // namespace attngen::python
