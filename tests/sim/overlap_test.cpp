// Programmatic dependent launch, on Triton's code for it.
#include "tests/sim/triton_kernels.h"

namespace attngen::sim_test {
namespace {

class Overlap : public TritonTest {
 protected:
  static CUresult follow(const std::string& ptx, CUdeviceptr source, CUdeviceptr result,
                         bool overlaps) {
    CUlaunchAttribute attribute{.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION};
    attribute.value.programmaticStreamSerializationAllowed = overlaps ? 1 : 0;
    const CUlaunchConfig config{1, 1, 1, 128, 1, 1, 0, nullptr, &attribute, 1};
    CUdeviceptr no_scratch = 0;
    std::array<void*, 4> arguments = {&source, &result, &no_scratch, &no_scratch};
    return cuLaunchKernelEx(&config, load(ptx, "follow"), arguments.data(), nullptr);
  }

  CUdeviceptr zeros() { return upload(std::vector<int>(128)); }
};

TEST_F(Overlap, AKernelThatWaitsSeesTheLastOnesResult) {
  const std::string ptx = read_kernel("follow.sm_90");
  const CUdeviceptr data = zeros();
  for (int i = 0; i < 3; ++i) check(follow(ptx, data, data, /*overlaps=*/true));
  EXPECT_THAT(download<int>(data, 128), testing::Each(3));
}

TEST_F(Overlap, AReadBeforeTheWaitFaultsOnlyIfItRaces) {
  const std::string ptx = read_kernel("follow_early.sm_90");
  const std::array buffers{zeros(), zeros(), zeros()};
  check(follow(ptx, buffers[0], buffers[1], /*overlaps=*/true));
  check(follow(ptx, buffers[0], buffers[2], /*overlaps=*/true));
  check(follow(ptx, buffers[2], buffers[1], /*overlaps=*/false));
  EXPECT_NE(follow(ptx, buffers[1], buffers[2], /*overlaps=*/true), CUDA_SUCCESS);
  EXPECT_THAT(attngenSimLastError(), testing::HasSubstr("before griddepcontrol.wait"));
}

}  // namespace
}  // namespace attngen::sim_test
