// Several devices and contexts in one process. ATTNGEN_SIM_TARGET may list the simulator's.
#include <thread>

#include "tests/kernels/kernel_test.h"

namespace attngen::test {
namespace {

const Spec kSpec = resolved("op=decode heads=4 kv_heads=2 head_dim=64");

/// A kernel, a batch and a stream in the context that is current when it is made.
struct Worker {
  explicit Worker(int kv_len) : inputs(random_batch(kSpec, {{{1, kv_len}, {1, 9}}}, test_seed())) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { device().destroy_stream(stream); }

  void launch(jit::Stream where) { kernel.launch(batch.attention_args(), where); }
  /// Its context must be current.
  testing::AssertionResult is_right() const { return agrees(kSpec, inputs, batch.download()); }

  Tensors inputs;
  jit::Kernel kernel = kernel_for(kSpec);
  DeviceBatch batch{device(), kernel, inputs};
  jit::Stream stream = device().create_stream();
};

class TwoDevices : public testing::Test {
 protected:
  void SetUp() override {
    if (device().device_count() < 2) GTEST_SKIP() << "there is only one device";
  }
  void TearDown() override { device().select_device(0); }

  static Worker worker_on(int ordinal) {
    device().select_device(ordinal);
    return Worker(200 + 300 * ordinal);
  }
};

TEST_F(TwoDevices, EachThreadGetsTheKernelOfItsOwnDevice) {
  const auto work = [](int ordinal) {
    Worker worker = worker_on(ordinal);
    EXPECT_EQ(worker.kernel.artifact().target, device().device_info().target);
    worker.launch(worker.stream);
    EXPECT_TRUE(worker.is_right()) << ordinal;
  };
  const std::jthread threads[] = {std::jthread(work, 0), std::jthread(work, 1),
                                  std::jthread(work, 1), std::jthread(work, 0)};
}

TEST_F(TwoDevices, AKernelRunsOnItsDeviceWhicheverIsCurrent) {
  Worker on_stream = worker_on(1);
  Worker on_default_stream = worker_on(1);
  device().select_device(0);
  on_stream.launch(on_stream.stream);
  on_default_stream.launch(nullptr);
  EXPECT_EQ(device().current_context().device, 0);
  device().select_device(1);
  EXPECT_TRUE(on_stream.is_right());
  EXPECT_TRUE(on_default_stream.is_right());
}

TEST_F(TwoDevices, AStreamOfTheOtherDeviceIsRefused) {
  Worker first = worker_on(0);
  const Worker second = worker_on(1);
  EXPECT_TRUE(refuses([&] { first.launch(second.stream); },
                      "the stream belongs to device 1, but the kernel was loaded on device 0"));
  EXPECT_EQ(device().current_context().device, 1);
}

TEST_F(TwoDevices, TheSimulatorCatchesMemoryOfTheOtherDevice) {
  if (!device().is_simulator()) GTEST_SKIP() << "a GPU's fault would end the context";
  const Worker first = worker_on(0);
  Worker second = worker_on(1);
  EXPECT_TRUE(refuses<DriverError>([&] { first.kernel.launch(second.batch.attention_args()); },
                                   "which is on device 1"));
}

TEST(TwoContexts, EachHasItsOwnModulesAndStreams) {
  if (device().vendor() != Vendor::Nvidia) GTEST_SKIP() << "HIP has one context for each device";
  const auto create =
      reinterpret_cast<int (*)(void**, unsigned, int)>(device().find_symbol("cuCtxCreate_v2"));
  const auto destroy = reinterpret_cast<int (*)(void*)>(device().find_symbol("cuCtxDestroy_v2"));
  Worker primary(100);
  // A new context may get the handle of the last, but none of its modules.
  for (int round = 0; round < 2; ++round) {
    void* context = nullptr;
    ASSERT_EQ(create(&context, 0, 0), 0);
    {
      Worker own(300);
      EXPECT_EQ(&own.kernel.artifact(), &primary.kernel.artifact());
      own.launch(own.stream);
      primary.launch(primary.stream);
      EXPECT_TRUE(refuses([&] { primary.launch(own.stream); }, "another context of device 0"));
      EXPECT_TRUE(own.is_right());
    }
    ASSERT_EQ(destroy(context), 0);
  }
  EXPECT_TRUE(primary.is_right());
}

}  // namespace
}  // namespace attngen::test
