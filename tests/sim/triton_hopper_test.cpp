// Triton's kernels that use tensor maps, mbarriers and wgmma, as they are and with seeded faults.
#include "tests/sim/triton_products.h"

namespace attngen::sim_test {
namespace {

using TritonHopper = TritonProducts;

const Product kPipelined{"swizzle128", {"bf16", "bf16", "fp32"}, 128, 32, {false, true}};
const Product kSpecialized{"specialized", {"bf16", "bf16", "bf16"}, 64, 64, {}};
const Product kFp8{"fp8", {"fp8e4nv", "fp8e5", "fp32"}, 64, 16, {false, true}};

TEST_F(TritonHopper, MultipliesInEverySwizzleAndOperandOrder) {
  expect_right({"swizzle32", {"fp16", "fp16", "fp16"}, 64, 16, {false, true}});
  expect_right({"swizzle32_by_row", {"fp16", "fp16", "fp32"}, 64, 16, {}});
  expect_right({"swizzle64_by_column", {"bf16", "bf16", "fp32"}, 64, 32, {true, false}});
  expect_right({"two_slabs_by_column", {"fp16", "fp16", "fp16"}, 128, 128, {true, false}});
  expect_right({"tf32", {"fp32", "fp32", "fp32"}, 64, 16, {false, true}});
  expect_right(kFp8);
}

TEST_F(TritonHopper, MultipliesInEveryLegalOrder) {
  in_every_order([&] {
    expect_right(kPipelined);
    expect_right(kSpecialized);
  });
}

TEST_F(TritonHopper, Fp8SumsLoseTermsThirteenBitsBelowThem) {
  std::ranges::fill(a_, 1);
  std::ranges::fill(b_, 1);
  b_[0] = 0x1p13;
  b_[1] = 0x1p14;
  b_[2] = -0x1p14;
  check(multiply(kFp8, ptx_of(kFp8)));
  EXPECT_EQ(c_[0], 0x1p13 + kDepth - 1);
  EXPECT_EQ(c_[1], 0x1p14);
  EXPECT_EQ(c_[2], -0x1p14);
}

TEST_F(TritonHopper, FindsAMissingWaitForALoad) {
  expect_fault(kPipelined, "mbarrier.try_wait.parity.shared.b64 complete,", 0,
               "mov.pred complete, 1; //", "(missing wait|race) .*shared read");
}

TEST_F(TritonHopper, FindsAStageRefilledUnderAProduct) {
  expect_fault(kPipelined, "wgmma.wait_group.sync.aligned 1;", 0,
               "wgmma.wait_group.sync.aligned 2;", "was under way when|race .*shared write");
  expect_fault(kSpecialized, "wgmma.wait_group.sync.aligned 0;", 0, "", "missing wait");
}

TEST_F(TritonHopper, FindsALoaderThatDoesNotWaitForItsStage) {
  expect_fault(kSpecialized, "mbarrier.try_wait.parity.shared.b64 complete,", 1,
               "mov.pred complete, 1; //", "missing wait|race|arrivals");
}

TEST_F(TritonHopper, FindsAResultUsedBeforeItsWait) {
  expect_fault(kPipelined, "wgmma.wait_group.sync.aligned 0;", 0, "", "while the wgmma at line");
}

TEST_F(TritonHopper, FindsMissingFences) {
  expect_fault(kPipelined, "wgmma.fence.sync.aligned;", 0, "", "no wgmma.fence");
  expect_fault(kPipelined, "fence.proxy.async.shared::cta;", 0, "", "no fence.proxy.async");
}

TEST_F(TritonHopper, FindsAStoreThatIsNotWaitedFor) {
  expect_fault(kPipelined, "cp.async.bulk.commit_group;", 0, "", "not waited for a bulk store");
}

TEST_F(TritonHopper, FindsAWrongCountOfBytes) {
  expect_fault(kSpecialized, "], 8192;", 0, "], 8208;", "deadlock .* 0 arrivals and 16 bytes");
  expect_fault(kSpecialized, "], 8192;", 0, "], 4096;", "missing wait|race|deadlock");
}

}  // namespace
}  // namespace attngen::sim_test
