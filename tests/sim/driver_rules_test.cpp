// Calls that a real driver refuses are refused, with its codes.
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "tests/sim/simulator_test.h"

namespace attngen::sim_test {
namespace {

using testing::HasSubstr;

class DriverRules : public SimulatorTest {
 protected:
  static CUresult try_load(const std::string& image) {
    CUmodule loaded = nullptr;
    return cuModuleLoadData(&loaded, image.c_str());
  }

  static void expect_invalid_ptx(const std::string& ptx, const std::string& message) {
    EXPECT_EQ(try_load(ptx), CUDA_ERROR_INVALID_PTX) << message;
    EXPECT_THAT(attngenSimLastError(), HasSubstr(message));
  }

  static int attribute(CUdevice_attribute which) {
    int value = 0;
    check(cuDeviceGetAttribute(&value, which, 0));
    return value;
  }
};

// These need a process in which nothing has called cuInit.
TEST(DriverRulesDeathTest, NothingWorksBeforeASuccessfulInit) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto use_unknown_chip = [] {
    int count = 0;
    setenv("ATTNGEN_SIM_TARGET", "sm_12", 1);
    const bool refused = cuInit(0) == CUDA_ERROR_NO_DEVICE;
    std::fputs(attngenSimLastError(), stderr);
    std::_Exit(refused ? cuDeviceGetCount(&count) : 0);
  };
  EXPECT_EXIT(use_unknown_chip(), testing::ExitedWithCode(CUDA_ERROR_NOT_INITIALIZED),
              "'sm_12'; use one of sm_80");
}

TEST_F(DriverRules, EachChipHasItsLimits) {
  const std::vector<std::pair<const char*, std::vector<int>>> chips{
      {"sm_80", {8, 0, 108, 163}},  {"sm_86", {8, 6, 84, 99}},      {"sm_89", {8, 9, 142, 99}},
      {"sm_90a", {9, 0, 132, 227}}, {"sm_100a", {10, 0, 148, 227}}, {"sm_120", {12, 0, 170, 99}}};
  for (const auto& [target, limits] : chips) {
    use_chip(target);
    EXPECT_EQ(
        (std::vector{attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
                     attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR),
                     attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
                     attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN) / 1024}),
        limits);
    EXPECT_EQ(attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR),
              limits[3] * 1024 + attribute(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK));
  }
  CUdevice device = 0;
  EXPECT_EQ(cuDeviceGet(&device, 1), CUDA_ERROR_INVALID_DEVICE);
}

TEST_F(DriverRules, AContextIsCurrentOnOneThreadOnly) {
  std::jthread([] {
    CUdeviceptr address = 0;
    EXPECT_EQ(cuMemAlloc(&address, 4), CUDA_ERROR_INVALID_CONTEXT);
    EXPECT_EQ(cuCtxPopCurrent(nullptr), CUDA_ERROR_INVALID_CONTEXT);
  }).join();
}

