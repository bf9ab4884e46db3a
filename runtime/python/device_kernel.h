// A kernel on a device that was named, launched on tensors in place of addresses.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "runtime/c_api/named_launch.h"
#include "runtime/driver/driver.h"
#include "runtime/python/tensor.h"

namespace attngen::python {

/// The fields of attngen_sizes, by name.
using Sizes = std::map<std::string, std::int64_t>;

/// A name, its tensor, and the strides that the library wants for it.
using Argument = std::tuple<std::string, const Tensor*, std::vector<std::int64_t>>;

/// A scalar that an expression names, and whether it is a float.
using Number = std::tuple<std::string, double, bool>;

/// What a launch is given by name.
struct Arguments {
  std::vector<Argument> tensors;
  std::vector<Argument> inputs;  ///< Of expressions, as are the numbers.
  std::vector<Number> numbers;
};

/// It keeps its buffer alive.
struct Plan {
  attngen_plan made;
  Tensor buffer;
};

class DeviceKernel {
 public:
  /// Without an ordinal, it is loaded on the thread's current device.
  DeviceKernel(const Spec& spec, const jit::Options& options, std::optional<int> ordinal);

  const jit::Kernel& kernel() const { return handle_.kernel; }

  /// Where its tensors must be, as Tensor::device spells it.
  std::string device() const;

  std::size_t workspace_bytes(const Sizes& sizes) const;
  void launch(const Sizes& sizes, const Arguments& arguments, const Tensor* workspace,
              const Plan* plan, std::uintptr_t stream) const;

  std::size_t plan_bytes(const Sizes& sizes) const;
  Plan plan(const Sizes& sizes, const Arguments& arguments, const Tensor& buffer,
            std::uintptr_t stream) const;

 private:
  driver::Driver& driver_;
  bool uses_host_memory_;
  int ordinal_;
  attngen_kernel handle_;
};

}  // namespace attngen::python
