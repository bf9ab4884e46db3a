// CUDA's contexts, and each thread's stack of them.
#include "tools/sim/host/driver.h"

namespace attngen::sim::host {
namespace {

void check_context(const Driver& driver, Handle context) {
  if (!driver.contexts.contains(context)) {
    fail(Result::kInvalidContext, "the context does not exist, or has been destroyed");
  }
}

// The current context is last. The stack outlives the thread's destructors, which may call in.
std::vector<Handle>& context_stack() {
  thread_local auto* const stack = new std::vector<Handle>;
  return *stack;
}

}  // namespace

void vendor::ensure_initialized(Driver& driver) {
  if (driver.devices.empty()) fail(Result::kNotInitialized, "cuInit has not been called");
}

Handle vendor::current_context(Driver& /*driver*/) {
  if (context_stack().empty()) fail(Result::kInvalidContext, "the thread has no current context");
  return context_stack().back();
}

ATTNGEN_SIM_EXPORT Result cuDevicePrimaryCtxRetain(Handle* context, int device) {
  return guarded(__func__, [&](Driver& driver) {
    not_null(context) = driver.device(device).primary_context;
    if (driver.device(device).primary_references++ == 0) driver.create_context(*context, device);
  });
}

ATTNGEN_SIM_EXPORT Result cuDevicePrimaryCtxRelease_v2(int device) {
  return guarded(__func__, [&](Driver& driver) {
    const Handle context = driver.device(device).primary_context;
    check_context(driver, context);
    if (--driver.device(device).primary_references == 0) driver.destroy_context(context);
  });
}

ATTNGEN_SIM_EXPORT Result cuCtxCreate_v2(Handle* context, unsigned flags, int device) {
  return guarded(__func__, [&](Driver& driver) {
    driver.device(device);
    check_flags(flags, 0xFF);
    not_null(context) = driver.new_handle();
    driver.create_context(*context, device);
    context_stack().push_back(*context);
  });
}

// What the headers of CUDA 13 call cuCtxCreate.
ATTNGEN_SIM_EXPORT Result cuCtxCreate_v4(Handle* context, const void* parameters, unsigned flags,
                                         int device) {
  if (parameters == nullptr) return cuCtxCreate_v2(context, flags, device);
  return guarded(__func__, [](Driver&) {
    fail(Result::kNotSupported, "the simulator takes no context parameters");
  });
}

ATTNGEN_SIM_EXPORT Result cuCtxDestroy_v2(Handle context) {
  return guarded(__func__, [&](Driver& driver) {
    check_context(driver, context);
    if (context == driver.device(driver.device_of(context)).primary_context) {
      fail(Result::kInvalidContext, "the primary context is released, not destroyed");
    }
    driver.destroy_context(context);
    if (!context_stack().empty() && context_stack().back() == context) context_stack().pop_back();
  });
}

ATTNGEN_SIM_EXPORT Result cuCtxGetCurrent(Handle* context) {
  return guarded(__func__, [&](Driver&) {
    not_null(context) = context_stack().empty() ? 0 : context_stack().back();
  });
}

ATTNGEN_SIM_EXPORT Result cuCtxSetCurrent(Handle context) {
  return guarded(__func__, [&](Driver& driver) {
    if (context != 0) check_context(driver, context);
    if (!context_stack().empty()) context_stack().pop_back();
    if (context != 0) context_stack().push_back(context);
  });
}

ATTNGEN_SIM_EXPORT Result cuCtxPushCurrent_v2(Handle context) {
  return guarded(__func__, [&](Driver& driver) {
    check_context(driver, context);
    context_stack().push_back(context);
  });
}

ATTNGEN_SIM_EXPORT Result cuCtxPopCurrent_v2(Handle* context) {
  return guarded(__func__, [&](Driver& driver) {
    const Handle current = vendor::current_context(driver);
    if (context != nullptr) *context = current;
    context_stack().pop_back();
  });
}

ATTNGEN_SIM_EXPORT Result cuCtxGetDevice(int* device) {
  return guarded(__func__,
                 [&](Driver& driver) { not_null(device) = driver.current_context().device; });
}

ATTNGEN_SIM_EXPORT Result cuCtxGetId(Handle context, unsigned long long* id) {
  return guarded(__func__, [&](Driver& driver) {
    if (context != 0) check_context(driver, context);
    not_null(id) = context != 0 ? driver.contexts.at(context).id : driver.current_context().id;
  });
}

}  // namespace attngen::sim::host
