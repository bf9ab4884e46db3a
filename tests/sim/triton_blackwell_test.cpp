// Triton's kernels that use tensor memory, as they are and with seeded faults.
#include "tests/sim/triton_products.h"

namespace attngen::sim_test {
namespace {

using TritonBlackwell = TritonProducts;

const Product kStaged{"swizzle128", {"bf16", "bf16", "fp32"}, 128, 32, {false, true}, "sm_100"};
const Product kWithRoles{"specialized", {"bf16", "bf16", "bf16"}, 64, 64, {}, "sm_100"};

TEST_F(TritonBlackwell, Multiplies64And128RowsInEachOrderOfTheFactors) {
  for (Product product :
       {Product{"swizzle64_by_column", {"bf16", "bf16", "fp32"}, 64, 32, {true, false}},
        {"two_slabs_by_row", {"fp16", "fp16", "fp16"}, 128, 128, {}},
        {"fp8_by_row", {"fp8e4nv", "fp8e5", "fp32"}, 128, 64, {}}}) {
    product.target = "sm_100";
    EXPECT_THAT(ptx_of(product), testing::HasSubstr("tcgen05.mma"));
    expect_right(product);
  }
}

TEST_F(TritonBlackwell, MultipliesInEveryLegalOrder) {
  in_every_order([&] {
    expect_right(kStaged);
    expect_right(kWithRoles);
  });
}

TEST_F(TritonBlackwell, LoadsAndStoresInEachShape) {
  const auto numbers = make<float>(4096, std::identity());
  for (const std::string shape : {"16x64b", "16x128b", "16x256b"}) {
    const std::string ptx = read_kernel("moves_" + shape + ".sm_100");
    EXPECT_THAT(ptx, testing::HasSubstr("tcgen05.ld.sync.aligned." + shape));
    const CUdeviceptr result = allocate(2 * numbers.size() * sizeof(float));
    run_triton(ptx, {1, 1, 1}, {upload(numbers), result});
    EXPECT_EQ(download<float>(result, 8192),
              make<float>(8192, [](std::size_t index) { return index % 4096; }));
  }
}

TEST_F(TritonBlackwell, FindsMissingWaits) {
  const char* wait = "mbarrier.try_wait.parity.shared.b64 complete,";
  expect_fault(kWithRoles, wait, 0, "mov.pred complete, 1; //",
               "no wait for its tcgen05.commit|after warp .'s load");
  expect_fault(kWithRoles, wait, 2, "mov.pred complete, 1; //", "missing wait|race|arrivals");
  expect_fault(kWithRoles, "tcgen05.wait::ld.sync.aligned;", 0, "", "with no tcgen05.wait");
}

TEST_F(TritonBlackwell, FindsAMissingFenceInAKernelThatHasOthers) {
  expect_fault(kWithRoles, "tcgen05.wait::ld.sync.aligned;", 0,
               "tcgen05.wait::ld.sync.aligned; tcgen05.fence::before_thread_sync;",
               "no tcgen05.fence::after_thread_sync");
}

TEST_F(TritonBlackwell, FindsMemoryThatIsNotAllocatedOrNotFreed) {
  expect_fault(kWithRoles, "], 64;", 0, "], 32;", "column 32 of tensor memory is not allocated");
  expect_fault(kWithRoles, "], 64;", 0, "], 96;", "only a power of two");
  expect_fault(kWithRoles, "tcgen05.dealloc.cta_group::1.sync.aligned.b32", 0, "mov.b32 %r1, 0; //",
               "has not freed 64 columns");
}

TEST_F(TritonBlackwell, FindsALaneOutsideItsWarpsQuarter) {
  expect_fault(kStaged, " + 0];\n\ttcgen05.wait::ld", 0, " + 2097152];\ntcgen05.wait::ld",
               "outside this warp's quarter");
}

}  // namespace
}  // namespace attngen::sim_test
