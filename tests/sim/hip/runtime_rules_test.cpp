// What HIP does otherwise than CUDA. Device 0 is a gfx942, and device 1 a gfx950.
#include <gmock/gmock.h>
#include <hip/hip_runtime_api.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>

#include "attngen_sim.h"

namespace attngen::sim_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void check(hipError_t result) {
  if (result != hipSuccess) throw std::runtime_error(attngenSimLastError());
}

class HipRules : public testing::Test {
 protected:
  void SetUp() override {
    setenv("ATTNGEN_SIM_TARGET", "gfx942, gfx950", 1);
    check(hipInit(0));
    check(hipMalloc(&words_, 16));
    check(hipMemset(words_, 0, 16));
  }

  void TearDown() override {
    check(hipSetDevice(0));
    for (hipModule_t loaded : modules_) check(hipModuleUnload(loaded));
    for (const int device : {1, 0}) {
      check(hipSetDevice(device));
      check(hipDeviceReset());
    }
    unsetenv("ATTNGEN_SIM_TARGET");
  }

  hipError_t try_load(const std::string& chip) {
    std::stringstream image;
    image << std::ifstream(ATTNGEN_CODE_OBJECT_DIR "/fill." + chip + ".hsaco").rdbuf();
    hipModule_t loaded = nullptr;
    const hipError_t result = hipModuleLoadData(&loaded, image.str().data());
    if (result == hipSuccess) modules_.push_back(loaded);
    return result;
  }

  hipFunction_t load(const char* kernel = "fill") {
    hipFunction_t function = nullptr;
    check(try_load("gfx942"));
    check(hipModuleGetFunction(&function, modules_.back(), kernel));
    return function;
  }

  hipError_t fill(hipFunction_t function, unsigned blocks, unsigned threads,
                  unsigned shared_bytes = 0, hipStream_t stream = nullptr) {
    int value = 7;
    std::array<void*, 2> arguments{&value, static_cast<void*>(&words_)};
    return hipModuleLaunchKernel(function, blocks, 1, 1, threads, 1, 1, shared_bytes, stream,
                                 arguments.data(), nullptr);
  }

  std::array<int, 4> download() const {
    std::array<int, 4> values{};
    check(hipMemcpy(values.data(), words_, sizeof(values), hipMemcpyDefault));
    return values;
  }

  int* words_ = nullptr;
  std::vector<hipModule_t> modules_;
};

TEST_F(HipRules, PropertiesAndAttributesDescribeEachChip) {
  for (const int device : {0, 1}) {
    hipDeviceProp_t properties;
    check(hipGetDeviceProperties(&properties, device));
    EXPECT_STREQ(properties.name, device == 0 ? "Simulated MI300X" : "Simulated MI355X");
    EXPECT_STREQ(properties.gcnArchName,
                 device == 0 ? "gfx942:sramecc+:xnack-" : "gfx950:sramecc+:xnack-");
    EXPECT_EQ(properties.totalGlobalMem >> 30, device == 0 ? 192 : 288);
    const int lds_bytes = (device == 0 ? 64 : 160) << 10;
    const std::vector<std::tuple<hipDeviceAttribute_t, std::size_t, int>> rows{
        {hipDeviceAttributeMultiprocessorCount, properties.multiProcessorCount, 304 - 48 * device},
        {hipDeviceAttributeMaxSharedMemoryPerBlock, properties.sharedMemPerBlock, lds_bytes},
        {hipDeviceAttributeMaxSharedMemoryPerMultiprocessor,
         properties.maxSharedMemoryPerMultiProcessor, lds_bytes},
        {hipDeviceAttributeComputeCapabilityMajor, properties.major, 9},
        {hipDeviceAttributeComputeCapabilityMinor, properties.minor, 4 + device},
        {hipDeviceAttributeWarpSize, properties.warpSize, 64},
        {hipDeviceAttributeL2CacheSize, properties.l2CacheSize, 4 << 20},
        {hipDeviceAttributeMaxThreadsPerBlock, properties.maxThreadsPerBlock, 1024},
        {hipDeviceAttributeMaxThreadsPerMultiProcessor, properties.maxThreadsPerMultiProcessor,
         2048},
        {hipDeviceAttributeMaxBlockDimZ, properties.maxThreadsDim[2], 1024},
        {hipDeviceAttributeMaxGridDimY, properties.maxGridSize[1], 65536}};
    for (const auto& [attribute, property, expected] : rows) {
      int value = 0;
      check(hipDeviceGetAttribute(&value, attribute, device));
      EXPECT_EQ(value, expected) << attribute;
      EXPECT_EQ(property, expected) << attribute;
    }
  }
}

