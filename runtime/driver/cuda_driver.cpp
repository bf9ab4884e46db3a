#include "runtime/driver/cuda_driver.h"

#include <fmt/format.h>

#include <utility>

#include "runtime/driver/cuda_api.h"

namespace attngen::driver {
namespace {

using namespace cuda;

struct TargetNeeds {
  Target target;
  int compute_capability;
  bool exact;  ///< Code for an "a" target runs on that one chip only.
};

/// Oldest first.
constexpr TargetNeeds kTargetNeeds[] = {{Target::Sm80, 80, false},   {Target::Sm86, 86, false},
                                        {Target::Sm89, 89, false},   {Target::Sm90a, 90, true},
                                        {Target::Sm100a, 100, true}, {Target::Sm120, 120, false}};

/// A missing symbol is an error only when it is called, so a driver need not have them all.
template <class Signature>
struct Entry {
  const char* symbol;
  Signature* function;
};

struct Api {
  template <class Signature>
  static Entry<Signature> bind(const SharedLibrary& library, const char* symbol) {
    return {symbol, reinterpret_cast<Signature*>(library.find(symbol))};
  }

  SharedLibrary library;
#define ATTNGEN_BIND(name, symbol, parameters) \
  Entry<Result parameters> name = bind<Result parameters>(library, #symbol);  // NOLINT
  ATTNGEN_CUDA_FUNCTIONS(ATTNGEN_BIND)
#undef ATTNGEN_BIND
};

Address address_of(const void* device) { return reinterpret_cast<Address>(device); }

/// The driver takes some integers in place of pointers, and we hand out its addresses as pointers.
void* as_pointer(unsigned long long value) {
  return reinterpret_cast<void*>(value);  // NOLINT(performance-no-int-to-ptr)
}

class CudaDriver final : public Driver {
 public:
  explicit CudaDriver(SharedLibrary library)
      : api_{std::move(library)},
        simulator_error_(reinterpret_cast<const char* (*)()>(find_symbol("attngenSimLastError"))) {
    if (api_.cuEventElapsedTime.function == nullptr) {  // Drivers before 12.8 have the old name.
      api_.cuEventElapsedTime =
          Api::bind<Result(float*, Handle, Handle)>(api_.library, "cuEventElapsedTime");
    }
    call(api_.cuInit, 0U);
  }

  bool is_simulator() const override { return simulator_error_ != nullptr; }
  const std::string& library_path() const override { return api_.library.path(); }
  void* find_symbol(const char* name) const override { return api_.library.find(name); }

  Context current_context() override {
    Handle handle = nullptr;
    call(api_.cuCtxGetCurrent, &handle);
    if (handle == nullptr) {
      cuda::Device device = 0;
      call(api_.cuDeviceGet, &device, 0);
      call(api_.cuDevicePrimaryCtxRetain, &handle, device);  // Kept: our modules live in it.
      call(api_.cuCtxSetCurrent, handle);
    }
    unsigned long long id = 0;
    call(api_.cuCtxGetId, handle, &id);
    return {handle, id};
  }

  DeviceInfo device_info() override {
    std::array<char, 256> name{};
    call(api_.cuDeviceGetName, name.data(), static_cast<int>(name.size() - 1), current_device());
    DeviceInfo info{.name = name.data(),
                    .compute_capability = compute_capability(),
                    .sm_count = attribute(kSmCount)};
    call(api_.cuDriverGetVersion, &info.driver_version);
    const std::optional<Target> target = best_cuda_target(info.compute_capability);
    if (!target) {
      throw DriverError(
          fmt::format("{} has compute capability {}.{}, but attngen needs 8.0 or more", info.name,
                      info.compute_capability / 10, info.compute_capability % 10));
    }
    info.target = *target;
    return info;
  }

  bool can_run(Target target) override { return cuda_chip_runs(compute_capability(), target); }

  Module load_module(std::string_view binary, const std::string& assembly) override {
    Handle module = nullptr;
    const void* image = binary.data();  // A cubin states its own size.
    // A cubin from a newer ptxas than the driver, or for a sibling chip, is rejected.
    if (!binary.empty() &&
        attempt(api_.cuModuleLoadDataEx, &module, image, 0U, nullptr, nullptr) == kSuccess) {
      return {module, true};
    }
    std::array<char, 4096> log{};
    std::array options = {kJitErrorLog, kJitErrorLogBytes};
    std::array<void*, 2> values = {log.data(), as_pointer(log.size() - 1)};
    const Result result = attempt(api_.cuModuleLoadDataEx, &module, assembly.c_str(),
                                  unsigned{options.size()}, options.data(), values.data());
    if (result == kSuccess) return {module, false};
    std::string message = describe(api_.cuModuleLoadDataEx.symbol, result);
    if (message.find(log.data()) == message.npos) message += fmt::format("\n{}", log.data());
    throw DriverError(message);
  }

  Function get_function(Module module, const std::string& name, int shared_bytes) override {
    if (const int limit = attribute(kMaxSharedBytesPerBlock); shared_bytes > limit) {
      throw DriverError(fmt::format("{} needs {} bytes of shared memory, but the device has {}",
                                    name, shared_bytes, limit));
    }
    Handle function = nullptr;
    call(api_.cuModuleGetFunction, &function, module.handle, name.c_str());
    call(api_.cuFuncSetAttribute, function, kFunctionDynamicSharedBytes, shared_bytes);
    return {function};
  }

