// Launches on streams, and captured in graphs.
#include <cmath>

#include "tests/kernels/kernel_test.h"
#include "tools/harness/batch.h"
#include "tools/harness/cache_writes.h"

namespace attngen::test {
namespace {

const BatchShape kShape = {{{1, 300}, {1, 20}}};

class Graphs : public testing::Test {
 protected:
  ~Graphs() override {
    for (const driver::Graph graph : graphs_) device().destroy_graph(graph);
    device().destroy_stream(stream_);
  }

  driver::Graph capture(const std::function<void()>& enqueue) {
    return graphs_.emplace_back(device().capture(stream_, enqueue));
  }

  /// Captures on the first batch, which must be the largest, and replays on each in its buffers.
  void expect_replays(const std::string& spec_text,
                      const std::vector<std::vector<harness::Lengths>>& batches,
                      bool plans = false) {
    const Spec spec = resolved(spec_text);
    std::uint64_t seed = test_seed();
    const auto make = [&](const std::vector<harness::Lengths>& requests) {
      return random_batch(spec, {.requests = requests, .flat_table = true}, seed++);
    };
    const Tensors first = make(batches.front());
    Limits limits = harness::limits_of(first);
    limits.max_q_len = Limits{}.max_q_len;
    limits.max_kv_len = 2000;
    DeviceBatch batch(device(), kernel_for(spec), first, limits);
    if (plans) batch.plan();  // Its buffer cannot be allocated during the capture.
    const Tensors untouched = batch.download();
    const driver::Graph graph = capture([&] {
      if (plans) batch.plan(stream_);
      kernel_for(spec).launch(batch.attention_args(), stream_);
    });
    EXPECT_TRUE(batch.download() == untouched);

    for (const std::vector<harness::Lengths>& requests : batches) {
      const Tensors inputs = make(requests);
      EXPECT_NE(inputs.at("k_scale").bytes, first.at("k_scale").bytes);
      for (const auto& [name, tensor] : inputs) upload(batch.buffer(name), tensor);
      device().launch_graph(graph, stream_);
      EXPECT_TRUE(agrees(spec, inputs, batch.download())) << requests.front().kv_len;
    }
  }

