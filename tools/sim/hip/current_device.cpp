// Each thread's current device. HIP makes the device's context when it is first needed.
#include <algorithm>

#include "tools/sim/host/driver.h"

namespace attngen::sim::host {
namespace {

thread_local int current_device = 0;

}  // namespace

void vendor::ensure_initialized(Driver& driver) {
  if (driver.devices.empty()) driver.initialize();
}

Handle vendor::current_context(Driver& driver) {
  const Handle context = driver.device(current_device).primary_context;
  if (!driver.contexts.contains(context)) driver.create_context(context, current_device);
  return context;
}

ATTNGEN_SIM_EXPORT Result hipSetDevice(int device) {
  return guarded(__func__, [&](Driver& driver) {
    driver.device(device);
    current_device = device;
  });
}

ATTNGEN_SIM_EXPORT Result hipGetDevice(int* device) {
  return guarded(__func__, [&](Driver&) { not_null(device) = current_device; });
}

// Modules survive a reset. A device that has none is as new, and hipInit may then change its chip.
ATTNGEN_SIM_EXPORT Result hipDeviceReset() {
  return guarded(__func__, [](Driver& driver) {
    const Handle context = driver.current_context().handle;
    driver.empty_context(context);
    const auto is_here = [&](const auto& entry) { return entry.second.context == context; };
    if (std::ranges::none_of(driver.modules, is_here)) driver.destroy_context(context);
  });
}

}  // namespace attngen::sim::host
