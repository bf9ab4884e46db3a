// The parts of the CUDA Driver API and of HIP that we call, declared here so that no toolkit is
// needed. tests/unit/runtime checks every row against the vendors' headers.
#pragma once

#include <cstddef>
#include <cstdint>

namespace attngen::driver::api {

using Result = int;
using Handle = void*;
using Address = unsigned long long;  ///< A void* in HIP, which is passed in the same way.

/// The size of hipDeviceProp_t in ROCm 6 and 7, and the one field that no other call gives.
struct alignas(8) HipProperties {
  char before[1160];
  char gcn_arch_name[256];
  char after[56];
};

struct CudaLaunchAttribute {
  int id;
  alignas(8) int value[16];
};

struct CudaLaunchConfig {
  unsigned grid[3], block[3];
  unsigned shared_bytes;
  Handle stream;
  CudaLaunchAttribute* attributes;
  unsigned attribute_count;
};

// clang-format off
/// X(our name, CUDA's symbol, HIP's symbol, type)
#define ATTNGEN_COMMON_FUNCTIONS(X) \
  X(init, cuInit, hipInit, Result(unsigned)) \
  X(version, cuDriverGetVersion, hipRuntimeGetVersion, Result(int*)) \
  X(device_count, cuDeviceGetCount, hipGetDeviceCount, Result(int*)) \
  X(device_name, cuDeviceGetName, hipDeviceGetName, Result(char*, int, int)) \
  X(device_attribute, cuDeviceGetAttribute, hipDeviceGetAttribute, Result(int*, int, int)) \
  X(current_device, cuCtxGetDevice, hipGetDevice, Result(int*)) \
  X(synchronize, cuCtxSynchronize, hipDeviceSynchronize, Result()) \
  X(load_module, cuModuleLoadDataEx, hipModuleLoadDataEx, \
    Result(Handle*, const void*, unsigned, int*, void**)) \
  X(get_function, cuModuleGetFunction, hipModuleGetFunction, Result(Handle*, Handle, const char*)) \
  X(occupancy, cuOccupancyMaxActiveBlocksPerMultiprocessor, \
    hipModuleOccupancyMaxActiveBlocksPerMultiprocessor, Result(int*, Handle, int, std::size_t)) \
  X(launch, cuLaunchKernel, hipModuleLaunchKernel, Result(Handle, unsigned, unsigned, unsigned, \
    unsigned, unsigned, unsigned, unsigned, Handle, void**, void**)) \
  X(allocate, cuMemAlloc_v2, hipMalloc, Result(Address*, std::size_t)) \
  X(free, cuMemFree_v2, hipFree, Result(Address)) \
  X(copy_to_device, cuMemcpyHtoD_v2, hipMemcpyHtoD, Result(Address, const void*, std::size_t)) \
  X(copy_to_host, cuMemcpyDtoH_v2, hipMemcpyDtoH, Result(void*, Address, std::size_t)) \
  X(copy_on_device, cuMemcpyDtoD_v2, hipMemcpyDtoD, Result(Address, Address, std::size_t)) \
  X(fill, cuMemsetD8_v2, hipMemsetD8, Result(Address, unsigned char, std::size_t)) \
  X(enqueue_copy_to_host, cuMemcpyDtoHAsync_v2, hipMemcpyDtoHAsync, \
    Result(void*, Address, std::size_t, Handle)) \
  X(synchronize_stream, cuStreamSynchronize, hipStreamSynchronize, Result(Handle)) \
  X(is_capturing, cuStreamIsCapturing, hipStreamIsCapturing, Result(Handle, int*)) \
  X(create_stream, cuStreamCreate, hipStreamCreateWithFlags, Result(Handle*, unsigned)) \
  X(destroy_stream, cuStreamDestroy_v2, hipStreamDestroy, Result(Handle)) \
  X(wait_for_event, cuStreamWaitEvent, hipStreamWaitEvent, Result(Handle, Handle, unsigned)) \
  X(create_event, cuEventCreate, hipEventCreateWithFlags, Result(Handle*, unsigned)) \
  X(destroy_event, cuEventDestroy_v2, hipEventDestroy, Result(Handle)) \
  X(record_event, cuEventRecord, hipEventRecord, Result(Handle, Handle)) \
  X(synchronize_event, cuEventSynchronize, hipEventSynchronize, Result(Handle)) \
  X(elapsed_time, cuEventElapsedTime_v2, hipEventElapsedTime, Result(float*, Handle, Handle)) \
  X(begin_capture, cuStreamBeginCapture_v2, hipStreamBeginCapture, Result(Handle, int)) \
  X(end_capture, cuStreamEndCapture, hipStreamEndCapture, Result(Handle, Handle*)) \
  X(exchange_capture_mode, cuThreadExchangeStreamCaptureMode, hipThreadExchangeStreamCaptureMode, \
    Result(int*)) \
  X(instantiate, cuGraphInstantiateWithFlags, hipGraphInstantiateWithFlags, \
    Result(Handle*, Handle, unsigned long long)) \
  X(launch_graph, cuGraphLaunch, hipGraphLaunch, Result(Handle, Handle)) \
  X(destroy_graph, cuGraphDestroy, hipGraphDestroy, Result(Handle)) \
  X(destroy_executable, cuGraphExecDestroy, hipGraphExecDestroy, Result(Handle))

/// X(symbol, type)
#define ATTNGEN_CUDA_FUNCTIONS(X) \
  X(cuGetErrorName, Result(Result, const char**)) \
  X(cuGetErrorString, Result(Result, const char**)) \
  X(cuDeviceGet, Result(int*, int)) \
  X(cuDevicePrimaryCtxRetain, Result(Handle*, int)) \
  X(cuCtxGetCurrent, Result(Handle*)) \
  X(cuCtxSetCurrent, Result(Handle)) \
  X(cuCtxPushCurrent_v2, Result(Handle)) \
  X(cuCtxPopCurrent_v2, Result(Handle*)) \
  X(cuCtxGetId, Result(Handle, unsigned long long*)) \
  X(cuStreamGetCtx, Result(Handle, Handle*)) \
  X(cuTensorMapEncodeTiled, Result(Handle, int, unsigned, void*, const std::uint64_t*, \
    const std::uint64_t*, const unsigned*, const unsigned*, int, int, int, int)) \
  X(cuLaunchKernelEx, Result(const CudaLaunchConfig*, Handle, void**, void**)) \
  X(cuFuncSetAttribute, Result(Handle, int, int))

#define ATTNGEN_HIP_FUNCTIONS(X) \
  X(hipGetErrorName, const char*(Result)) \
  X(hipGetErrorString, const char*(Result)) \
  X(hipGetLastError, Result()) \
  X(hipSetDevice, Result(int)) \
  X(hipGetStreamDeviceId, int(Handle)) \
  X(hipGetDevicePropertiesR0600, Result(HipProperties*, int))

/// X(our name, CUDA's name, its value, HIP's name, its value)
#define ATTNGEN_COMMON_CONSTANTS(X) \
  X(kSmCount, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 16, \
    hipDeviceAttributeMultiprocessorCount, 63) \
  X(kL2CacheBytes, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, 38, hipDeviceAttributeL2CacheSize, 19) \
  X(kCapabilityMajor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75, \
    hipDeviceAttributeComputeCapabilityMajor, 23) \
  X(kCapabilityMinor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 76, \
    hipDeviceAttributeComputeCapabilityMinor, 61) \
  X(kMaxSharedBytesPerBlock, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 97, \
    hipDeviceAttributeMaxSharedMemoryPerBlock, 74) \
  X(kGlobalCapture, CU_STREAM_CAPTURE_MODE_GLOBAL, 0, hipStreamCaptureModeGlobal, 0) \
  X(kRelaxedCapture, CU_STREAM_CAPTURE_MODE_RELAXED, 2, hipStreamCaptureModeRelaxed, 2)

/// X(our name, CUDA's name, value)
#define ATTNGEN_CUDA_CONSTANTS(X) \
  X(kInvalidHandle, CUDA_ERROR_INVALID_HANDLE, 400) \
  X(kFunctionDynamicSharedBytes, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 8) \
  X(kOverlapsLastKernel, CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION, 6) \
  X(kMapOfBytes, CU_TENSOR_MAP_DATA_TYPE_UINT8, 0) \
  X(kMapOfHalves, CU_TENSOR_MAP_DATA_TYPE_UINT16, 1) \
  X(kNoInterleave, CU_TENSOR_MAP_INTERLEAVE_NONE, 0) \
  X(kSwizzle64, CU_TENSOR_MAP_SWIZZLE_64B, 2) \
  X(kSwizzle128, CU_TENSOR_MAP_SWIZZLE_128B, 3) \
  X(kPromote128, CU_TENSOR_MAP_L2_PROMOTION_L2_128B, 2) \
  X(kFillZeros, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE, 0) \
  X(kJitErrorLog, CU_JIT_ERROR_LOG_BUFFER, 5) \
  X(kJitErrorLogBytes, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, 6)
// clang-format on

inline constexpr Result kSuccess = 0;

struct Constant {
  int cuda;
  int hip;
};

#define ATTNGEN_DECLARE(name, cuda_name, cuda, hip_name, hip) \
  inline constexpr Constant name{cuda, hip};
ATTNGEN_COMMON_CONSTANTS(ATTNGEN_DECLARE)
#undef ATTNGEN_DECLARE

#define ATTNGEN_DECLARE(name, cuda_name, value) inline constexpr int name = value;
ATTNGEN_CUDA_CONSTANTS(ATTNGEN_DECLARE)
#undef ATTNGEN_DECLARE

}  // namespace attngen::driver::api