TEST_F(DriverRules, ModulesStreamsAndMemoryBelongToTheirContext) {
  CUcontext primary = nullptr;
  check(cuDevicePrimaryCtxRetain(&primary, 0));
  check(cuCtxPushCurrent(primary));
  unsigned long long first_id = 0;
  check(cuCtxGetId(nullptr, &first_id));
  CUfunction function = load(kernel_around(""));
  const CUdeviceptr buffer = allocate(128);
  CUstream stream = nullptr;
  check(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  EXPECT_EQ(launch(function, {}, {buffer}), CUDA_SUCCESS);
  EXPECT_EQ(cuStreamSynchronize(stream), CUDA_SUCCESS);

  check(cuCtxPopCurrent(nullptr));
  EXPECT_EQ(launch(function, {}, {buffer}), CUDA_ERROR_INVALID_HANDLE);
  EXPECT_EQ(cuLaunchKernel(load(kernel_around("")), 1, 1, 1, 1, 1, 1, 0, stream, nullptr, nullptr),
            CUDA_ERROR_INVALID_HANDLE);
  EXPECT_EQ(cuCtxDestroy(primary), CUDA_ERROR_INVALID_CONTEXT);

  check(cuCtxPushCurrent(primary));
  check(cuDevicePrimaryCtxRelease(0));
  EXPECT_EQ(cuCtxSynchronize(), CUDA_ERROR_CONTEXT_IS_DESTROYED);
  check(cuCtxPopCurrent(nullptr));
  EXPECT_EQ(cuMemsetD8(buffer, 0, 1), CUDA_ERROR_INVALID_VALUE);

  // The handle comes back, but it is another context.
  unsigned long long second_id = 0;
  check(cuDevicePrimaryCtxRetain(&primary, 0));
  check(cuCtxGetId(primary, &second_id));
  EXPECT_NE(first_id, second_id);
  check(cuDevicePrimaryCtxRelease(0));
  EXPECT_EQ(cuDevicePrimaryCtxRelease(0), CUDA_ERROR_INVALID_CONTEXT);
}

TEST_F(DriverRules, UnloadingAModuleEndsItsFunctions) {
  CUmodule loaded = nullptr;
  CUfunction function = nullptr;
  check(cuModuleLoadData(&loaded, kernel_around("").c_str()));
  EXPECT_EQ(cuModuleGetFunction(&function, loaded, "other"), CUDA_ERROR_NOT_FOUND);
  check(cuModuleGetFunction(&function, loaded, "test"));
  check(cuModuleUnload(loaded));
  EXPECT_EQ(launch(function, {}, {0}), CUDA_ERROR_INVALID_HANDLE);
  EXPECT_EQ(cuModuleUnload(loaded), CUDA_ERROR_INVALID_HANDLE);
}

TEST_F(DriverRules, CopiesStayInsideOneLiveAllocation) {
  const CUdeviceptr buffer = allocate(10);
  EXPECT_EQ(buffer % 256, 0);
  check(cuMemsetD32(buffer, 0x04030201, 2));
  check(cuMemcpyDtoD(buffer + 8, buffer + 1, 2));
  EXPECT_THAT(download<char>(buffer + 6, 4), testing::ElementsAre(3, 4, 2, 3));
  EXPECT_EQ(cuMemsetD8(buffer + 1, 0, 10), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(cuMemsetD32(buffer + 2, 0, 1), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(cuMemFree(buffer + 1), CUDA_ERROR_INVALID_VALUE);
  check(cuMemFree(buffer));
  EXPECT_EQ(cuMemFree(buffer), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(launch(load(kernel_around("")), {.threads = 1}, {buffer}), CUDA_ERROR_ILLEGAL_ADDRESS);
}

TEST_F(DriverRules, MemoryRunsOutAtTheChipsSize) {
  std::size_t free = 0;
  std::size_t total = 0;
  allocate(std::size_t{50} << 30);
  check(cuMemGetInfo(&free, &total));
  EXPECT_EQ(total - free, std::size_t{50} << 30);
  CUdeviceptr address = 0;
  EXPECT_EQ(cuMemAlloc(&address, free + 1), CUDA_ERROR_OUT_OF_MEMORY);
  EXPECT_EQ(cuMemAlloc(&address, 0), CUDA_ERROR_INVALID_VALUE);
}

TEST_F(DriverRules, LargeSharedMemoryMustBeAskedFor) {
  constexpr auto kLimit = CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
  CUfunction function = load(kernel_around(".shared .b8 fixed[1024];"));
  const CUdeviceptr buffer = allocate(128);
  EXPECT_EQ(launch(function, {.shared_bytes = 47 << 10}, {buffer}), CUDA_SUCCESS);
  EXPECT_EQ(launch(function, {.shared_bytes = 48 << 10}, {buffer}), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(cuFuncSetAttribute(function, kLimit, (226 << 10) + 1), CUDA_ERROR_INVALID_VALUE);
  check(cuFuncSetAttribute(function, kLimit, 226 << 10));
  EXPECT_EQ(launch(function, {.shared_bytes = 226 << 10}, {buffer}), CUDA_SUCCESS);

  const auto occupancy = [&](int threads, std::size_t shared_bytes) {
    int blocks = 0;
    check(cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, threads, shared_bytes));
    return blocks;
  };
  EXPECT_EQ(occupancy(128, 74 << 10), 3);
  EXPECT_EQ(occupancy(128, (74 << 10) + 1), 2);
  EXPECT_EQ(occupancy(512, 0), 4);
  EXPECT_EQ(occupancy(32, 0), 32);
}

TEST_F(DriverRules, LaunchesKeepToTheLimitsOfChipAndKernel) {
  const auto with_directive = [](const std::string& directive) {
    return load(".version 8.0\n.target sm_80\n.address_size 64\n.entry test() " + directive +
                " { ret; }");
  };
  for (const Shape& shape : {Shape{.grid = {0, 1, 1}}, Shape{.grid = {1, 65536, 1}},
                             Shape{.threads = 0}, Shape{.threads = 1025}}) {
    EXPECT_EQ(launch(with_directive(""), shape, {}), CUDA_ERROR_INVALID_VALUE);
  }
  EXPECT_EQ(launch(with_directive(".maxntid 8, 8"), {.threads = 64}, {}), CUDA_SUCCESS);
  EXPECT_EQ(launch(with_directive(".maxntid 8, 8"), {.threads = 65}, {}), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(launch(with_directive(".reqntid 64"), {.threads = 32}, {}), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(launch(load(kernel_around("")), {}, {}), CUDA_ERROR_INVALID_VALUE);
  set_variable("ATTNGEN_SIM_ASYNC", "soon");
  EXPECT_EQ(launch(with_directive(""), {}, {}), CUDA_ERROR_INVALID_VALUE);
  EXPECT_THAT(attngenSimLastError(), HasSubstr("ATTNGEN_SIM_ASYNC is 'soon'"));
}

TEST_F(DriverRules, ParametersMayComePacked) {
  CUfunction function = load(kernel_around("mov.u32 %r0, %ntid.y;"));
  CUdeviceptr buffer = allocate(4);
  std::size_t size = sizeof(buffer);
  std::array<void*, 5> extra{CU_LAUNCH_PARAM_BUFFER_POINTER, &buffer, CU_LAUNCH_PARAM_BUFFER_SIZE,
                             &size, CU_LAUNCH_PARAM_END};
  const auto run = [&] {
    return cuLaunchKernel(function, 1, 1, 1, 1, 3, 1, 0, nullptr, nullptr, extra.data());
  };
  check(run());
  EXPECT_EQ(download<int>(buffer, 1)[0], 3);
  size = 4;
  EXPECT_EQ(run(), CUDA_ERROR_INVALID_VALUE);
}

TEST_F(DriverRules, PtxMustSuitTheChipAndItsOwnTarget) {
  EXPECT_EQ(try_load(kernel_around("", "sm_80")), CUDA_SUCCESS);
  expect_invalid_ptx(kernel_around("", "sm_120"), "sm_120 cannot run on sm_90a");
  expect_invalid_ptx(kernel_around("cvt.rn.f16x2.e4m3x2 %r0, %h0;", "sm_86"), "needs sm_89");
  expect_invalid_ptx(kernel_around("max.f32 %r0, %r1, %r2, %r3;"), "needs sm_100");
  expect_invalid_ptx(kernel_around("").replace(9, 3, "7.8"), "needs .version 8.0");
  EXPECT_EQ(try_load(kernel_around("").replace(9, 3, "9.9")), CUDA_ERROR_UNSUPPORTED_PTX_VERSION);
  EXPECT_EQ(try_load("\177ELF"), CUDA_ERROR_NO_BINARY_FOR_GPU);
  EXPECT_EQ(try_load("hello"), CUDA_ERROR_INVALID_IMAGE);
  use_chip("sm_120");
  expect_invalid_ptx(kernel_around(""), "sm_90a cannot run on sm_120");
}

TEST_F(DriverRules, BadPtxIsNamed) {
  expect_invalid_ptx(kernel_around("add.fancy.s32 %r0, 1, 2;"), "instruction 'add.fancy.s32'");
  expect_invalid_ptx(kernel_around("add.s32 %r0, %r10, 2;"), "unknown name '%r10'");
  expect_invalid_ptx(kernel_around("add.s32 %r0, %d0, 2;"), "'%d0', which has the wrong type");
  expect_invalid_ptx(kernel_around("bra nowhere;"), "unknown label 'nowhere'");
  expect_invalid_ptx(kernel_around(".shared .b8 large[49153];"), "static shared memory");
  expect_invalid_ptx(kernel_around(std::string(100000, '{')), "nest too deeply");

  // No prefix of a kernel loads, and none crashes the parser.
  const std::string whole = kernel_around("ld.global.v2.u32 {%r0, %r1}, [%buffer + 8];");
  for (std::size_t length = whole.find(".entry"); length < whole.size(); ++length) {
    EXPECT_EQ(try_load(whole.substr(0, length)), CUDA_ERROR_INVALID_PTX) << length;
  }
}

TEST_F(DriverRules, TheErrorLogNamesAnUnknownInstruction) {
  std::array<char, 200> log{};
  std::array options{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  std::array<void*, 2> values{log.data(), std::bit_cast<void*>(log.size())};
  CUmodule loaded = nullptr;
  const CUresult result =
      cuModuleLoadDataEx(&loaded, kernel_around("vadd.u32.u32.u32 %r0, %r1, %r2;").c_str(), 2,
                         options.data(), values.data());
  const char* name = nullptr;
  check(cuGetErrorName(result, &name));
  EXPECT_STREQ(name, "CUDA_ERROR_INVALID_PTX");
  EXPECT_THAT(log.data(), HasSubstr("PTX line 10: unknown instruction 'vadd.u32.u32.u32'"));
}

TEST_F(DriverRules, ThreadsMayShareAContext) {
  CUcontext context = nullptr;
  check(cuCtxGetCurrent(&context));
  const CUdeviceptr total = upload(std::vector{0});
  const auto work = [&] {
    check(cuCtxSetCurrent(context));
    for (int round = 0; round < 50; ++round) {
      check(launch(load(kernel_around("red.global.add.u32 [%buffer], 1; ret;")), {}, {total}));
      check(cuMemFree(allocate(64)));
    }
  };
  std::array<std::jthread, 4> threads{std::jthread(work), std::jthread(work), std::jthread(work),
                                      std::jthread(work)};
  for (std::jthread& thread : threads) thread.join();
  EXPECT_EQ(download<int>(total, 1)[0], 4 * 50 * 32);
}

}  // namespace
}  // namespace attngen::sim_test
