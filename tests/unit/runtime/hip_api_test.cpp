// Our declarations of HIP against AMD's. The header may be that of ROCm 6 or 7.
#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>

#include <cstddef>

#include "tests/unit/runtime/same_type.h"

namespace attngen::driver::api {

template <>
inline constexpr bool kSameType<Address, hipDeviceptr_t> = sizeof(Address) == sizeof(void*);
// Until ROCm 7, hipMemcpyHtoD's source was not const.
template <>
inline constexpr bool kSameType<const void, void> = HIP_VERSION_MAJOR < 7;
template <>
inline constexpr bool kSameType<HipProperties, hipDeviceProp_t> = true;

namespace {

// The header overloads this name with a template. The cast picks the function that is exported.
#define hipMalloc (*static_cast<hipError_t (*)(void**, size_t)>(hipMalloc))

#define CHECK_FUNCTION(symbol, Signature)                                        \
  EXPECT_TRUE((kSameType<Signature, std::remove_reference_t<decltype(symbol)>>)) \
      << #symbol;  // NOLINT
#define CHECK_COMMON_FUNCTION(name, cuda_symbol, symbol, Signature) \
  CHECK_FUNCTION(symbol, Signature)

TEST(HipApi, FunctionsAreThoseOfTheHeader){ATTNGEN_COMMON_FUNCTIONS(CHECK_COMMON_FUNCTION)
                                               ATTNGEN_HIP_FUNCTIONS(CHECK_FUNCTION)}
#define CHECK_CONSTANT(name, cuda_name, cuda, vendor_name, value) \
  EXPECT_EQ((name).hip, vendor_name);

TEST(HipApi, ConstantsAreThoseOfTheHeader) {
  EXPECT_EQ(kSuccess, hipSuccess);
  ATTNGEN_COMMON_CONSTANTS(CHECK_CONSTANT)
}

TEST(HipApi, PropertiesAreLaidOutAsInTheHeader) {
  EXPECT_EQ(sizeof(HipProperties), sizeof(hipDeviceProp_t));
  EXPECT_EQ(alignof(HipProperties), alignof(hipDeviceProp_t));
  EXPECT_EQ(offsetof(HipProperties, gcn_arch_name), offsetof(hipDeviceProp_t, gcnArchName));
  EXPECT_EQ(sizeof(HipProperties::gcn_arch_name), sizeof(hipDeviceProp_t::gcnArchName));
}

}  // namespace
}  // namespace attngen::driver::api
