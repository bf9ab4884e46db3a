// attngen._native. attngen/_native.pyi declares it.
#include <fmt/format.h>
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "dialect/format/formats.h"
#include "runtime/python/device_kernel.h"
#include "runtime/support/fork_guard.h"

namespace attngen::python {
namespace {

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

template <bool kOfPlan>
std::size_t bytes_for(const DeviceKernel& kernel, std::int64_t requests, std::int64_t tokens,
                      nb::handle max_q_len, nb::handle max_kv_len) {
  return kernel.bytes_for(requests, tokens,
                          {bound_of("max_q_len", max_q_len), bound_of("max_kv_len", max_kv_len)},
                          kOfPlan);
}

std::map<std::string_view, Tensor> views_of(const Call& call) {
  std::map<std::string_view, Tensor> views;
  for (const Call::Argument& argument : call.arguments)
    views[name_of(argument.id)] = argument.tensor;
  return views;
}

std::vector<std::string> byte_inputs_of(const Call& call) {
  std::vector<std::string> names;
  for (const auto& [name, tensor, number] : call.inputs) {
    if (tensor && (tensor->dtype == "bool" || tensor->dtype == "uint8")) names.push_back(name);
  }
  return names;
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

  std::map<std::string_view, int> packed_columns;
  for (const formats::Format& format : formats::kFormats) {
    if (format.is_packed()) packed_columns[format.name] = format.packed_columns();
  }
  module.attr("packed_columns") = packed_columns;
  module.attr("rope_columns") = formats::kRopeColumns;
}

void define_calls(nb::module_& module) {
  nb::class_<Tensor>(module, "Tensor")
      .def("__init__",
           [](Tensor* self, const nb::capsule& from) { new (self) Tensor(tensor_of(from)); })
      .def_prop_ro(
          "shape",
          [](const Tensor& self) { return std::vector(self.shape().begin(), self.shape().end()); })
      .def_ro("dtype", &Tensor::dtype)
      .def_prop_ro("has_aligned_rows", &Tensor::has_aligned_rows)
      .def_prop_ro("device", [](const Tensor& self) { return self.place.text(); });

  const nb::class_<Plan> plan(
      module, "Plan",
      "How a step's work is dealt out, from Kernel.plan. It serves all kernels of the same shape.");
  plan.attr("__module__") = "attngen";

  nb::class_<Call>(module, "Call")
      .def(nb::init<const nb::dict&, std::optional<std::uintptr_t>, bool>(), nb::arg(),
           nb::arg().none(), nb::arg())
      .def("add", &Call::add)
      .def("extent", [](const Call& self, std::string_view name,
                        int axis) { return self.find(name)->extents.at(axis); })
      .def_prop_ro("fingerprint", &Call::fingerprint)
      .def_prop_ro("views", views_of)
      .def_prop_ro("byte_inputs", byte_inputs_of)
      .def_prop_ro("max_q_len", [](const Call& self) { return self.bounds.max_q_len; })
      .def_ro("keys", &Call::keys)
      .def_ro("batch", &Call::batch)
      .def_ro("device", &Call::device)
      .def_ro("like", &Call::like);
}

void define(nb::module_& module) {
  nb::set_leak_warnings(false);  // Other libraries' caches hold kernels until the process ends.
  module.attr("version") = attngen_version();
  module.attr("ask_for_simulator") = kAskForSimulator;
  define_errors(module);
  define_tables(module);
  define_calls(module);

  nb::class_<DeviceKernel>(module, "Kernel")
      .def("__init__", load, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg().none(),
           nb::arg(), nb::call_guard<nb::gil_scoped_release>())
      .def_prop_ro("spec", [](const DeviceKernel& self) { return to_string(self.kernel().spec()); })
      .def_prop_ro(
          "target",
          [](const DeviceKernel& self) { return to_string(self.kernel().artifact().target); })
      .def_prop_ro("device", [](const DeviceKernel& self) { return self.place().text(); })
      .def_prop_ro("cache_key", of_artifact<&jit::Artifact::cache_key>)
      .def_prop_ro("schedule", of_artifact<&jit::Artifact::schedule>)
      .def("workspace_bytes", bytes_for<false>, nb::arg(), nb::arg(), nb::arg().none(),
           nb::arg().none())
      .def("plan_bytes", bytes_for<true>, nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none())
      .def("launch", &DeviceKernel::launch)
      .def(
          "launch_with",
          [](DeviceKernel& self, const nb::dict& keywords, std::optional<std::uintptr_t> stream) {
            Call call(keywords, stream, /*takes_keys=*/false);
            self.launch(call);
          },
          nb::arg(), nb::arg().none())
      .def("plan", &DeviceKernel::plan);
}

}  // namespace
}  // namespace attngen::python

NB_MODULE(_native, module) { attngen::python::define(module); }
