// attngen._native. attngen/_native.pyi declares it, and the package checks what it is given.
#include <fmt/format.h>
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "attngen/expression.h"
#include "attngen/signature.h"
#include "dialect/format/formats.h"
#include "runtime/python/device_kernel.h"
#include "runtime/support/fork_guard.h"

namespace attngen::python {
namespace {

namespace nb = nanobind;
using ReadOnlyArray = nb::ndarray<nb::ro>;

std::string name_of(nb::dlpack::dtype type) {
  using enum nb::dlpack::dtype_code;
  switch (type.lanes == 1 ? nb::dlpack::dtype_code{type.code} : Complex) {
    case Int:
      return fmt::format("int{}", type.bits);
    case UInt:
      return fmt::format("uint{}", type.bits);
    case Float:
      return type.bits == 16 ? "f16" : fmt::format("float{}", type.bits);
    case Bfloat:
      return fmt::format("bf{}", type.bits);
    case Bool:
      return "bool";
    case Float8_E4M3FN:
      return "e4m3";
    case Float8_E4M3FNUZ:
      return "e4m3fnuz";
    case Float8_E5M2:
      return "e5m2";
    case Float8_E5M2FNUZ:
      return "e5m2fnuz";
    default:
      return fmt::format("DLPack type {} of {} bits", type.code, type.bits * type.lanes);
  }
}

std::string name_device(int type, int ordinal) {
  switch (type) {
    case nb::device::cpu::value:
    case nb::device::cuda_host::value:
    case nb::device::rocm_host::value:
      return "cpu";
    case nb::device::cuda::value:
    case nb::device::cuda_managed::value:
      return fmt::format("cuda:{}", ordinal);
    case nb::device::rocm::value:
      return fmt::format("rocm:{}", ordinal);
    default:
      return fmt::format("DLPack device type {}", type);
  }
}

Tensor tensor_of(const nb::capsule& capsule) {
  nb::ndarray<> mutable_array;
  const bool writable = nb::try_cast(capsule, mutable_array, /*convert=*/false);
  const auto array = std::make_shared<ReadOnlyArray>(
      writable ? ReadOnlyArray(mutable_array) : nb::cast<ReadOnlyArray>(capsule, false));
  Tensor tensor{.data = static_cast<std::byte*>(const_cast<void*>(array->data())),
                .element_bytes = static_cast<int>(array->itemsize()),
                .dtype = name_of(array->dtype()),
                .device = name_device(array->device_type(), array->device_id()),
                .writable = writable,
                .owner = array};
  for (std::size_t axis = 0; axis < array->ndim(); ++axis) {
    tensor.shape.push_back(static_cast<std::int64_t>(array->shape(axis)));
    tensor.stride_bytes.push_back(array->stride(axis) * tensor.element_bytes);
  }
  return tensor;
}

void load(DeviceKernel* kernel, std::string_view text, std::optional<bool> simulator,
          std::optional<int> ordinal, const std::optional<std::string>& target, bool strict) {
  const support::ForkGuard guard;
  jit::Options options{.strict = strict};
  if (simulator) options.device = *simulator ? jit::Device::Simulator : jit::Device::Gpu;
  if (target) options.target = parse_target(*target);
  const Spec spec = parse_spec(text);
  resolve(spec);  // A bad spec is named even where there is no driver.
  new (kernel) DeviceKernel(spec, options, ordinal);
}

void launch(const DeviceKernel& kernel, const Sizes& sizes, std::vector<Argument> tensors,
            std::vector<Argument> inputs, std::vector<Number> numbers, const Tensor* workspace,
            const Plan* plan, std::uintptr_t stream) {
  kernel.launch(sizes, {std::move(tensors), std::move(inputs), std::move(numbers)}, workspace, plan,
                stream);
}

Plan make_plan(const DeviceKernel& kernel, const Sizes& sizes, std::vector<Argument> tensors,
               std::vector<Argument> inputs, std::vector<Number> numbers, const Tensor& buffer,
               std::uintptr_t stream) {
  return kernel.plan(sizes, {std::move(tensors), std::move(inputs), std::move(numbers)}, buffer,
                     stream);
}

std::map<std::string, std::tuple<bool, int>> inputs_of(const DeviceKernel& kernel) {
  std::map<std::string, std::tuple<bool, int>> inputs;
  for (const auto& [name, is_float, axes] : expression_inputs(kernel.kernel().spec())) {
    inputs[name] = {is_float, axes};
  }
  return inputs;
}

template <std::string jit::Artifact::* kField>
const std::string& of_artifact(const DeviceKernel& kernel) {
  return kernel.kernel().artifact().*kField;
}

void define_errors(nb::module_& module) {
  const nb::exception<Error> error(module, "Error", PyExc_RuntimeError);
  const nb::exception<InvalidArgument> invalid(module, "InvalidArgument",
                                               nb::make_tuple(error, nb::handle(PyExc_ValueError)));
  const nb::exception<DriverError> driver(module, "DriverError", error);
  const nb::exception<CacheMiss> miss(module, "CacheMiss", error);
  for (const nb::handle type : std::initializer_list<nb::handle>{error, invalid, driver, miss}) {
    type.attr("__module__") = "attngen";
  }
}

void define_tables(nb::module_& module) {
  nb::class_<SpecKey>(module, "SpecKey")
      .def_ro("name", &SpecKey::name)
      .def_ro("takes_names", &SpecKey::takes_names)
      .def_ro("takes_counts", &SpecKey::takes_counts)
      .def_ro("takes_reals", &SpecKey::takes_reals)
      .def_ro("is_flag", &SpecKey::is_flag)
      .def_ro("default_value", &SpecKey::default_value);
  module.def("spec_keys", spec_keys);

  nb::class_<TensorAxis>(module, "TensorAxis")
      .def_ro("name", &TensorAxis::name)
      .def_ro("extent", &TensorAxis::extent)
      .def_ro("surplus", &TensorAxis::surplus);
  nb::class_<TensorInfo>(module, "TensorInfo")
      .def_ro("name", &TensorInfo::name)
      .def_ro("axes", &TensorInfo::axes)
      .def_ro("types", &TensorInfo::types)
      .def_ro("is_required", &TensorInfo::is_required)
      .def_ro("is_written", &TensorInfo::is_written);

  std::map<std::string_view, int> packed_columns;
  for (const formats::Format& format : formats::kFormats) {
    if (format.is_packed()) packed_columns[format.name] = format.packed_columns();
  }
  module.attr("packed_columns") = packed_columns;
  module.attr("rope_columns") = formats::kRopeColumns;
}

void define(nb::module_& module) {
  using WithoutGil = nb::call_guard<nb::gil_scoped_release>;
  nb::set_leak_warnings(false);  // Other libraries' caches hold kernels until the process ends.
  module.attr("version") = attngen_version();
  define_errors(module);
  define_tables(module);

  nb::class_<Tensor>(module, "Tensor")
      .def("__init__",
           [](Tensor* self, const nb::capsule& from) { new (self) Tensor(tensor_of(from)); })
      .def_ro("shape", &Tensor::shape)
      .def_ro("stride_bytes", &Tensor::stride_bytes)
      .def_ro("element_bytes", &Tensor::element_bytes)
      .def_ro("dtype", &Tensor::dtype)
      .def_ro("device", &Tensor::device)
      .def_ro("writable", &Tensor::writable);

  const nb::class_<Plan> plan(module, "Plan");

  nb::class_<DeviceKernel>(module, "Kernel")
      .def("__init__", load, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg().none(),
           nb::arg(), WithoutGil())
      .def_prop_ro("spec", [](const DeviceKernel& self) { return to_string(self.kernel().spec()); })
      .def_prop_ro(
          "target",
          [](const DeviceKernel& self) { return to_string(self.kernel().artifact().target); })
      .def_prop_ro("device", &DeviceKernel::device)
      .def_prop_ro("inputs", inputs_of)
      .def_prop_ro("cache_key", of_artifact<&jit::Artifact::cache_key>)
      .def_prop_ro("schedule", of_artifact<&jit::Artifact::schedule>)
      .def("signature",
           [](const DeviceKernel& self, const std::vector<std::string_view>& given) {
             return signature(self.kernel().spec(), given);
           })
      .def("workspace_bytes", &DeviceKernel::workspace_bytes)
      .def("launch", launch, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
           nb::arg().none(), nb::arg(), WithoutGil())
      .def("plan_bytes", &DeviceKernel::plan_bytes)
      .def("plan", make_plan, WithoutGil());
}

}  // namespace
}  // namespace attngen::python

NB_MODULE(_native, module) { attngen::python::define(module); }
