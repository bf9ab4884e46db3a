#include "runtime/driver/cuda_driver.h"

#include <fmt/format.h>

#include <limits>
#include <utility>

#include "runtime/driver/common_driver.h"

namespace attngen::driver {
namespace {

using namespace api;

/// The compute capabilities that run a target's PTX.
struct TargetNeeds {
  Target target;
  int least;
  int most = std::numeric_limits<int>::max();
};

/// The best comes last. An "a" target is for one chip, and an "f" target for one major version.
constexpr TargetNeeds kTargetNeeds[] = {{Target::Sm80, 80},         {Target::Sm86, 86},
                                        {Target::Sm89, 89},         {Target::Sm90a, 90, 90},
                                        {Target::Sm100f, 100, 109}, {Target::Sm100a, 100, 100},
                                        {Target::Sm120, 120}};

class CudaDriver final : public CommonDriver {
 public:
  explicit CudaDriver(SharedLibrary library) : CommonDriver(Vendor::Nvidia, std::move(library)) {
    if (elapsed_time_.function == nullptr) {  // Drivers before 12.8 have the old name.
      elapsed_time_ = bind<Result(float*, Handle, Handle)>("cuEventElapsedTime");
    }
    initialize();
  }

  Context current_context() override {
    Handle handle = nullptr;
    call(cuCtxGetCurrent, &handle);
    if (handle == nullptr) {
      handle = primary_context(0);
      call(cuCtxSetCurrent, handle);
    }
    unsigned long long id = 0;
    int device = 0;
    call(cuCtxGetId, handle, &id);
    call(current_device_, &device);
    return {handle, id, device};
  }

  void select_device(int ordinal) override { call(cuCtxSetCurrent, primary_context(ordinal)); }

  void on_device(int ordinal, const std::function<void()>& body) override {
    Handle current = nullptr;
    call(cuCtxGetCurrent, &current);
    const bool is_there = current != nullptr && current_context().device == ordinal;
    within({is_there ? current : primary_context(ordinal)}, body);
  }

  void within(const Context& context, const std::function<void()>& body) override {
    const ContextScope scope(*this, context.handle);
    body();
  }

  DeviceInfo device_info() override {
    DeviceInfo info = common_device_info();
    const std::optional<Target> target = best_cuda_target(info.compute_capability);
    if (!target) {
      throw DriverError(
          fmt::format("{} has compute capability {}.{}, but attngen needs 8.0 or more", info.name,
                      info.compute_capability / 10, info.compute_capability % 10));
    }
    info.target = *target;
    return info;
  }

  bool can_run(Target target) override {
    return cuda_chip_runs(common_device_info().compute_capability, target);
  }

  Module load_module(std::string_view binary, const std::string& assembly) override {
    const RelaxedCapture relaxed(*this);
    Handle module = nullptr;
    const void* image = binary.data();  // A cubin states its own size.
    // A cubin from a newer ptxas than the driver, or for a sibling chip, is rejected.
    std::string refusal;
    if (!binary.empty()) {
      const Result result = attempt(load_module_, &module, image, 0U, nullptr, nullptr);
      if (result == kSuccess) return {module, true};
      refusal = describe(load_module_.symbol, result);
    }
    std::array<char, 4096> log{};
    std::array options = {kJitErrorLog, kJitErrorLogBytes};
    std::array<void*, 2> values = {log.data(), as_pointer(log.size() - 1)};
    const Result result = attempt(load_module_, &module, assembly.c_str(), unsigned{options.size()},
                                  options.data(), values.data());
    if (result == kSuccess) return {module, false, refusal};
    std::string message = describe(load_module_.symbol, result);
    if (message.find(log.data()) == message.npos) message += fmt::format("\n{}", log.data());
    throw DriverError(message);
  }

  Function get_function(Module module, const std::string& name, int shared_bytes) override {
    const Function function = CommonDriver::get_function(module, name, shared_bytes);
    const RelaxedCapture relaxed(*this);
    call(cuFuncSetAttribute, function.handle, kFunctionDynamicSharedBytes, shared_bytes);
    return function;
  }

