// Narrow caches, DeepSeek's rows, the indexer and the fusions: their results, and what they move.
#include "tests/kernels/measure.h"
#include "tests/kernels/strided.h"

namespace attngen::test {
namespace {

const BatchShape kLongAndShort = {{{1, 2001}, {1, 37}}};

/// What the lanes asked for, of these tensors.
std::int64_t bytes_read(const LaunchCounters& launch, const DeviceBatch& batch,
                        const Tensors& inputs, std::initializer_list<const char*> names) {
  std::int64_t bytes = 0;
  for (const char* name : names) {
    if (!inputs.contains(name)) continue;
    const auto base = reinterpret_cast<std::uintptr_t>(batch.buffer(name).data());
    if (launch.read_bytes.contains(base)) bytes += launch.read_bytes.at(base);
  }
  return bytes;
}

TEST_F(Counters, NarrowDecodeReadsEachByteOnceWithNoBankConflicts) {
  const std::string plain = "op=decode heads=4 kv_heads=1 head_dim=128 split_k=1 ";
  const std::string latent = "op=decode heads=16 head_dim=512 split_k=1 ";
  for (const auto& [text, key_bytes] : {std::pair{plain + "kv_dtype=int8", 256},
                                        {plain + "kv_dtype=int8 kv_align=4", 256},
                                        {plain + "kv_dtype=nvfp4", 144},
                                        {plain + "kv_dtype=nvfp4 v_scale_order=swizzled", 144},
                                        {plain + "kv_dtype=mxfp4", 136},
                                        {latent + "kv_format=dsv4_584", 584},
                                        {latent + "kv_format=dsv41_fp8", 528},
                                        {latent + "kv_format=dsv41_fp4", 288},
                                        {"op=index heads=32 head_dim=128 kv_dtype=mxfp4", 68}}) {
    const Spec spec = resolved(text);
    const Tensors inputs = random_batch(spec, kLongAndShort, test_seed());
    const DeviceBatch batch(device(), kernel_for(spec), inputs);
    harness::take_counters(device());
    batch.launch();
    EXPECT_TRUE(agrees(spec, inputs, batch.download())) << text;
    const LaunchCounters launch = harness::take_counters(device()).back();
    // Several lanes may ask for one scale, so those are counted only as they leave memory.
    const int least = 2038 * key_bytes;
    const std::int64_t from_memory =
        launch.dram_read_bytes.value_or(0) - std::ssize(inputs.at("q").bytes);
    EXPECT_LE(bytes_read(launch, batch, inputs, {"k", "v"}), least) << text;
    EXPECT_GE(from_memory, least) << text;
    // Each of the indexer's blocks reads the queries, and blocks on other dies share no L2.
    const std::int64_t queries_again =
        spec.op == Op::Index && vendor_of(device().device_info().target) == Vendor::Amd
            ? bytes_read(launch, batch, inputs, {"q"}) - std::ssize(inputs.at("q").bytes)
            : 0;
    EXPECT_LE(from_memory - queries_again, 1.02 * least) << text;
    EXPECT_EQ(launch.inner_loop_bank_conflicts, 0) << text;
  }
}

TEST_F(Counters, FusedRopeMovesNoByteTwice) {
  constexpr int kTokens = 32;
  for (const char* keys :
       {"rope=neox", "rope=interleaved kv_dtype=e4m3", "rope=neox rope_dim=64"}) {
    const Spec spec = resolved(std::string("op=append heads=8 kv_heads=2 head_dim=128 ") + keys);
    Tensors inputs = random_writes(spec, kTokens, test_seed());
    inputs.erase("saturated");
    for (int token = 0; token < kTokens; ++token) inputs["slots"].set(token, token);
    const DeviceBatch batch(device(), kernel_for(spec), inputs);
    harness::take_counters(device());
    batch.launch();
    EXPECT_TRUE(agrees(spec, inputs, batch.download())) << keys;
    const std::vector<LaunchCounters> launches = harness::take_counters(device());
    ASSERT_EQ(launches.size(), 1);
    const int queries = kTokens * spec.heads * spec.rope_dim;
    const int cached = kTokens * spec.kv_heads * 2 * spec.head_dim;
    EXPECT_EQ(bytes_read(launches[0], batch, inputs, {"q", "k_new", "v_new", "k", "v"}),
              2 * (queries + cached))
        << keys;
    EXPECT_EQ(launches[0].global_written_bytes, 2 * queries + cached * size_bytes(*spec.kv_dtype))
        << keys;
  }
}

TEST(Formats, PrefillReadsEach) {
  for (const char* keys : {"kv_dtype=int8 kv_scale=token kv_align=4",
                           "kv_dtype=nvfp4 v_scale_order=swizzled", "kv_dtype=mxfp4 out_dtype=e4m3",
                           "kv_dtype=e4m3 q_dtype=e4m3 kv_scale=head out_dtype=f32"}) {
    EXPECT_TRUE(kernel_agrees(std::string("op=prefill heads=4 kv_heads=2 head_dim=64 ") + keys,
                              {{{70, 200}, {1, 37}}}));
  }
}

TEST(Formats, TwoPagedPoolsOfDifferentFormatsShareASoftmax) {
  EXPECT_TRUE(kernel_agrees(
      "deepseek-v4-flash-decode heads=16 kv_format=dsv41_fp8 extra_kv_format=dsv41_fp4",
      {.requests = {{2, 150}, {1, 9}}, .pool_page_size = 6}));
}

TEST(Formats, BlockScalesHaveStridesOfTheirOwn) {
  const Spec spec = resolved("op=decode heads=4 kv_heads=2 head_dim=64 kv_dtype=nvfp4");
  const Tensors inputs = random_batch(spec, {{{1, 150}, {1, 5}}}, test_seed());
  DeviceBatch batch(device(), kernel_for(spec), inputs);
  const Rearranged k_scales(inputs.at("k_block_scale"), {0, 2, 1}, 4);
  const Rearranged v_scales(inputs.at("v_block_scale"), {2, 1, 0}, 28);
  k_scales.view().upload(inputs.at("k_block_scale"));
  v_scales.view().upload(inputs.at("v_block_scale"));
  batch.attention_args().k_block_scale = k_scales.view().input();
  batch.attention_args().v_block_scale = v_scales.view().input();
  batch.launch();
  EXPECT_TRUE(agrees(spec, inputs, batch.download()));

  batch.attention_args().v_block_scale = {};
  EXPECT_TRUE(refuses([&] { batch.launch(); }, "v_block_scale"));
}

TEST(Formats, AMergeTakesAndGivesOtherTypes) {
  for (const char* keys : {"out_dtype=f32", "part_dtype=f32", "out_dtype=e4m3",
                           "out_dtype=e5m2 part_dtype=f32", "out_dtype=f32 part_dtype=bf16"}) {
    const Spec spec = resolved(std::string("op=merge heads=3 head_dim=72 ") + keys);
    EXPECT_TRUE(kernel_agrees(spec, harness::random_parts(spec, 3, 9, test_seed())));
  }
}

}  // namespace
}  // namespace attngen::test
