// The types and numbers of the CUDA Driver API's binary interface, so that cuda.h is not needed.
#pragma once

#include <cstdint>

#define ATTNGEN_SIM_EXPORT extern "C" __attribute__((visibility("default")))

namespace attngen::sim::cuda {

enum class Result : int {
  kSuccess = 0,
  kInvalidValue = 1,
  kOutOfMemory = 2,
  kNotInitialized = 3,
  kNoDevice = 100,
  kInvalidDevice = 101,
  kInvalidImage = 200,
  kInvalidContext = 201,
  kNoBinaryForGpu = 209,
  kInvalidPtx = 218,
  kUnsupportedPtxVersion = 222,
  kInvalidHandle = 400,
  kNotFound = 500,
  kIllegalAddress = 700,
  kLaunchTimeout = 702,
  kContextIsDestroyed = 709,
  kIllegalInstruction = 715,
  kMisalignedAddress = 716,
  kLaunchFailed = 719,
  kNotSupported = 801,
  kUnknown = 999,
};

// Callers see opaque pointers. Here they are numbers that are never given out twice, so a stale or
// forged handle is always recognised.
using Handle = std::uintptr_t;
using DevicePointer = std::uint64_t;

inline constexpr int kDriverVersion = 13000;
inline constexpr int kNewestPtxVersion = 90;

}  // namespace attngen::sim::cuda
