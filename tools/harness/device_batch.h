// A batch in device memory, and its launch through the public API.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "attngen/jit.h"
#include "runtime/driver/driver.h"
#include "tools/harness/tensor.h"

namespace attngen::harness {

/// Owns device memory. It has a valid address even when empty, but no slack otherwise, so that the
/// simulator catches the smallest overrun.
class DeviceBuffer {
 public:
  DeviceBuffer(driver::Driver& driver, std::size_t bytes);

  char* data() const { return memory_.get(); }
  std::size_t bytes() const { return bytes_; }

 private:
  struct Free {
    driver::Driver* driver;
    void operator()(char* memory) const { driver->free(memory); }
  };

  std::unique_ptr<char, Free> memory_;
  std::size_t bytes_;
};

class DeviceBatch {
 public:
  /// Uploads inputs that have passed check_inputs, and fills the outputs and workspace with NaN.
  /// `driver` must be the kernel's. `limits` default to the tightest.
  DeviceBatch(driver::Driver& driver, jit::Kernel kernel, const Tensors& inputs,
              std::optional<Limits> limits = {});

  /// An input, an output, "workspace" or "plan".
  const DeviceBuffer& buffer(const std::string& name) const { return buffers_.at(name); }

  /// What launch() passes, by the spec's op. A caller may change them.
  AttentionArgs& attention_args() { return attention_args_; }
  AppendArgs& append_args() { return append_args_; }
  CalibrateArgs& calibrate_args() { return calibrate_args_; }
  MergeArgs& merge_args() { return merge_args_; }

  /// Enqueues a plan, which later launches use.
  void plan(jit::Stream stream = nullptr);

  /// Only enqueues.
  void launch(jit::Stream stream = nullptr) const;

  /// Waits, and returns the tensors that the op writes.
  Tensors download() const;

 private:
  void add_poisoned(const std::string& name, std::size_t bytes);
  void add_output(const std::string& name, Scalar type, const Shape& shape);
  void bind_attention_args(const Tensors& inputs, const Limits& limits);
  void bind_named_inputs(const Tensors& inputs);
  void bind_write_args(const Tensors& inputs);

  /// Gives each tensor of the arguments its buffer.
  template <class Args>
  Args with_tensors(Args args) const;

  /// Null if there is no such buffer.
  template <class T = void>
  T* address(const std::string& name) const {
    return buffers_.contains(name) ? reinterpret_cast<T*>(buffer(name).data()) : nullptr;
  }

  driver::Driver* driver_;
  jit::Kernel kernel_;
  Spec spec_;
  std::map<std::string, DeviceBuffer> buffers_;
  Tensors output_shapes_;  ///< Without bytes.
  std::vector<NamedTensor> named_tensors_;
  std::vector<NamedScalar> named_scalars_;
  AttentionArgs attention_args_;
  AppendArgs append_args_;
  CalibrateArgs calibrate_args_;
  MergeArgs merge_args_;
};

/// Gets the kernel, uploads, launches and downloads.
Tensors run_kernel(const Spec& spec, const Tensors& inputs, const jit::Options& options);

}  // namespace attngen::harness