TEST_F(HipRules, EachThreadHasItsOwnDeviceAndLastError) {
  check(hipSetDevice(1));
  EXPECT_STREQ(hipGetErrorName(hipSetDevice(2)), "hipErrorInvalidDevice");
  std::jthread([] {
    int device = -1;
    check(hipGetDevice(&device));
    EXPECT_EQ(device, 0);
    EXPECT_EQ(hipGetLastError(), hipSuccess);
  }).join();
  EXPECT_EQ(hipGetLastError(), hipErrorInvalidDevice);
  EXPECT_EQ(hipGetLastError(), hipSuccess);
}

TEST_F(HipRules, ACopysKindMustFitItsAddresses) {
  const std::array values{1, 2, 3, 4};
  check(hipMemcpy(words_, values.data(), 16, hipMemcpyHostToDevice));
  check(hipMemcpy(words_, words_ + 2, 8, hipMemcpyDeviceToDevice));
  EXPECT_THAT(download(), ElementsAre(3, 4, 3, 4));
  EXPECT_EQ(hipMemcpy(words_, values.data(), 16, hipMemcpyDeviceToHost), hipErrorInvalidValue);
  EXPECT_EQ(hipMemcpy(words_ + 1, values.data(), 16, hipMemcpyDefault), hipErrorInvalidValue);
}

TEST_F(HipRules, AddressesKeepToTheBitsOfABufferDescriptor) {
  for (int count = 0; count < 20000; ++count) {
    void* address = nullptr;
    check(hipMalloc(&address, 4));
    ASSERT_EQ(reinterpret_cast<std::uintptr_t>(address) >> 48, 0);
    ASSERT_NE(address, words_);
    check(hipFree(address));
  }
  EXPECT_THAT(download(), ElementsAre(0, 0, 0, 0));
}

TEST_F(HipRules, ACodeObjectMustBeForTheCurrentDevice) {
  hipModule_t loaded = nullptr;
  EXPECT_EQ(try_load("gfx950"), hipErrorNoBinaryForGpu);
  EXPECT_EQ(hipModuleLoadData(&loaded, std::string(100, 'x').c_str()), hipErrorInvalidImage);
}

TEST_F(HipRules, ArgumentsComeOneByOneOrPacked) {
  hipFunction_t function = load();
  check(fill(function, 1, 3));
  EXPECT_THAT(download(), ElementsAre(7, 7, 7, 0));

  struct {
    int value;
    int* out;
  } packed{9, words_};
  std::size_t bytes = sizeof(packed);
  std::array<void*, 5> extra{HIP_LAUNCH_PARAM_BUFFER_POINTER, &packed, HIP_LAUNCH_PARAM_BUFFER_SIZE,
                             &bytes, HIP_LAUNCH_PARAM_END};
  const auto launch = [&] {
    return hipModuleLaunchKernel(function, 1, 1, 1, 2, 1, 1, 0, nullptr, nullptr, extra.data());
  };
  check(launch());
  EXPECT_THAT(download(), ElementsAre(9, 9, 7, 0));
  --bytes;
  EXPECT_EQ(launch(), hipErrorInvalidValue);
}

TEST_F(HipRules, LaunchesKeepToTheLimitsOfChipAndKernel) {
  hipFunction_t function = load();
  EXPECT_EQ(fill(function, 1, 4, 64 << 10), hipSuccess);
  EXPECT_EQ(fill(function, 1, 4, (64 << 10) + 1), hipErrorInvalidValue);
  EXPECT_EQ(fill(function, 1, 257), hipErrorInvalidValue);
  EXPECT_EQ(fill(function, 1 << 30, 4), hipErrorInvalidConfiguration);
  EXPECT_EQ(fill(function, 1, 5), hipErrorIllegalAddress);
}

TEST_F(HipRules, AKernelRunsOnlyOnItsOwnDevicesStreams) {
  hipFunction_t function = load();
  hipStream_t own = nullptr;
  check(hipStreamCreate(&own));
  check(hipSetDevice(1));
  EXPECT_EQ(fill(function, 1, 4), hipErrorInvalidDevice);
  EXPECT_THAT(attngenSimLastError(), HasSubstr("'fill' is loaded on device 0"));
  EXPECT_EQ(fill(function, 1, 4, 0, own), hipSuccess);
}

TEST_F(HipRules, WavesRegistersAndLdsBoundTheOccupancy) {
  const auto occupancy = [&](const char* kernel, int threads, std::size_t shared_bytes) {
    int blocks = 0;
    check(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, load(kernel), threads,
                                                             shared_bytes));
    return blocks;
  };
  EXPECT_EQ(occupancy("fill", 256, 0), 8);
  EXPECT_EQ(occupancy("fill", 65, 0), 16);
  EXPECT_EQ(occupancy("fill", 256, 16 << 10), 4);
  EXPECT_EQ(occupancy("fill", 256, (16 << 10) + 1), 3);
  EXPECT_EQ(occupancy("greedy", 256, 0), 2);
}

}  // namespace
}  // namespace attngen::sim_test
