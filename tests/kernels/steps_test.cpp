// How a whole step's work is divided, by the simulator's counters.
#include <fmt/format.h>

#include <cmath>

#include "tests/kernels/measure.h"

namespace attngen::test {
namespace {

BatchShape copies(int count, harness::Lengths lengths) { return {std::vector(count, lengths)}; }

TEST_F(Counters, OneLongRequestAmongShortOnesIsSpreadOverTheChip) {
  BatchShape shape;
  for (int b = 0; b < 63; ++b) shape.requests.push_back({1, 20 + 3 * b});
  shape.requests.insert(shape.requests.begin() + 40, {1, 32768});
  // As few KV heads as still give every SM a few steps.
  const int kv_heads = std::max(1, (device().device_info().sm_count + 60) / 100);
  for (const std::string& spec :
       {std::string("llama3-8b-decode-fp8"),
        fmt::format("op=decode heads={} kv_heads={} head_dim=128", 8 * kv_heads, kv_heads)}) {
    const Measurement run = measure(spec, shape);
    EXPECT_LE(run.imbalance(&Work::global_read_bytes), 2) << spec;
    EXPECT_LE(run.imbalance(&Work::warp_instructions), 2) << spec;
  }
}

TEST_F(Counters, AMixedBatchIsBalancedAndItsDecodesTakeSmallTiles) {
  const std::string spec = "op=prefill heads=8 kv_heads=1 head_dim=32";
  BatchShape shape = copies(60, {1, 1000});
  shape.requests[7].kv_len = 30000;
  const Measurement decodes = measure("op=decode heads=8 kv_heads=1 head_dim=32 q_tokens=2", shape);
  const Measurement prompt = measure(spec, {{{600, 6000}}});
  shape.requests.push_back({600, 6000});
  const Measurement mixed = measure(spec, shape);
  EXPECT_LE(mixed.total(&Work::matrix_flops),
            decodes.total(&Work::matrix_flops) + prompt.total(&Work::matrix_flops));
  EXPECT_LE(mixed.imbalance(&Work::warp_instructions), 1.5);
}

TEST_F(Counters, ARequestCostsNoMoreInALargerBatch) {
  for (const char* keys : {"op=decode", "op=decode split_k=1", "op=decode split_k=4",
                           "op=decode split_k=invariant", "op=prefill", "op=prefill split_k=1"}) {
    const std::string spec = std::string("heads=2 kv_heads=1 head_dim=16 ") + keys;
    const Measurement few = measure(spec, copies(300, {1, 20}));
    const Measurement many = measure(spec, copies(1500, {1, 20}));
    EXPECT_LE(many.total(&Work::warp_instructions), 5.5 * few.total(&Work::warp_instructions))
        << keys;
    EXPECT_LE(many.plan_instructions, 5 * std::log(1500) / std::log(300) * few.plan_instructions)
        << keys;
  }
}

TEST_F(Counters, ABlockWaitsForItsWorkItsLengthsAndItsPagesAndNothingElse) {
  for (const int requests : {2, 700}) {
    for (const bool flat : {false, true}) {
      BatchShape shape = copies(requests, {1, 40});
      shape.flat_table = flat;
      EXPECT_LE(measure("op=decode heads=4 kv_heads=1 head_dim=64", shape).loads_before_first_key,
                3);
      shape.requests.push_back({300, 300});
      EXPECT_LE(measure("op=prefill heads=4 kv_heads=1 head_dim=64", shape).loads_before_first_key,
                3);
    }
  }
}

TEST_F(Counters, WideLatentDecodeComputesEachScoreOnceAndItsTilesShareTheirKeysInL2) {
  if (device().device_info().target != Target::Sm90a) GTEST_SKIP();
  const Measurement run = measure("deepseek-v3-decode", copies(3, {1, 640}));
  EXPECT_EQ(run.total(&Work::matrix_flops), 3 * 640 * 2 * 128 * (576 + 512));
  EXPECT_LE(run.launches.front().dram_read_bytes, 1.02 * 3 * (640 + 128) * 576 * 2);
}

TEST_F(Counters, ASharedPrefixIsReadOnce) {
  BatchShape shape = copies(32, {1, 4096 + 128});
  shape.shared_keys = 4096;
  const Measurement run =
      measure("op=decode heads=4 kv_heads=1 head_dim=64 shared_prefix=true", shape);
  EXPECT_LE(run.cache_read_bytes, 1.02 * (4096 + 32 * 128) * 2 * 64 * 2);
}

}  // namespace
}  // namespace attngen::test