  jit::Stream stream_ = device().create_stream();
  std::vector<driver::Graph> graphs_;
};

TEST_F(Graphs, DecodeReplaysWithOtherLengthsPagesAndScales) {
  expect_replays(
      "op=decode heads=4 kv_heads=2 head_dim=64 kv_dtype=e4m3 q_tokens=2 lse=true",
      {{{2, 900}, {1, 600}, {1, 500}}, {{1, 1}, {2, 40}, {1, 17}}, {{2, 3}, {0, 0}, {2, 1500}}});
}

TEST_F(Graphs, PrefillReplaysWithOtherLengthsPagesAndScales) {
  expect_replays("op=prefill heads=2 kv_heads=1 head_dim=64 kv_dtype=e4m3",
                 {{{40, 400}, {40, 300}}, {{79, 79}, {1, 200}}, {{0, 5}, {80, 333}}});
}

TEST_F(Graphs, APlanReplaysWithOtherLengths) {
  expect_replays("op=prefill heads=2 kv_heads=1 head_dim=64 kv_dtype=e4m3",
                 {{{40, 1400}, {40, 300}}, {{79, 79}, {1, 1200}}, {{0, 5}, {80, 333}}},
                 /*plans=*/true);
}

TEST_F(Graphs, CalibrationWaitsForRealDataAndThenStays) {
  const std::string layer = " heads=2 kv_heads=1 head_dim=32 kv_dtype=e4m3 kv_layout=ragged";
  const Spec calibrate = resolved("op=calibrate" + layer);
  const Spec append = resolved("op=append" + layer);
  const Spec decode = resolved("op=decode" + layer);
  constexpr int kSteps = 4;
  Tensors cache = random_batch(decode, {{{1, kSteps}}}, test_seed());
  cache["kv_start"].set(0, 0);
  for (const char* name : {"k", "v"}) cache[name] = Tensor::nans(Scalar::E4M3, cache[name].shape);
  cache["k_scale"] = cache["v_scale"] = Tensor::vector(Scalar::F32, {1});
  Tensors fresh = {{"slots", Tensor::vector(Scalar::I64, {0})},
                   {"calibrated", Tensor::vector(Scalar::I32, {-1})},
                   {"k_scale", cache["k_scale"]},
                   {"v_scale", cache["v_scale"]}};
  fresh["k_new"] = fresh["v_new"] = Tensor::zeros(Scalar::BF16, {1, 1, 32});

  DeviceBatch attention(device(), kernel_for(decode), cache);
  DeviceBatch step(device(), kernel_for(calibrate), fresh);
  const CalibrateArgs& found = step.calibrate_args();
  AttentionArgs& reads = attention.attention_args();
  reads.k_scale = {found.k_scale};
  reads.v_scale = {found.v_scale};
  const driver::Graph graph = capture([&] {
    step.launch(stream_);
    kernel_for(append).launch(AppendArgs{.tokens = 1,
                                         .k_new = found.k_new,
                                         .v_new = found.v_new,
                                         .slots = found.slots,
                                         .k = {attention.buffer("k").data()},
                                         .v = {attention.buffer("v").data()},
                                         .k_scale = {found.k_scale},
                                         .v_scale = {found.v_scale}},
                              stream_);
    attention.launch(stream_);
  });

  // Gives the scales and `calibrated`, after checking the output against the host's own cache.
  const auto replay = [&](int position, double size) {
    for (int i = 0; i < 32; ++i) {
      fresh["k_new"].set(i, size * std::cos(i * (position + 1)) / 64);
      fresh["v_new"].set(i, size * std::cos(i * (position + 7)));
    }
    fresh["slots"].set(0, position);
    cache["kv_len"].set(0, position + 1);
    for (const char* name : {"k_new", "v_new", "slots"}) upload(step.buffer(name), fresh[name]);
    upload(attention.buffer("kv_len"), cache["kv_len"]);
    device().launch_graph(graph, stream_);
    Tensors state = step.download();
    Tensors all = fresh;
    for (const char* name : {"k", "v"}) all[name] = cache[name];
    for (const char* name : {"k_scale", "v_scale"}) all[name] = state[name];
    for (const auto& [name, tensor] : harness::expected_writes(append, all)) cache[name] = tensor;
    EXPECT_TRUE(agrees(decode, cache, attention.download())) << "at " << position;
    return std::vector{state["k_scale"].get(0), state["v_scale"].get(0),
                       state["calibrated"].get(0)};
  };

  EXPECT_EQ(replay(0, /*size=*/3), (std::vector<double>{1, 1, -1}));
  upload(step.buffer("calibrated"), Tensor::vector(Scalar::I32, {0}));
  for (int position = 0; position < kSteps; ++position) {
    EXPECT_EQ(replay(position, /*size=*/800 + 100 * position), (std::vector<double>{0.0625, 8, 1}));
  }
}

TEST_F(Graphs, GettingANewKernelLeavesACaptureIntact) {
  const Spec spec = resolved("op=decode heads=3 kv_heads=1 head_dim=32 split_k=1");
  const Spec only_here = resolved("op=decode heads=3 kv_heads=1 head_dim=32 split_k=1 window=4321");
  const Tensors inputs = random_batch(spec, kShape, test_seed());
  DeviceBatch batch(device(), kernel_for(spec), inputs);
  device().launch_graph(
      capture([&] { kernel_for(only_here).launch(batch.attention_args(), stream_); }), stream_);
  EXPECT_TRUE(agrees(spec, inputs, batch.download()));

  // The thread is as strict as it was before.
  EXPECT_TRUE(refuses<DriverError>([&] { capture([] { device().allocate(16); }); }, "allocating"));
}

TEST_F(Graphs, ARefusedLaunchLeavesACaptureIntact) {
  const Spec spec = resolved("op=decode heads=4 kv_heads=2 head_dim=64");
  const Tensors inputs = random_batch(spec, kShape, test_seed());
  DeviceBatch batch(device(), kernel_for(spec), inputs);
  device().launch_graph(capture([&] {
    AttentionArgs wrong = batch.attention_args();
    wrong.kv_len = nullptr;
    EXPECT_TRUE(refuses([&] { kernel_for(spec).launch(wrong, stream_); }, "kv_len"));
    kernel_for(spec).launch(batch.attention_args(), stream_);
  }));
  EXPECT_TRUE(agrees(spec, inputs, batch.download()));
}

TEST_F(Graphs, TwoStreamsForkAndJoin) {
  const Spec spec = resolved("op=decode heads=4 kv_heads=2 head_dim=64");
  const Tensors left_inputs = random_batch(spec, kShape, test_seed());
  const Tensors right_inputs = random_batch(spec, {{{1, 777}}}, test_seed() + 1);
  DeviceBatch left(device(), kernel_for(spec), left_inputs);
  DeviceBatch right(device(), kernel_for(spec), right_inputs);
  const jit::Stream side = device().create_stream();
  const driver::Event event = device().create_event();
  device().launch_graph(capture([&] {
    device().record_event(event, stream_);
    device().wait_for_event(side, event);
    kernel_for(spec).launch(left.attention_args(), stream_);
    kernel_for(spec).launch(right.attention_args(), side);
    device().record_event(event, side);
    device().wait_for_event(stream_, event);
  }));
  EXPECT_TRUE(agrees(spec, left_inputs, left.download()));
  EXPECT_TRUE(agrees(spec, right_inputs, right.download()));
  device().destroy_event(event);
  device().destroy_stream(side);
}

}  // namespace
}  // namespace attngen::test
