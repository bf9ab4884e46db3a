// A kernel on a device that was named, launched on tensors in place of addresses.
#pragma once

#include <optional>
#include <unordered_map>

#include "attngen/expression.h"
#include "runtime/c_api/named_launch.h"
#include "runtime/python/addresses.h"
#include "runtime/python/checks.h"

namespace attngen::python {

/// All but its constructor need the interpreter's lock, which they release while they enqueue.
class DeviceKernel {
 public:
  /// Without an ordinal, it is loaded on the thread's current device.
  DeviceKernel(const Spec& spec, const jit::Options& options, std::optional<int> ordinal);

  const jit::Kernel& kernel() const { return handle_.kernel; }

  /// Where its tensors must be.
  Place place() const;

  /// Of a workspace, or of a plan's buffer.
  std::size_t bytes_for(std::int64_t requests, std::int64_t tokens, Bounds bounds,
                        bool of_plan) const;

  void launch(Call& call);
  /// The call's workspace is the plan's buffer.
  Plan plan(Call& call, std::int64_t tokens, std::array<std::int64_t, 2> list_widths);

 private:
  const Signature& signature_for(const Call& call);
  std::vector<attngen_tensor> entries_of(const Signature& signature, const Call& call,
                                         const Axes& axes, Addresses& addresses) const;
  attngen_tensor entry_of(const Call::Input& input, Addresses& addresses) const;

  driver::Driver& driver_;
  MapHostMemory map_host_memory_;  ///< Null for a GPU.
  int ordinal_;
  attngen_kernel handle_;
  Spec spec_ = handle_.kernel.spec();
  std::vector<ExpressionInput> inputs_ = expression_inputs(spec_);
  std::vector<std::string> byte_inputs_ = byte_inputs(spec_);
  std::unordered_map<tensors::Given, Signature> signatures_;
};

}  // namespace attngen::python