  void launch(const Context& context, Function function, std::array<unsigned, 3> grid, int threads,
              int shared_bytes, jit::Stream stream, void** parameters) override {
    const ContextScope scope(*this, context.handle);
    CudaLaunchAttribute overlap{kOverlapsLastKernel, {1}};
    const CudaLaunchConfig config{{grid[0], grid[1], grid[2]},
                                  {static_cast<unsigned>(threads), 1, 1},
                                  static_cast<unsigned>(shared_bytes),
                                  stream,
                                  &overlap,
                                  1};
    const Result result =
        function.overlaps ? attempt(cuLaunchKernelEx, &config, function.handle, parameters, nullptr)
                          : attempt(launch_, function.handle, grid[0], grid[1], grid[2], threads,
                                    1U, 1U, shared_bytes, stream, parameters, nullptr);
    if (result == kSuccess) return;
    const std::string message =
        describe(function.overlaps ? cuLaunchKernelEx.symbol : launch_.symbol, result);
    // Only the driver knows which streams will do: it takes those of green contexts too.
    Handle owner = nullptr;
    if (result == kInvalidHandle && attempt(cuStreamGetCtx, stream, &owner) == kSuccess &&
        owner != context.handle) {
      const ContextScope owner_scope(*this, owner);
      refuse_stream(context.device, current_context().device);
    }
    throw DriverError(message);
  }

  bool encode_map(const Context& context, const TensorBoxes& tensor, TensorMap& map) override {
    constexpr std::int64_t kStrideLimit = std::int64_t{1} << 40;
    std::array<std::uint64_t, 3> strides{};
    for (std::size_t axis = 0; axis < strides.size(); ++axis) {
      const std::int64_t stride = tensor.stride_bytes[axis];
      if (stride <= 0 || stride >= kStrideLimit) return false;
      strides[axis] = stride;
    }
    const std::array<unsigned, 4> box = {
        static_cast<unsigned>(tensor.box_row_bytes / tensor.element_bytes),
        static_cast<unsigned>(tensor.box_rows), 1, 1};
    const std::array<unsigned, 4> every_element = {1, 1, 1, 1};
    const ContextScope scope(*this, context.handle);
    return attempt(cuTensorMapEncodeTiled, static_cast<void*>(&map),
                   tensor.element_bytes == 1 ? kMapOfBytes : kMapOfHalves, unsigned{box.size()},
                   as_pointer(tensor.address), tensor.extents.data(), std::as_const(strides).data(),
                   box.data(), every_element.data(), kNoInterleave,
                   tensor.box_row_bytes == 64 ? kSwizzle64 : kSwizzle128, kPromote128,
                   kFillZeros) == kSuccess;
  }

  std::size_t l2_cache_bytes() override { return attribute(kL2CacheBytes); }

 private:
  /// Makes a context current for a while, if it is not already.
  class ContextScope {
   public:
    ContextScope(const CudaDriver& driver, Handle context) {
      Handle current = nullptr;
      driver.call(driver.cuCtxGetCurrent, &current);
      if (current == context) return;
      driver.call(driver.cuCtxPushCurrent_v2, context);
      pop_ = driver.cuCtxPopCurrent_v2;
    }
    ContextScope(const ContextScope&) = delete;
    ContextScope& operator=(const ContextScope&) = delete;
    ~ContextScope() {
      Handle popped = nullptr;
      call_quietly(pop_, &popped);
    }

   private:
    Entry<Result(Handle*)> pop_{};
  };

  /// The context is never released, as our modules live in it.
  Handle primary_context(int ordinal) {
    int device = 0;
    Handle context = nullptr;
    call(cuDeviceGet, &device, ordinal);
    call(cuDevicePrimaryCtxRetain, &context, device);
    return context;
  }

  std::array<const char*, 2> result_texts(Result result) const override {
    const char* name = nullptr;
    const char* meaning = nullptr;
    call_quietly(cuGetErrorName, result, &name);
    call_quietly(cuGetErrorString, result, &meaning);
    return {name, meaning};
  }

  ATTNGEN_CUDA_FUNCTIONS(ATTNGEN_BIND_OWN)
};

}  // namespace

std::unique_ptr<Driver> make_cuda_driver(SharedLibrary library) {
  return std::make_unique<CudaDriver>(std::move(library));
}

bool cuda_chip_runs(int compute_capability, Target target) {
  for (const TargetNeeds& needs : kTargetNeeds) {
    if (needs.target != target) continue;
    return needs.least <= compute_capability && compute_capability <= needs.most;
  }
  return false;
}

std::optional<Target> best_cuda_target(int compute_capability) {
  std::optional<Target> best;
  for (const TargetNeeds& needs : kTargetNeeds) {
    if (cuda_chip_runs(compute_capability, needs.target)) best = needs.target;
  }
  return best;
}

}  // namespace attngen::driver
