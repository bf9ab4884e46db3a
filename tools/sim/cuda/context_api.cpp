// Contexts and streams. Work is done when it is submitted, so there is never any to wait for.
#include "tools/sim/cuda/driver.h"

namespace attngen::sim::cuda {
namespace {

void check_context(const Driver& driver, Handle context) {
  if (!driver.contexts.contains(context)) {
    fail(Result::kInvalidContext, "the context does not exist, or has been destroyed");
  }
}

}  // namespace

ATTNGEN_SIM_EXPORT Result cuDevicePrimaryCtxRetain(Handle* context, int device) {
  return guarded(__func__, [&](Driver& driver) {
    check_device(device);
    not_null(context) = Driver::kPrimaryContext;
    if (driver.primary_references++ == 0) driver.contexts[*context].id = driver.new_handle();
  });
}

ATTNGEN_SIM_EXPORT Result cuDevicePrimaryCtxRelease_v2(int device) {
  return guarded(__func__, [&](Driver& driver) {
    check_device(device);
    check_context(driver, Driver::kPrimaryContext);
    if (--driver.primary_references == 0) driver.destroy_context(Driver::kPrimaryContext);
  });
}

ATTNGEN_SIM_EXPORT Result cuCtxCreate_v2(Handle* context, unsigned flags, int device) {
  return guarded(__func__, [&](Driver& driver) {
    check_device(device);
    if (flags > 0xFF) fail(Result::kInvalidValue, "unknown flags ", hex(flags));
    not_null(context) = driver.new_handle();
    driver.contexts[*context].id = *context;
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
    if (context == Driver::kPrimaryContext) {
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
  return guarded(__func__, [&](Driver&) {
    if (context_stack().empty()) fail(Result::kInvalidContext, "the thread has no current context");
    if (context != nullptr) *context = context_stack().back();
    context_stack().pop_back();
  });
}

ATTNGEN_SIM_EXPORT Result cuCtxGetDevice(int* device) {
  return guarded(__func__, [&](Driver& driver) {
    driver.current_context();
    not_null(device) = 0;
  });
}

ATTNGEN_SIM_EXPORT Result cuCtxGetId(Handle context, unsigned long long* id) {
  return guarded(__func__, [&](Driver& driver) {
    if (context != 0) check_context(driver, context);
    not_null(id) = context != 0 ? driver.contexts.at(context).id : driver.current_context().id;
  });
}

ATTNGEN_SIM_EXPORT Result cuCtxSynchronize() {
  return guarded(__func__, [](Driver& driver) { driver.current_context(); });
}

ATTNGEN_SIM_EXPORT Result cuStreamCreate(Handle* stream, unsigned flags) {
  return guarded(__func__, [&](Driver& driver) {
    Context& context = driver.current_context();
    if (flags > 1) fail(Result::kInvalidValue, "unknown flags ", hex(flags));
    not_null(stream) = driver.new_handle();
    context.streams.insert(*stream);
  });
}

ATTNGEN_SIM_EXPORT Result cuStreamDestroy_v2(Handle stream) {
  return guarded(__func__, [&](Driver& driver) {
    for (auto& [handle, context] : driver.contexts) {
      if (context.streams.erase(stream) > 0) return;
    }
    fail(Result::kInvalidHandle, "the stream was never created, or has been destroyed");
  });
}

ATTNGEN_SIM_EXPORT Result cuStreamSynchronize(Handle stream) {
  return guarded(__func__, [&](Driver& driver) { driver.check_stream(stream); });
}

}  // namespace attngen::sim::cuda
