// Batches of unusual structure, for decode and for prefill.
#include "tests/kernels/kernel_test.h"
#include "tools/harness/random.h"

namespace attngen::test {
namespace {

class Batch : public testing::TestWithParam<std::string> {
 protected:
  static std::string spec() {
    return "heads=4 kv_heads=2 head_dim=32 sink_logits=true lse=true " + GetParam();
  }
};

TEST_P(Batch, PaddingRowsGetZerosAndNotTheSinkLogit) {
  const std::vector<harness::Lengths> requests = {{3, 70}, {0, 5}, {1, 0}, {4, 2}, {2, 300}};
  EXPECT_TRUE(kernel_agrees(spec(), {requests, /*padding_rows=*/2}));
  EXPECT_TRUE(kernel_agrees(spec(), {requests, /*padding_rows=*/150, /*spare_rows=*/300}));
}

TEST_P(Batch, MayBeEmptyInEveryWay) {
  EXPECT_TRUE(kernel_agrees(spec(), {}));
  EXPECT_TRUE(kernel_agrees(spec(), {.spare_rows = 3}));
  EXPECT_TRUE(kernel_agrees(spec(), {.requests = {{0, 0}, {0, 40}}}));
  EXPECT_TRUE(kernel_agrees(spec(), {.requests = {{0, 40}}, .padding_rows = 2}));
  EXPECT_TRUE(kernel_agrees(spec(), {.requests = {{1, 0}, {2, 0}}}));
  EXPECT_TRUE(kernel_agrees(spec(), {.requests = {{1, 0}}, .flat_table = true}));
}

// A kernel finds its request by searching the batch a warp or a block at a time.
TEST_P(Batch, MayHaveMoreRequestsThanAWarpOrABlockHasThreads) {
  harness::Random random(test_seed());
  for (int count : {32, 33, 65, 300}) {
    BatchShape shape;
    for (int b = 0; b < count; ++b) {
      shape.requests.push_back({random.between(0, 4), random.between(0, 20)});
    }
    shape.requests.back() = {4, 700};
    EXPECT_TRUE(kernel_agrees(spec(), shape)) << count << " requests";
  }
}

TEST_P(Batch, GivesTheSameBitsWhenLaunchedAgainOnItsOwnWorkspace) {
  const Spec resolved_spec = resolved(spec());
  const DeviceBatch batch(device(), kernel_for(resolved_spec),
                          random_batch(resolved_spec, {{{2, 1500}, {4, 30}}}, test_seed()));
  batch.launch();
  const Tensors first = batch.download();
  device().fill(batch.buffer("out").data(), 0xff, batch.buffer("out").bytes());
  batch.launch();
  EXPECT_TRUE(batch.download() == first);
}

INSTANTIATE_TEST_SUITE_P(Ops, Batch,
                         testing::Values("op=decode q_tokens=4",
                                         "op=decode q_tokens=4 split_k=3 kv_layout=ragged",
                                         "op=prefill"));

}  // namespace
}  // namespace attngen::test
