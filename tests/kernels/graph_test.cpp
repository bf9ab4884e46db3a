// Launches on streams, and captured in graphs.
#include "tests/kernels/kernel_test.h"
#include "tools/harness/batch.h"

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
                      const std::vector<std::vector<harness::Lengths>>& batches) {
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
    const Tensors untouched = batch.download();
    const driver::Graph graph =
        capture([&] { kernel_for(spec).launch(batch.attention_args(), stream_); });
    EXPECT_TRUE(batch.download() == untouched);

    for (const std::vector<harness::Lengths>& requests : batches) {
      const Tensors inputs = make(requests);
      EXPECT_NE(inputs.at("k_scale").bytes, first.at("k_scale").bytes);
      for (const auto& [name, tensor] : inputs) {
        ASSERT_LE(tensor.bytes.size(), batch.buffer(name).bytes()) << name;
        device().copy_to_device(batch.buffer(name).data(), tensor.bytes.data(),
                                tensor.bytes.size());
      }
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
