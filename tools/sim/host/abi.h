// The types and numbers that CUDA's and HIP's binary interfaces share, so that neither vendor's
// header is needed, and the exception that carries a result out of a call.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "tools/sim/core/text.h"

#define ATTNGEN_SIM_EXPORT extern "C" __attribute__((visibility("default")))

// This folder is compiled once for each library, and exports its calls under that vendor's names.
#ifdef ATTNGEN_SIM_HIP
#define CUDA_OR_HIP(cuda, hip) hip
#else
#define CUDA_OR_HIP(cuda, hip) cuda
#endif

namespace attngen::sim::host {

enum class Result : int {
  kSuccess = 0,
  kInvalidValue = 1,
  kOutOfMemory = 2,
  kNotInitialized = 3,
  kInvalidConfiguration = 9,
  kInvalidCopyDirection = 21,
  kNoDevice = 100,
  kInvalidDevice = 101,
  kInvalidImage = 200,
  kInvalidContext = 201,
  kNoBinaryForGpu = 209,
  kInvalidPtx = 218,
  kUnsupportedPtxVersion = 222,
  kInvalidHandle = 400,
  kIllegalState = 401,
  kNotFound = 500,
  kIllegalAddress = 700,
  kLaunchTimeout = 702,
  kContextIsDestroyed = 709,
  kIllegalInstruction = 715,
  kMisalignedAddress = 716,
  kLaunchFailed = 719,
  kNotSupported = 801,
  kCaptureUnsupported = 900,
  kCaptureInvalidated = 901,
  kCaptureMerge = 902,
  kCaptureUnmatched = 903,
  kCaptureUnjoined = 904,
  kCaptureIsolation = 905,
  kCaptureImplicit = 906,
  kCapturedEvent = 907,
  kCaptureWrongThread = 908,
  kUnknown = 999,
};

// Callers see opaque pointers. Here they are numbers that are never given out twice, so a stale or
// forged handle is always recognised.
using Handle = std::uintptr_t;
using DevicePointer = std::uint64_t;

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

inline void check_flags(std::uint64_t flags, std::uint64_t known) {
  if ((flags & ~known) != 0) fail(Result::kInvalidValue, "unknown flags ", hex(flags & ~known));
}

}  // namespace attngen::sim::host
