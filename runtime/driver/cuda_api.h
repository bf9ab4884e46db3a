// The part of the CUDA Driver API that we call, declared here so that no toolkit is needed.
// tests/unit/driver/cuda_api_test.cpp checks every row against cuda.h.
#pragma once

#include <cstddef>

namespace attngen::driver::cuda {

using Result = int;
using Device = int;
using Handle = void*;
using Address = unsigned long long;

// clang-format off
/// X(name in cuda.h, exported symbol, parameters). Each returns a Result.
#define ATTNGEN_CUDA_FUNCTIONS(X) \
  X(cuInit, cuInit, (unsigned)) \
  X(cuDriverGetVersion, cuDriverGetVersion, (int*)) \
  X(cuGetErrorName, cuGetErrorName, (Result, const char**)) \
  X(cuGetErrorString, cuGetErrorString, (Result, const char**)) \
  X(cuDeviceGet, cuDeviceGet, (Device*, int)) \
  X(cuDeviceGetName, cuDeviceGetName, (char*, int, Device)) \
  X(cuDeviceGetAttribute, cuDeviceGetAttribute, (int*, int, Device)) \
  X(cuDevicePrimaryCtxRetain, cuDevicePrimaryCtxRetain, (Handle*, Device)) \
  X(cuCtxGetCurrent, cuCtxGetCurrent, (Handle*)) \
  X(cuCtxSetCurrent, cuCtxSetCurrent, (Handle)) \
  X(cuCtxPushCurrent, cuCtxPushCurrent_v2, (Handle)) \
  X(cuCtxPopCurrent, cuCtxPopCurrent_v2, (Handle*)) \
  X(cuCtxGetDevice, cuCtxGetDevice, (Device*)) \
  X(cuCtxGetId, cuCtxGetId, (Handle, unsigned long long*)) \
  X(cuCtxSynchronize, cuCtxSynchronize, ()) \
  X(cuModuleLoadDataEx, cuModuleLoadDataEx, (Handle*, const void*, unsigned, int*, void**)) \
  X(cuModuleGetFunction, cuModuleGetFunction, (Handle*, Handle, const char*)) \
  X(cuFuncSetAttribute, cuFuncSetAttribute, (Handle, int, int)) \
  X(cuOccupancyMaxActiveBlocksPerMultiprocessor, cuOccupancyMaxActiveBlocksPerMultiprocessor, \
    (int*, Handle, int, std::size_t)) \
  X(cuLaunchKernel, cuLaunchKernel, (Handle, unsigned, unsigned, unsigned, unsigned, unsigned, \
    unsigned, unsigned, Handle, void**, void**)) \
  X(cuMemAlloc, cuMemAlloc_v2, (Address*, std::size_t)) \
  X(cuMemFree, cuMemFree_v2, (Address)) \
  X(cuMemcpyHtoD, cuMemcpyHtoD_v2, (Address, const void*, std::size_t)) \
  X(cuMemcpyDtoH, cuMemcpyDtoH_v2, (void*, Address, std::size_t)) \
  X(cuMemcpyDtoD, cuMemcpyDtoD_v2, (Address, Address, std::size_t)) \
  X(cuMemsetD8, cuMemsetD8_v2, (Address, unsigned char, std::size_t)) \
  X(cuEventCreate, cuEventCreate, (Handle*, unsigned)) \
  X(cuEventDestroy, cuEventDestroy_v2, (Handle)) \
  X(cuEventRecord, cuEventRecord, (Handle, Handle)) \
  X(cuEventSynchronize, cuEventSynchronize, (Handle)) \
  X(cuEventElapsedTime, cuEventElapsedTime_v2, (float*, Handle, Handle))

/// X(our name, name in cuda.h, value)
#define ATTNGEN_CUDA_CONSTANTS(X) \
  X(kSuccess, CUDA_SUCCESS, 0) \
  X(kSmCount, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 16) \
  X(kL2CacheBytes, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, 38) \
  X(kCapabilityMajor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75) \
  X(kCapabilityMinor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 76) \
  X(kMaxSharedBytesPerBlock, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 97) \
  X(kFunctionDynamicSharedBytes, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 8) \
  X(kJitErrorLog, CU_JIT_ERROR_LOG_BUFFER, 5) \
  X(kJitErrorLogBytes, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, 6)
// clang-format on

#define ATTNGEN_DECLARE(name, vendor_name, value) inline constexpr int name = value;
ATTNGEN_CUDA_CONSTANTS(ATTNGEN_DECLARE)
#undef ATTNGEN_DECLARE

}  // namespace attngen::driver::cuda
