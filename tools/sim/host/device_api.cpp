// Initialisation, and the questions about a device that both vendors ask alike.
#include <cstdio>

#include "tools/sim/host/driver.h"

namespace attngen::sim::host {
namespace {

constexpr int kVersion = CUDA_OR_HIP(13000, 70000000);  // CUDA 13.0, and ROCm 7.0.

}  // namespace

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuInit, hipInit)(unsigned flags) {
  return guarded_before_init(__func__, [&](Driver& driver) {
    check_flags(flags, 0);
    driver.initialize();
  });
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuDriverGetVersion, hipDriverGetVersion)(int* version) {
  return guarded_before_init(__func__, [&](Driver&) { not_null(version) = kVersion; });
}

#ifdef ATTNGEN_SIM_HIP
ATTNGEN_SIM_EXPORT Result hipRuntimeGetVersion(int* version) {
  return hipDriverGetVersion(version);
}
#endif

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuDeviceGetCount, hipGetDeviceCount)(int* count) {
  return guarded(
      __func__, [&](Driver& driver) { not_null(count) = static_cast<int>(driver.devices.size()); });
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuDeviceGet, hipDeviceGet)(int* device, int ordinal) {
  return guarded(__func__, [&](Driver& driver) {
    driver.device(ordinal);
    not_null(device) = ordinal;
  });
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuDeviceGetName, hipDeviceGetName)(char* name, int capacity,
                                                                         int device) {
  return guarded(__func__, [&](Driver& driver) {
    const std::string text = driver.device(device).chip->device_name();
    if (capacity <= 0) fail(Result::kInvalidValue, "the name's buffer has no room");
    std::snprintf(&not_null(name), capacity, "%s", text.c_str());
  });
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuDeviceTotalMem_v2, hipDeviceTotalMem)(std::size_t* bytes,
                                                                              int device) {
  return guarded(__func__, [&](Driver& driver) {
    not_null(bytes) = driver.device(device).chip->memory_bytes;
  });
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuCtxSynchronize, hipDeviceSynchronize)() {
  return guarded(__func__, [](Driver& driver) {
    [[maybe_unused]] const Handle context = driver.current_context().handle;
    check_no_capture(driver, CUDA_OR_HIP(context, std::nullopt), Result::kCaptureUnsupported,
                     "waiting for the device");
  });
}

}  // namespace attngen::sim::host
