// How much work the kernels do, by the simulator's counters. A GPU has none, and skips these.
#include <fmt/format.h>

#include <algorithm>

#include "tests/kernels/measure.h"
#include "tools/harness/compare.h"

namespace attngen::test {
namespace {

TEST_F(Counters, DecodeReadsTheCacheWithinTwoPercentOfTheMinimum) {
  for (const char* keys : {"", "kv_dtype=e4m3", "heads=16 q_tokens=2 page_size=1",
                           "head_dim=96 kv_dtype=e4m3 window=700 sink_tokens=4"}) {
    const Measurement run =
        measure(std::string("op=decode heads=8 kv_heads=2 head_dim=128 ") + keys,
                {{{1, 2001}, {1, 37}, {1, 515}}});
    EXPECT_GE(run.cache_read_bytes, run.least_cache_bytes) << keys;
    EXPECT_LE(run.cache_read_bytes, 1.02 * run.least_cache_bytes) << keys;
  }
}

TEST_F(Counters, LatentDecodeReadsEachKeyOnceWithNoBankConflicts) {
  // Neighbouring loads of a packed row share sectors, so these are the bytes that lanes ask for.
  for (const auto& [preset, key_bytes] : {std::pair{"deepseek-v3-decode", 1152},
                                          {"deepseek-v3-decode-fp8", 576},
                                          {"deepseek-v32-decode", 656},
                                          {"deepseek-v4-flash-decode", 448 + 14 + 128}}) {
    const Spec spec = resolved(std::string(preset) + " heads=16");
    const Tensors inputs = random_batch(spec, {{{1, 601}, {1, 37}}}, test_seed());
    std::int64_t keys = spec.kv_layout == KvLayout::Indexed ? 0 : 601 + 37;
    for (const char* source : harness::kSources) {
      for (int token = 0; token < 2; ++token) {
        keys += std::ranges::count_if(harness::listed_rows(inputs, source, token),
                                      [](auto row) { return row >= 0; });
      }
    }
    const Measurement run = measure(to_string(spec), {{{1, 601}, {1, 37}}});
    EXPECT_GE(run.cache_asked_bytes, keys * key_bytes) << preset;
    EXPECT_LE(run.cache_asked_bytes, 1.02 * keys * key_bytes) << preset;
    EXPECT_EQ(run.total(&LaunchCounters::inner_loop_bank_conflicts), 0) << preset;
  }
}

TEST_F(Counters, LocalAttentionDoesNoMoreWorkInALongerContext) {
  for (const auto& [op, q_len] : {std::pair{"op=decode ", 1}, {"op=prefill ", 100}}) {
    for (const char* mask : {"window=200", "window=200 sink_tokens=4", "chunk=256"}) {
      const std::string spec = std::string("heads=4 kv_heads=1 head_dim=64 ") + op + mask;
      // With equal scores, how often the softmax rescales does not depend on the data.
      const Measurement near = measure(spec, {{{q_len, 3072 + 150}}}, /*equal_scores=*/true);
      const Measurement far = measure(spec, {{{q_len, 86 * 3072 + 150}}}, /*equal_scores=*/true);
      EXPECT_EQ(far.cache_read_bytes, near.cache_read_bytes) << spec;
      EXPECT_EQ(far.total(&Work::matrix_flops), near.total(&Work::matrix_flops)) << spec;
      EXPECT_LE(far.total(&Work::warp_instructions), near.total(&Work::warp_instructions)) << spec;
    }
  }
}

TEST_F(Counters, AWindowWrittenAsAnExpressionCostsWhatTheBuiltInOneDoes) {
  for (const auto& [op, q_len] : {std::pair{"op=decode ", 1}, {"op=prefill ", 200}}) {
    const std::string base = std::string("heads=4 kv_heads=1 head_dim=64 ") + op;
    const BatchShape shape = {{{q_len, 2500}, {q_len, 250}}};
    const Measurement built_in = measure(base + "window=300", shape, /*equal_scores=*/true);
    for (const char* mask : {"mask='q_pos - kv_pos < 300'",
                             "causal=false mask='q_pos >= kv_pos and not kv_pos + 300 <= q_pos'"}) {
      const Measurement own = measure(base + mask, shape, /*equal_scores=*/true);
      EXPECT_EQ(own.cache_read_bytes, built_in.cache_read_bytes) << op << mask;
      EXPECT_EQ(own.total(&Work::matrix_flops), built_in.total(&Work::matrix_flops)) << op << mask;
      EXPECT_LE(own.total(&Work::warp_instructions),
                1.05 * built_in.total(&Work::warp_instructions))
          << op << mask;
    }
  }
}

TEST_F(Counters, KeysOutsideABoundThatIsReadAtRunTimeAreNotLoaded) {
  const Spec spec = resolved(
      "op=decode heads=1 head_dim=64 mask='kv_pos < int.first[batch] or q_pos - kv_pos < "
      "int.last'");
  Tensors inputs = random_batch(spec, {{{1, 5000}}}, test_seed());
  inputs["first"].set(0, 7);
  inputs["last"].set(0, 100);
  const DeviceBatch batch(device(), kernel_for(spec), inputs);
  harness::take_counters(device());
  batch.launch();
  EXPECT_TRUE(agrees(spec, inputs, batch.download()));
  const auto keys = reinterpret_cast<std::uintptr_t>(batch.buffer("k").data());
  EXPECT_EQ(harness::take_counters(device()).at(1).read_sector_bytes[keys], 107 * 128);
}

TEST_F(Counters, InnerLoopsHaveNoBankConflictsAndKeepLoadsInFlight) {
  for (const auto& [op, q_len] : {std::pair{"op=decode", 1}, {"op=prefill", 20}}) {
    for (const char* type : {"bf16", "e4m3"}) {
      for (int head_dim : {64, 96, 128, 256}) {
        const std::string spec = std::string(op) +
                                 " heads=4 kv_heads=1 split_k=1 kv_dtype=" + type +
                                 " head_dim=" + std::to_string(head_dim);
        const Measurement run = measure(spec, {{{q_len, 700}}});
        EXPECT_EQ(run.total(&LaunchCounters::inner_loop_bank_conflicts), 0) << spec;
        if (vendor_of(device().device_info().target) == Vendor::Amd) {
          EXPECT_EQ(run.total(&LaunchCounters::inner_loop_drains), 0) << spec;
        }
      }
    }
  }
}

TEST_F(Counters, ALongPromptOnHopperWastesLittleMatrixWorkAndSharesItEvenly) {
  if (device().device_info().target != Target::Sm90a) GTEST_SKIP();
  const int tokens = setting("ATTNGEN_TEST_PROMPT", 4096);
  const Spec spec = resolved("op=prefill heads=32 kv_heads=8 head_dim=16");
  const Tensors inputs = random_batch(spec, {{{tokens, tokens}}}, test_seed());
  const DeviceBatch batch(device(), kernel_for(spec), inputs);
  harness::take_counters(device());
  batch.launch();
  EXPECT_EQ(compare(spec, batch.download(), reference(spec, inputs, {0, 777, tokens - 1})).mismatch,
            "");

  const LaunchCounters launch = harness::take_counters(device()).at(1);
  const double least = 4.0 * spec.head_dim * spec.heads * tokens * (tokens + 1) / 2;
  const auto [idlest, busiest] = std::ranges::minmax(launch.sms, {}, &Work::warp_instructions);
  RecordProperty("work", fmt::format("{:.4f}", launch.matrix_flops / least));
  RecordProperty("spread",
                 fmt::format("{:.4f}", 1.0 * busiest.warp_instructions / idlest.warp_instructions));
  EXPECT_LE(launch.matrix_flops, 1.05 * least);
  EXPECT_LE(busiest.warp_instructions, 1.1 * idlest.warp_instructions);
}

TEST_F(Counters, AppendMovesWithinFivePercentOfTheFewestBytes) {
  for (const char* keys :
       {"", "kv_dtype=e4m3", "kv_dtype=e4m3 kv_scale=token", "head_dim=96 kv_dtype=e5m2"}) {
    const Spec spec = resolved(std::string("op=append heads=8 head_dim=128 ") + keys);
    Tensors inputs = random_writes(spec, 64, test_seed());
    inputs.erase("saturated");
    for (int token = 0; token < 64; ++token) inputs["slots"].set(token, 63 - token);
    harness::take_counters(device());
    EXPECT_TRUE(kernel_agrees(spec, inputs));
    const LaunchCounters launch = harness::take_counters(device()).at(0);
    const int scale_bytes = spec.kv_scale == KvScale::Token ? 4 : 0;
    const double fewest =
        64 * 2 * 8 * (spec.head_dim * (2 + size_bytes(*spec.kv_dtype)) + scale_bytes);
    // Each count is too high in its own way: lanes share slots, and a lane's two loads a sector.
    std::int64_t moved = launch.global_written_bytes;
    for (auto [base, bytes] : launch.read_bytes)
      moved += std::min(bytes, launch.read_sector_bytes.at(base));
    EXPECT_GE(moved, fewest) << keys;
    EXPECT_LE(moved, 1.05 * fewest) << keys;
  }
}

}  // namespace
}  // namespace attngen::test
