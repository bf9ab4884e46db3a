// Tile configurations other than the defaults, and the ways in which keys are split among blocks.
#include <fmt/format.h>

#include "tests/kernels/kernel_test.h"
#include "tools/harness/random.h"

namespace attngen::test {
namespace {

using jit::TileConfig;
using jit::WarpSplit;

/// Often no power of two.
TileConfig draw_config(harness::Random& random) {
  const bool amd = vendor_of(device().device_info().target) == Vendor::Amd;
  const int warps = random.between(1, 4);
  const int stages = random.between(1, 3);
  const int rows = amd ? random.pick({16, 32, 48}) : random.pick({8, 16, 24, 32});
  if (random.chance(0.5)) {
    return {rows, warps * random.pick({16, 32, 48}), warps, std::min(stages, 2), WarpSplit::Keys};
  }
  return {rows * warps, warps == 3 ? 48 : random.pick({32, 64}), warps, stages, WarpSplit::Queries};
}

/// Draws until the chip takes one.
jit::Kernel kernel_with_drawn_config(const Spec& spec, harness::Random& random) {
  jit::Options options = kernel_options();
  for (int trial = 0;; ++trial) {
    options.compile.config = draw_config(random);
    try {
      const jit::Kernel kernel = jit::get_kernel(spec, options);
      EXPECT_EQ(kernel.artifact().config, options.compile.config);
      return kernel;
    } catch (const InvalidArgument&) {
      if (trial == 50) throw;
    }
  }
}

class ChosenTiles : public testing::TestWithParam<int> {};

TEST_P(ChosenTiles, AgreeWithTheReference) {
  harness::Random random(test_seed() << 32 | GetParam());
  const bool decode = GetParam() % 2 == 0;
  const Spec spec = resolved(fmt::format(
      "{} heads=6 kv_heads=2 lse=true head_dim={} kv_dtype={} page_size={} {}",
      decode ? "op=decode q_tokens=9" : "op=prefill", random.pick({24, 40, 64}),
      random.pick({"bf16", "e4m3", "e4m3 kv_scale=token"}), random.pick({1, 12, 16, 24}),
      random.pick({"", "window=70 sink_tokens=5", "split_k=3 alibi=true"})));
  const jit::Kernel kernel = kernel_with_drawn_config(spec, random);
  const Tensors inputs = random_batch(spec, {{{decode ? 9 : 70, 900}, {2, 37}}}, random.bits());
  const DeviceBatch batch(device(), kernel, inputs);
  batch.launch();
  EXPECT_TRUE(agrees(spec, inputs, batch.download())) << kernel.artifact().cache_key;
}

INSTANTIATE_TEST_SUITE_P(Tiles, ChosenTiles, testing::Range(0, 24));

// More than the chip has SMs, so that a block that stays takes several, some with no keys.
TEST(ManyItems, FollowEachOtherThroughTheSameBuffers) {
  BatchShape shape;
  for (int b = 0; b < 110; ++b)
    shape.requests.push_back({1 + b % 3, b % 9 == 0 ? 0 : 37 * b % 400});
  for (const char* keys : {"", "page_size=1 split_k=2", "q_dtype=e4m3 kv_dtype=e4m3"}) {
    EXPECT_TRUE(
        kernel_agrees(std::string("op=prefill heads=4 head_dim=32 lse=true ") + keys, shape));
  }
}

TEST(Splitting, AChunkOfALongPromptIsSplitAmongBlocks) {
  const Spec spec = resolved("op=prefill heads=2 kv_heads=1 head_dim=32 sink_logits=true lse=true");
  const Tensors inputs = random_batch(spec, {{{100, 5000}, {1, 30}, {3, 2100}}}, test_seed());
  EXPECT_GT(kernel_for(spec).workspace_bytes(harness::limits_of(inputs)), 0);
  EXPECT_TRUE(kernel_agrees(spec, inputs));
}

TEST(Splitting, AnInvariantRequestHasTheSameBitsInAnyBatchAndUnderAnyBound) {
  for (const auto& [op, q_len] : {std::pair{"op=decode q_tokens=2", 2}, {"op=prefill", 40}}) {
    const Spec spec =
        resolved(fmt::format("{} heads=4 kv_heads=2 head_dim=32 split_k=invariant lse=true", op));
    Tensors inputs = random_batch(spec, {{{q_len, 2700}, {1, 9000}, {2, 3}}}, test_seed());
    const auto first_request = [&](Limits limits) {
      const DeviceBatch batch(device(), kernel_for(spec), inputs, limits);
      batch.launch();
      Tensors outputs = batch.download();
      EXPECT_TRUE(agrees(spec, inputs, outputs));
      for (auto& [name, tensor] : outputs)
        tensor.bytes.resize(tensor.bytes.size() / tensor.shape[0] * q_len);
      return outputs;
    };
    const Tensors in_batch = first_request(harness::limits_of(inputs));
    inputs["q_start"] = Tensor::vector(Scalar::I32, {0, 1.0 * q_len});
    inputs["kv_len"] = Tensor::vector(Scalar::I32, {2700});
    Limits alone = harness::limits_of(inputs);
    EXPECT_TRUE(first_request(alone) == in_batch) << op;
    alone.max_kv_len = kNoBound;
    EXPECT_TRUE(first_request(alone) == in_batch) << op;
  }
}

// A graph is captured with one bound, and a later request may outgrow it.
TEST(Splitting, LengthsAboveMaxKvLenStayRightAndInsideTheWorkspace) {
  for (const char* text : {"op=decode", "op=decode split_k=8", "op=prefill"}) {
    const Spec spec = resolved(fmt::format("{} heads=2 head_dim=32", text));
    const Tensors inputs = random_batch(spec, {{{1, 4000}, {1, 3}, {1, 900}}}, test_seed());
    Limits limits = harness::limits_of(inputs);
    for (int bound : {1, 300, 1100}) {
      limits.max_kv_len = bound;
      EXPECT_TRUE(kernel_agrees(spec, inputs, limits));
    }
  }
}

// Falcon-7B's heads, of which one token fills a decode's group.
TEST(Groups, TakeAMixedBatchOfManyHeadsThatShareTheirKeys) {
  EXPECT_TRUE(kernel_agrees("op=prefill heads=71 kv_heads=1 head_dim=64", {{{1, 300}, {9, 140}}}));
}

TEST(Groups, GiveWayToWarpsOfTheirOwnIfTheUserAsks) {
  if (vendor_of(device().device_info().target) == Vendor::Amd) GTEST_SKIP();
  const ScopedVariable variable("ATTNGEN_MMA_SYNC", "1");
  const std::string text = "op=prefill heads=6 kv_heads=1 head_dim=48 window=333";
  const std::string ptx = kernel_for(resolved(text)).artifact().assembly;
  EXPECT_EQ(ptx.find("wgmma"), ptx.npos);
  EXPECT_EQ(ptx.find("tcgen05"), ptx.npos);
  EXPECT_TRUE(kernel_agrees(text, {{{300, 400}}}));
}

}  // namespace
}  // namespace attngen::test
