#include "runtime/driver/driver.h"

#include <thread>

#include "runtime/driver/cuda_driver.h"
#include "runtime/driver/hip_driver.h"
#include "tests/support/support.h"
#include "tools/harness/device_batch.h"

namespace attngen::driver {
namespace {

using test::refuses;
using test::ScopedVariable;

/// Thread i stores `value` in out[i].
constexpr const char* kFillPtx = R"(
.version 7.0
.target sm_80
.address_size 64
.visible .entry fill(.param .u64 out, .param .u32 value) {
  .reg .b32 %r<2>;
  .reg .b64 %rd<2>;
  ld.param.u64 %rd0, [out];
  ld.param.u32 %r0, [value];
  mov.u32 %r1, %tid.x;
  mul.wide.u32 %rd1, %r1, 4;
  add.s64 %rd0, %rd0, %rd1;
  st.global.u32 [%rd0], %r0;
  ret;
})";

class SimulatedDriver : public testing::Test {
 protected:
  void launch_fill(const Module& module, int threads, int value) {
    void* out = buffer_.data();
    void* parameters[] = {static_cast<void*>(&out), &value};
    driver_.launch(context_, driver_.get_function(module, "fill", 0), {1, 1, 1}, threads, 0,
                   nullptr, parameters);
    driver_.synchronize();
  }

  std::array<int, 4> download() {
    std::array<int, 4> values{};
    driver_.copy_to_host(values.data(), buffer_.data(), sizeof(values));
    return values;
  }

  Driver& driver_ = open(jit::Device::Simulator);
  Context context_ = driver_.current_context();
  harness::DeviceBuffer buffer_{driver_, 16};
};

TEST_F(SimulatedDriver, DescribesItsDevice) {
  const DeviceInfo info = driver_.device_info();
  EXPECT_TRUE(driver_.is_simulator());
  EXPECT_EQ(best_cuda_target(info.compute_capability), info.target);
  EXPECT_TRUE(driver_.can_run(info.target));
  EXPECT_GT(info.sm_count, 0);
  EXPECT_EQ(driver_.current_context().id, context_.id);
}

TEST_F(SimulatedDriver, FallsBackToTheAssemblyWhenTheBinaryIsRejected) {
  const Module module = driver_.load_module("\177ELF but no cubin", kFillPtx);
  EXPECT_FALSE(module.from_binary);
  driver_.fill(buffer_.data(), 0, buffer_.bytes());
  launch_fill(module, 3, 7);
  EXPECT_EQ(download(), (std::array{7, 7, 7, 0}));
}

TEST_F(SimulatedDriver, LaunchesFromAThreadWithNoContextAndLeavesItNone) {
  const Function fill = driver_.get_function(driver_.load_module({}, kFillPtx), "fill", 0);
  std::thread([&] {
    void* out = buffer_.data();
    int value = 5;
    void* parameters[] = {static_cast<void*>(&out), &value};
    driver_.launch(context_, fill, {1, 1, 1}, 4, 0, nullptr, parameters);
    void* current = &value;
    reinterpret_cast<int (*)(void**)>(driver_.find_symbol("cuCtxGetCurrent"))(&current);
    EXPECT_EQ(current, nullptr);
  }).join();
  driver_.synchronize();
  EXPECT_EQ(download(), (std::array{5, 5, 5, 5}));
}

TEST_F(SimulatedDriver, ErrorsNameTheirCause) {
  std::string broken = kFillPtx;
  broken.replace(broken.find("mul.wide"), 3, "frobnicate");
  EXPECT_TRUE(refuses<DriverError>([&] { driver_.load_module({}, broken); }, "frobnicate"));
  const Module module = driver_.load_module({}, kFillPtx);
  EXPECT_TRUE(
      refuses<DriverError>([&] { driver_.get_function(module, "absent", 0); }, "NOT_FOUND"));
  EXPECT_TRUE(refuses<DriverError>([&] { driver_.get_function(module, "fill", 1 << 20); },
                                   "needs 1048576 bytes of shared memory"));
}

TEST(OpenDriver, NamesALibraryThatIsMissingOrNoDriver) {
  auto open_gpu = [] { open(jit::Device::Gpu); };
  const ScopedVariable missing("ATTNGEN_CUDA_DRIVER", "/nonexistent/libcuda.so");
  EXPECT_TRUE(refuses<DriverError>(open_gpu, "/nonexistent/libcuda.so"));
  const ScopedVariable wrong("ATTNGEN_CUDA_DRIVER", "libm.so.6");
  EXPECT_TRUE(refuses<DriverError>(open_gpu, "libm.so.6 has no cuInit"));
}

TEST(OpenDriver, NamesAHipLibraryThatIsMissingOrNoDriver) {
  auto open_gpu = [] { open(jit::Device::Gpu, Target::Gfx942); };
  const ScopedVariable missing("ATTNGEN_HIP_DRIVER", "/nonexistent/libamdhip64.so");
  EXPECT_TRUE(refuses<DriverError>(open_gpu, "/nonexistent/libamdhip64.so"));
  const ScopedVariable wrong("ATTNGEN_HIP_DRIVER", "libm.so.6");
  EXPECT_TRUE(refuses<DriverError>(open_gpu, "libm.so.6 has no hipInit"));
}

TEST(OpenDriver, SaysWhyRocmsOwnHipDoesNotLoad) {
  const test::ScratchDirectory rocm;
  const ScopedVariable root("ROCM_PATH", rocm.path());
  rocm.write("lib/libamdhip64.so.6", "damaged");
  try {
    open(jit::Device::Gpu, Vendor::Amd);
  } catch (const DriverError& error) {
    if (find_loaded_library("libamdhip64").empty()) {
      EXPECT_NE(std::string(error.what()).find("libamdhip64.so.6: file too short"),
                std::string::npos)
          << error.what();
      return;
    }
  }
  GTEST_SKIP() << "this machine has a HIP on its library path";
}

// As PyTorch brings its own: under a name and in a folder that no search would find.
TEST(OpenDriverDeathTest, TheHostsOwnCopyOfHipComesFirst) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto finds_the_copy = [] {
    const test::ScratchDirectory folder;
    const std::string copy = folder.path("libamdhip64-1a2b3c.so");
    std::filesystem::copy_file(find_sibling_library("libattngen_sim_hip.so"), copy);
    const SharedLibrary hosts(copy, "the host's copy");
    return open(jit::Device::Gpu).library_path() == copy;
  };
  EXPECT_EXIT(std::_Exit(finds_the_copy() ? 0 : 1), testing::ExitedWithCode(0), "");
}

