// The state behind the exported functions, and the guard that each of them runs under.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "tools/sim/core/counters.h"
#include "tools/sim/core/device_memory.h"
#include "tools/sim/core/text.h"
#include "tools/sim/cuda/abi.h"
#include "tools/sim/cuda/chips.h"
#include "tools/sim/ptx/module.h"

namespace attngen::sim::cuda {

class DriverError : public std::runtime_error {
 public:
  DriverError(Result result, const std::string& message)
      : std::runtime_error(message), result_(result) {}
  Result result() const { return result_; }

 private:
  Result result_;
};

template <class... Parts>
[[noreturn]] void fail(Result result, const Parts&... message) {
  throw DriverError(result, concat(message...));
}

template <class T>
T& not_null(T* pointer) {
  if (pointer == nullptr) fail(Result::kInvalidValue, "a pointer argument is null");
  return *pointer;
}

struct Function {
  Handle owner;  // Its module.
  const ptx::Kernel* kernel;
  int most_dynamic_shared_bytes;
  int preferred_carveout = -1;
};

// Everything in a context goes with it.
struct Context {
  std::uint64_t id;
  std::set<DevicePointer> allocations;
  std::set<Handle> streams;
  std::map<Handle, ptx::Module> modules;
  std::map<Handle, Function> functions;
};

struct Driver {
  std::mutex mutex;
  const Chip* chip = nullptr;  // Null until cuInit.
  DeviceMemory memory;
  std::map<Handle, Context> contexts;
  int primary_references = 0;
  CounterLog counters;
  Handle last_handle = kPrimaryContext;

  // Unlike the others, this handle outlives its context, and names the next primary one.
  static constexpr Handle kPrimaryContext = 0x1000;

  Handle new_handle() { return last_handle += 16; }
  Context& current_context();
  void destroy_context(Handle handle);
  Function& function(Handle handle);
  void check_stream(Handle stream);
};

Driver& the_driver();
// The calling thread's. The current context is last.
std::vector<Handle>& context_stack();
std::string& last_error();

void check_device(int device);
// Records the exception in flight as the thread's last error, and gives its code.
Result report_exception(const char* call) noexcept;

// Calls are serialised, and a launch has finished when it returns. No exception gets out.
template <class Body>
Result guarded_before_init(const char* call, Body body) noexcept {
  try {
    const std::scoped_lock lock(the_driver().mutex);
    body(the_driver());
    return Result::kSuccess;
  } catch (...) {
    return report_exception(call);
  }
}

template <class Body>
Result guarded(const char* call, Body body) noexcept {
  return guarded_before_init(call, [&](Driver& driver) {
    if (driver.chip == nullptr) fail(Result::kNotInitialized, "cuInit has not been called");
    body(driver);
  });
}

}  // namespace attngen::sim::cuda
