// Our declarations of the CUDA Driver API against NVIDIA's.
#include <cuda.h>
#include <gtest/gtest.h>

#include "tests/unit/runtime/same_type.h"

namespace attngen::driver::api {

template <>
inline constexpr bool kSameType<const CudaLaunchConfig, const CUlaunchConfig> =
    sizeof(CudaLaunchConfig) == sizeof(CUlaunchConfig) &&
    offsetof(CudaLaunchConfig, shared_bytes) == offsetof(CUlaunchConfig, sharedMemBytes) &&
    offsetof(CudaLaunchConfig, stream) == offsetof(CUlaunchConfig, hStream) &&
    offsetof(CudaLaunchConfig, attribute_count) == offsetof(CUlaunchConfig, numAttrs) &&
    sizeof(CudaLaunchAttribute) == sizeof(CUlaunchAttribute) &&
    offsetof(CudaLaunchAttribute, value) == offsetof(CUlaunchAttribute, value);

namespace {

// The header renames a function that has a newer version, as cuMemAlloc to cuMemAlloc_v2.
#define AS_TEXT(expanded) #expanded
#define CHECK_FUNCTION(symbol, Signature)                             \
  static_assert(kSameType<Signature, decltype(symbol)>); /* NOLINT */ \
  EXPECT_STREQ(#symbol, AS_TEXT(symbol));
#define CHECK_COMMON_FUNCTION(name, symbol, hip_symbol, Signature)    \
  static_assert(kSameType<Signature, decltype(symbol)>); /* NOLINT */ \
  EXPECT_STREQ(#symbol, AS_TEXT(symbol));

#if CUDA_VERSION < 12080  // This one got its suffix then, and the driver class knows both names.
decltype(cuEventElapsedTime) cuEventElapsedTime_v2;
#endif

TEST(CudaApi, FunctionsAreThoseOfTheHeader){ATTNGEN_COMMON_FUNCTIONS(CHECK_COMMON_FUNCTION)
                                                ATTNGEN_CUDA_FUNCTIONS(CHECK_FUNCTION)}
#define CHECK_CONSTANT(name, vendor_name, value) EXPECT_EQ(name, vendor_name);
#define CHECK_COMMON_CONSTANT(name, vendor_name, ...) EXPECT_EQ((name).cuda, vendor_name);

TEST(CudaApi, ConstantsAreThoseOfTheHeader) {
  EXPECT_EQ(kSuccess, CUDA_SUCCESS);
  ATTNGEN_COMMON_CONSTANTS(CHECK_COMMON_CONSTANT)
  ATTNGEN_CUDA_CONSTANTS(CHECK_CONSTANT)
}

}  // namespace
}  // namespace attngen::driver::api