TEST(OpenDriver, RocmMustBeSixPointOne) {
  const auto open_rocm = [](const char* version) {
    const ScopedVariable claimed("OLD_ROCM_VERSION", version);
    return make_hip_driver(SharedLibrary(OLD_ROCM, "the test's HIP"))->device_info();
  };
  EXPECT_TRUE(refuses<DriverError>([&] { open_rocm("60032831"); },
                                   "is of ROCm 6.0, but attngen needs ROCm 6.1"));
  EXPECT_EQ(open_rocm("60140091").driver_version, 6010);
}

TEST(OpenDriver, TheTargetOrElseTheEnvironmentChoosesTheSimulator) {
  const ScopedVariable chip("ATTNGEN_SIM_TARGET", "gfx950");
  Driver& driver = open(jit::Device::Simulator);
  const DeviceInfo info = driver.device_info();
  EXPECT_EQ(info.target, Target::Gfx950);
  EXPECT_EQ(info.architecture, "gfx950:sramecc+:xnack-");
  EXPECT_EQ(info.sm_count, 256);
  EXPECT_EQ(info.driver_version, 7000);
  EXPECT_FALSE(driver.can_run(Target::Gfx942));
  EXPECT_FALSE(driver.can_run(Target::Sm80));
  const ScopedVariable unset("ATTNGEN_SIM_TARGET", "");
  EXPECT_EQ(open(jit::Device::Simulator).vendor(), Vendor::Nvidia);
  EXPECT_EQ(&open(jit::Device::Simulator, Target::Gfx950), &driver);
}

TEST(HipTargets, OnlyTheChipCountsAndNotItsFeatures) {
  EXPECT_EQ(hip_target("gfx942"), Target::Gfx942);
  EXPECT_EQ(hip_target("gfx942:sramecc-:xnack+"), Target::Gfx942);
  EXPECT_EQ(hip_target("gfx950:unheard-of+"), Target::Gfx950);
  EXPECT_EQ(hip_target("gfx1103"), Target::Gfx1100);
  EXPECT_EQ(hip_target("gfx1250:xnack-"), Target::Gfx1250);
  for (const char* other :
       {"gfx90a:sramecc+:xnack-", "gfx9420", "gfx1030", "gfx1251", "sm_80", ""}) {
    EXPECT_EQ(hip_target(other), std::nullopt) << other;
  }
}

TEST(OpenDriver, TheEnvironmentSettlesOnlyTheDefault) {
  const ScopedVariable unset("ATTNGEN_DEVICE", "");
  EXPECT_EQ(resolve_device(jit::Device::Default), jit::Device::Gpu);
  const ScopedVariable simulator("ATTNGEN_DEVICE", "sim");
  EXPECT_EQ(resolve_device(jit::Device::Default), jit::Device::Simulator);
  EXPECT_EQ(resolve_device(jit::Device::Gpu), jit::Device::Gpu);
  const ScopedVariable unknown("ATTNGEN_DEVICE", "cpu");
  EXPECT_TRUE(refuses([] { open(jit::Device::Default); }, "ATTNGEN_DEVICE is 'cpu'"));
}

TEST(CudaTargets, AChipWithoutItsOwnTargetGetsTheNewestPortableOne) {
  EXPECT_EQ(best_cuda_target(75), std::nullopt);
  EXPECT_EQ(best_cuda_target(87), Target::Sm86);
  EXPECT_EQ(best_cuda_target(90), Target::Sm90a);
  EXPECT_EQ(best_cuda_target(100), Target::Sm100a);
  EXPECT_EQ(best_cuda_target(103), Target::Sm100f);
  EXPECT_EQ(best_cuda_target(110), Target::Sm89);
  EXPECT_EQ(best_cuda_target(121), Target::Sm120);
  EXPECT_FALSE(cuda_chip_runs(100, Target::Sm90a));
}

}  // namespace
}  // namespace attngen::driver
