// From a spec to a kernel that can be launched.
//
//   jit::Kernel kernel = jit::get_kernel({.op = Op::Decode, .heads = 32, .kv_heads = 8,
//                                         .head_dim = 128, .kv_dtype = DType::E4M3});
//   std::size_t bytes = kernel.workspace_bytes(limits);
//   kernel.launch(args, stream);
#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "attngen/args.h"
#include "attngen/compile.h"
#include "attngen/precompile.h"

namespace attngen::jit {

/// Which driver runs the kernel. Default is the GPU's, unless ATTNGEN_DEVICE is "sim".
enum class Device { Default, Gpu, Simulator };

struct Options {
  Device device = Device::Default;
  std::optional<Target> target;  ///< By default the device's. It must be able to run this one.
  CompileOptions compile;
  bool strict = false;  ///< Throw CacheMiss rather than compile. ATTNGEN_STRICT=1 does the same.
};

/// A CUstream or cudaStream_t. Null is the default stream.
using Stream = void*;

struct LoadedModule;

/// A handle that is cheap to copy and safe to use from any thread.
class ATTNGEN_API Kernel {
 public:
  /// Enough for any launch within `limits`. May be 0.
  std::size_t workspace_bytes(const Limits& limits) const;

  /// Enough for any plan within `limits`.
  std::size_t plan_bytes(const Limits& limits) const;

  /// Enqueues a small kernel that reads the lengths and deals out the work, for all layers of a
  /// step. Like a launch it can be captured, and a replay plans for the lengths of that time.
  Plan plan(const PlanArgs& args, Stream stream = nullptr) const;

  /// Checks the arguments and enqueues. Unless ATTNGEN_CHECK=1, it never allocates, synchronises
  /// or reads device memory.
  void launch(const AttentionArgs& args, Stream stream = nullptr) const;
  void launch(const AppendArgs& args, Stream stream = nullptr) const;
  void launch(const CalibrateArgs& args, Stream stream = nullptr) const;
  void launch(const MergeArgs& args, Stream stream = nullptr) const;

  /// Resolved, with the scale that this handle was asked for.
  Spec spec() const;

  /// Shared by every handle with the same cache key.
  const Artifact& artifact() const;

 private:
  friend Kernel get_kernel(const Spec& spec, const Options& options);
  Kernel(std::shared_ptr<const LoadedModule> module, double scale);

  std::shared_ptr<const LoadedModule> module_;
  double scale_;
};

/// Compiles the kernel, or finds it in the cache, and loads it into the calling thread's context.
/// A thread with no context gets the primary context of device 0. Thread-safe.
ATTNGEN_API Kernel get_kernel(const Spec& spec, const Options& options = {});

}  // namespace attngen::jit
