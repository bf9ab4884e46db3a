// Lengths and indices that leave a request's place: NaN for it alone, or a message if asked for.
#include <cmath>

#include "tests/kernels/kernel_test.h"

namespace attngen::test {
namespace {

const BatchShape kThreeRequests = {{{1, 40}, {1, 300}, {1, 20}}};

/// Tells the sizes that are optional.
void give_sizes(AttentionArgs& args, const Tensors& inputs) {
  args.pool_size = static_cast<int>(inputs.at("k").shape[0]);
  if (inputs.contains("page_table")) {
    args.page_table_width = static_cast<int>(inputs.at("page_table").shape.back());
  }
}

void change(const DeviceBatch& batch, Tensors inputs, const std::string& name, int entry,
            double value) {
  inputs.at(name).set(entry, value);
  upload(batch.buffer(name), inputs.at(name));
}

class Overruns : public testing::TestWithParam<std::tuple<std::string, bool>> {};

TEST_P(Overruns, GiveNanToThatRequestAlone) {
  const auto& [keys, flat_table] = GetParam();
  const Spec spec = resolved("heads=2 head_dim=32 lse=true " + keys);
  const Tensors inputs = random_batch(
      spec, {.requests = kThreeRequests.requests, .flat_table = flat_table}, test_seed());
  Limits limits = harness::limits_of(inputs);
  limits.max_kv_len = kNoBound;
  DeviceBatch batch(device(), kernel_for(spec), inputs, limits);
  give_sizes(batch.attention_args(), inputs);
  batch.launch();
  const Tensors right = batch.download();
  ASSERT_TRUE(agrees(spec, inputs, right));

  for (const double length : {2000.0, 0x1p30, 0x1p31 - 1}) {
    change(batch, inputs, "kv_len", 1, length);
    batch.launch();
    Tensors outputs = batch.download();
    for (auto& [name, tensor] : outputs) {
      const std::int64_t row = tensor.elements() / 3;
      for (std::int64_t i = row; i < 2 * row; ++i) {
        ASSERT_TRUE(std::isnan(tensor.get(i))) << name << " with a length of " << length;
        tensor.set(i, right.at(name).get(i));
      }
    }
    EXPECT_TRUE(agrees(spec, inputs, outputs)) << length;
  }
}

INSTANTIATE_TEST_SUITE_P(
    Places, Overruns,
    testing::Values(std::tuple{"op=decode", false}, std::tuple{"op=decode split_k=3", true},
                    std::tuple{"op=prefill", true}, std::tuple{"op=prefill window=8", false},
                    std::tuple{"op=decode kv_layout=dense split_k=invariant", false},
                    std::tuple{"op=prefill kv_layout=ragged", false}));

TEST(AppendOverruns, ASlotPastThePoolIsSkipped) {
  const Spec spec = resolved("op=append heads=2 head_dim=32");
  Tensors inputs = random_writes(spec, 9, test_seed());
  inputs.at("slots").set(4, -1);
  DeviceBatch batch(device(), kernel_for(spec), inputs);
  const std::int64_t pages = inputs.at("k").shape[0];
  batch.append_args().pool_size = static_cast<int>(pages);
  change(batch, inputs, "slots", 4, static_cast<double>(pages * spec.page_size));
  batch.launch();
  EXPECT_TRUE(agrees(spec, inputs, batch.download()));

  const ScopedVariable check("ATTNGEN_CHECK", "1");
  EXPECT_TRUE(refuses([&] { batch.launch(); }, "slots[4] is "));
}

TEST(CheckMode, NamesTheTensorTheEntryAndTheValue) {
  const ScopedVariable check("ATTNGEN_CHECK", "1");
  const std::tuple<std::string, std::string, int, int, std::string> cases[] = {
      {"", "kv_len", 2, 9000, "kv_len[2] is 9000"},
      {"", "kv_len", 0, -3, "kv_len[0] is -3"},
      {"", "page_table", 1, 70000, "page_table[0, 1] is 70000"},
      {"", "q_start", 2, 0, "q_start[2] is 0"},
      {"kv_layout=ragged", "kv_start", 1, 5000, "kv_start[1] is 5000"},
      {"kv_layout=indexed", "kv_index", 2, -2, "kv_index[0, 2] is -2"}};
  for (const auto& [keys, name, entry, value, message] : cases) {
    const Spec spec = resolved("op=decode heads=2 head_dim=32 lse=true " + keys);
    const Tensors inputs = random_batch(spec, kThreeRequests, test_seed());
    DeviceBatch batch(device(), kernel_for(spec), inputs);
    give_sizes(batch.attention_args(), inputs);
    batch.launch();
    EXPECT_TRUE(agrees(spec, inputs, batch.download()));
    change(batch, inputs, name, entry, value);
    EXPECT_TRUE(refuses([&] { batch.launch(); }, message));
  }
}

TEST(CheckMode, SkipsALaunchThatIsBeingCaptured) {
  const ScopedVariable check("ATTNGEN_CHECK", "1");
  const Spec spec = resolved("op=decode heads=2 head_dim=32 lse=true");
  const Tensors inputs = random_batch(spec, kThreeRequests, test_seed());
  const DeviceBatch batch(device(), kernel_for(spec), inputs);
  change(batch, inputs, "kv_len", 0, -3);  // As a buffer is before its first step.
  const jit::Stream stream = device().create_stream();
  const driver::Graph graph = device().capture(stream, [&] { batch.launch(stream); });
  upload(batch.buffer("kv_len"), inputs.at("kv_len"));
  device().launch_graph(graph, stream);
  EXPECT_TRUE(agrees(spec, inputs, batch.download()));
  device().destroy_graph(graph);
  device().destroy_stream(stream);
}

}  // namespace
}  // namespace attngen::test