  int blocks_per_sm(Function function, int threads, int shared_bytes) override {
    int blocks = 0;
    call(api_.cuOccupancyMaxActiveBlocksPerMultiprocessor, &blocks, function.handle, threads,
         shared_bytes);
    return blocks;
  }

  void launch(const Context& context, Function function, std::array<unsigned, 3> grid, int threads,
              int shared_bytes, void* stream, void** parameters) override {
    const ContextScope scope(*this, context);
    call(api_.cuLaunchKernel, function.handle, grid[0], grid[1], grid[2], threads, 1U, 1U,
         shared_bytes, stream, parameters, nullptr);
  }

  void* allocate(std::size_t bytes) override {
    current_context();
    Address address = 0;
    const Result result = attempt(api_.cuMemAlloc, &address, bytes);
    if (result != kSuccess) {
      throw DriverError(describe(fmt::format("allocating {} bytes", bytes), result));
    }
    return as_pointer(address);
  }
  void free(void* device) noexcept override {
    if (api_.cuMemFree.function != nullptr) api_.cuMemFree.function(address_of(device));
  }
  void copy_to_device(void* device, const void* host, std::size_t bytes) override {
    if (bytes > 0) call(api_.cuMemcpyHtoD, address_of(device), host, bytes);
  }
  void copy_to_host(void* host, const void* device, std::size_t bytes) override {
    if (bytes > 0) call(api_.cuMemcpyDtoH, host, address_of(device), bytes);
  }
  void copy_on_device(void* to, const void* from, std::size_t bytes) override {
    if (bytes > 0) call(api_.cuMemcpyDtoD, address_of(to), address_of(from), bytes);
  }
  void fill(void* device, std::uint8_t value, std::size_t bytes) override {
    if (bytes > 0) call(api_.cuMemsetD8, address_of(device), value, bytes);
  }
  void synchronize() override { call(api_.cuCtxSynchronize); }
  std::size_t l2_cache_bytes() override { return attribute(kL2CacheBytes); }

  Event create_event() override {
    Handle event = nullptr;
    call(api_.cuEventCreate, &event, 0U);
    return {event};
  }
  void destroy_event(Event event) noexcept override {
    if (api_.cuEventDestroy.function != nullptr) api_.cuEventDestroy.function(event.handle);
  }
  void record_event(Event event) override { call(api_.cuEventRecord, event.handle, nullptr); }
  double elapsed_ms(Event start, Event stop) override {
    float milliseconds = 0;
    call(api_.cuEventSynchronize, stop.handle);
    call(api_.cuEventElapsedTime, &milliseconds, start.handle, stop.handle);
    return milliseconds;
  }

 private:
  /// Makes a context current for a while, if it is not already.
  class ContextScope {
   public:
    ContextScope(const CudaDriver& driver, const Context& context) {
      Handle current = nullptr;
      driver.call(driver.api_.cuCtxGetCurrent, &current);
      if (current == context.handle) return;
      driver.call(driver.api_.cuCtxPushCurrent, context.handle);
      pop_ = driver.api_.cuCtxPopCurrent.function;
    }
    ContextScope(const ContextScope&) = delete;
    ContextScope& operator=(const ContextScope&) = delete;
    ~ContextScope() {
      Handle popped = nullptr;
      if (pop_ != nullptr) pop_(&popped);
    }

   private:
    Result (*pop_)(Handle*) = nullptr;
  };

  template <class Signature, class... Args>
  Result attempt(const Entry<Signature>& entry, Args... args) const {
    if (entry.function == nullptr) {
      throw DriverError(fmt::format("{} has no {}{}", api_.library.path(), entry.symbol,
                                    simulator_error_ ? "" : "; attngen needs a CUDA 12 driver"));
    }
    return entry.function(args...);
  }

  template <class Signature, class... Args>
  void call(const Entry<Signature>& entry, Args... args) const {
    const Result result = attempt(entry, args...);
    if (result != kSuccess) throw DriverError(describe(entry.symbol, result));
  }

  std::string describe(std::string_view action, Result result) const {
    // First, since the text lasts only until the next call into the simulator.
    std::string detail = simulator_error_ != nullptr ? simulator_error_() : "";
    auto look_up = [&](const auto& entry) {
      const char* text = nullptr;
      if (entry.function != nullptr) entry.function(result, &text);
      return std::string(text != nullptr ? text : "");
    };
    if (detail.empty()) detail = look_up(api_.cuGetErrorString);
    const std::string name = look_up(api_.cuGetErrorName);
    return fmt::format("{} failed with {}{}{}", action,
                       name.empty() ? fmt::format("error {}", result) : name,
                       detail.empty() ? "" : ": ", detail);
  }

  cuda::Device current_device() {
    current_context();
    cuda::Device device = 0;
    call(api_.cuCtxGetDevice, &device);
    return device;
  }

  int attribute(int which) {
    int value = 0;
    call(api_.cuDeviceGetAttribute, &value, which, current_device());
    return value;
  }

  int compute_capability() {
    return 10 * attribute(kCapabilityMajor) + attribute(kCapabilityMinor);
  }

  Api api_;
  const char* (*simulator_error_)();
};

}  // namespace

std::unique_ptr<Driver> make_cuda_driver(SharedLibrary library) {
  return std::make_unique<CudaDriver>(std::move(library));
}

bool cuda_chip_runs(int compute_capability, Target target) {
  for (const TargetNeeds& needs : kTargetNeeds) {
    if (needs.target != target) continue;
    return needs.exact ? compute_capability == needs.compute_capability
                       : compute_capability >= needs.compute_capability;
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
