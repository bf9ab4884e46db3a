// Latent formats: DeepSeek-V4's sequence through one code path for both caches, and many heads.
#include <numeric>

#include "tests/kernels/kernel_test.h"
#include "tools/harness/check_inputs.h"
#include "tools/harness/random.h"

namespace attngen::test {
namespace {

constexpr int kWindow = 12;
constexpr int kDrafts = 1;
constexpr int kRing = kWindow + kDrafts;
constexpr int kHeads = 16;
constexpr int kColumns = 512;
constexpr int kGraphRows = 4;

using Lists = std::vector<std::vector<int>>;

class V4 : public testing::TestWithParam<std::string> {
 protected:
  V4() {
    // The reference sees every position as the cache would hold it.
    std::vector<double> slots(40);
    std::iota(slots.begin(), slots.end(), 0);
    history_ = append(empty_pool(40), 0, slots);
  }

  Spec spec(const std::string& op) const {
    return resolved("deepseek-v4-flash heads=16 lse=true op=" + op + " kv_format=" + GetParam());
  }

  Tensor random_rows(int tokens, int heads) {
    Tensor rows = Tensor::zeros(Scalar::BF16, {tokens, heads, kColumns});
    for (std::int64_t i = 0; i < rows.elements(); ++i) rows.set(i, random_.uniform(-2, 2));
    return rows;
  }

  Tensors empty_pool(int rows) const {
    if (GetParam() == "mla") return {{"k", Tensor::nans(Scalar::BF16, {rows, 1, kColumns})}};
    return {{"k", Tensor::nans(Scalar::E4M3, {rows, 1, 512})},
            {"k_rope", Tensor::nans(Scalar::BF16, {rows, 1, 64})}};
  }

  Tensors append_inputs(Tensors pool, int first, const std::vector<double>& slots) const {
    Tensor& rows = pool["k_new"] = Tensor::zeros(Scalar::BF16, {std::ssize(slots), 1, kColumns});
    std::copy_n(&keys_.bytes[std::size_t{2} * first * kColumns], rows.bytes.size(),
                rows.bytes.begin());
    pool["slots"] = Tensor::vector(Scalar::I64, slots);
    return pool;
  }

  Tensors append(const Tensors& pool, int first, const std::vector<double>& slots) const {
    return harness::run_kernel(spec("append"), append_inputs(pool, first, slots), kernel_options());
  }

  static void add_source(Tensors& inputs, const std::string& source, const Tensors& pool,
                         const Lists& lists) {
    for (const auto& [name, tensor] : pool) inputs[source + name] = tensor;
    Tensor& index = inputs[source + "kv_index"] =
        Tensor::zeros(Scalar::I32, {std::ssize(lists), kWindow});
    for (int i = 0; i < index.elements(); ++i) {
      const std::vector<int>& list = lists[i / kWindow];
      index.set(i, i % kWindow < std::ssize(list) ? list[i % kWindow] : -1);
    }
  }

  Tensors queries(int tokens) {
    return {{"q", random_rows(tokens, kHeads)},
            {"sink_logits", Tensor::vector(Scalar::F32, std::vector<double>(kHeads, 1.5))}};
  }

  /// Against a plain window over all positions. Rows from `count` on are padding.
  testing::AssertionResult sees_its_window(Tensors inputs, int first, int count,
                                           const Tensors& outputs) const {
    Lists lists(inputs.at("q").shape[0]);
    for (int i = 0; i < count; ++i) {
      for (int j = std::max(0, first + i - kWindow + 1); j <= first + i; ++j) lists[i].push_back(j);
    }
    add_source(inputs, "", history_, lists);
    return agrees(spec("decode"), inputs, outputs);
  }

  harness::Random random_{test_seed()};
  const Tensor keys_ = random_rows(40, 1);
  Tensors history_;
};

TEST_P(V4, PrefillsInChunksAndThenDecodesWithADraftInAPaddedGraph) {
  Tensors ring = empty_pool(kRing);
  int first = 0;
  for (const int count : {17, 7}) {
    std::vector<double> own_slots;
    std::vector<double> ring_slots;
    Lists earlier(count);
    Lists own(count);
    for (int i = 0; i < count; ++i) {
      own_slots.push_back(i);
      ring_slots.push_back(i < count - kWindow ? -1 : (first + i) % kRing);
      for (int j = std::max(0, first + i - kWindow + 1); j <= first + i; ++j) {
        j < first ? earlier[i].push_back(j % kRing) : own[i].push_back(j - first);
      }
    }
    const Tensors plain = queries(count);
    Tensors inputs = plain;
    add_source(inputs, "", ring, earlier);
    add_source(inputs, "extra_", append(empty_pool(count), first, own_slots), own);
    EXPECT_TRUE(sees_its_window(plain, first, count,
                                harness::run_kernel(spec("prefill"), inputs, kernel_options())));
    ring = append(ring, first, ring_slots);
    first += count;
  }

  Tensors inputs = queries(kGraphRows);
  add_source(inputs, "", ring, Lists(kGraphRows));
  const DeviceBatch attention(device(), kernel_for(spec("decode")), inputs);
  DeviceBatch writes(device(), kernel_for(spec("append")),
                     append_inputs(ring, 0, std::vector<double>(kGraphRows, -1)));
  writes.append_args().k = {attention.buffer("k").data()};
  if (ring.contains("k_rope")) writes.append_args().k_rope = {attention.buffer("k_rope").data()};
  const jit::Stream stream = device().create_stream();
  const driver::Graph graph = device().capture(stream, [&] {
    writes.launch(stream);
    attention.launch(stream);
  });
  for (const int accepted : {2, 1, 2, 2}) {
    std::vector<double> slots(kGraphRows, -1);
    Lists lists(kGraphRows);
    for (int i = 0; i <= kDrafts; ++i) {
      slots[i] = (first + i) % kRing;
      for (int j = first + i - kWindow + 1; j <= first + i; ++j) lists[i].push_back(j % kRing);
    }
    const Tensors plain = queries(kGraphRows);
    inputs = plain;
    add_source(inputs, "", {}, lists);
    for (const auto& [name, tensor] : inputs) upload(attention.buffer(name), tensor);
    for (const auto& [name, tensor] : append_inputs({}, first, slots))
      upload(writes.buffer(name), tensor);
    device().launch_graph(graph, stream);
    EXPECT_TRUE(sees_its_window(plain, first, 1 + kDrafts, attention.download())) << first;
    first += accepted;
  }
  device().destroy_graph(graph);
  device().destroy_stream(stream);
}

INSTANTIATE_TEST_SUITE_P(Caches, V4, testing::Values("mla", "dsv4"));

// From 64 rows on, sm_90a takes warp groups. The lengths leave a ragged last step and an empty
// list.
TEST(Latent, ManyHeadsAgreeInEveryFormat) {
  for (const char* spec :
       {"deepseek-v3-decode heads=64 q_tokens=2 lse=true",
        "deepseek-v3-decode-fp8 heads=40 page_size=1",
        "deepseek-v3-prefill-fp8 heads=16 kv_scale=token window=70 dtype=f16",
        "deepseek-v32-prefill heads=72 split_k=2", "deepseek-v4-pro-decode lse=true",
        "deepseek-v4-flash-decode q_dtype=e4m3",
        "deepseek-v4-flash-decode heads=12 q_dtype=e4m3"}) {
    const int tokens = resolved(spec).op == Op::Prefill ? 3 : 1;
    EXPECT_TRUE(kernel_agrees(spec, {{{tokens, 203}, {1, 0}, {1, 64}}}));
  }
}

TEST(Latent, ManyHeadsAgreeWhereKeysAreNoWholeSlabs) {
  EXPECT_TRUE(
      kernel_agrees("op=decode heads=40 head_dim=144 v_head_dim=128 kv_format=mla", {{{1, 70}}}));
}

// On RDNA3 each listed row of V has a scalar address, and there are hundreds of those to spill.
TEST(Lists, NoSpilledScalarIsLost) {
  for (const std::string keys :
       {"head_dim=24 kv_dtype=e5m2 softcap=0.7 split_k=2 lse=true", "head_dim=64 kv_dtype=e4m3"}) {
    EXPECT_TRUE(
        kernel_agrees("op=decode heads=2 kv_heads=2 kv_scale=token kv_layout=indexed " + keys,
                      {{{1, 300}, {1, 20}}}));
  }
}

TEST(Lists, BadInputIsNamed) {
  const Spec spec = resolved("deepseek-v32-decode heads=8");
  const Tensors good = random_batch(spec, {{{1, 20}}}, test_seed());
  Tensors inputs = good;
  inputs["kv_index"].set(0, 21);
  EXPECT_TRUE(refuses([&] { harness::check_inputs(spec, inputs); },
                      "kv_index[0, 0] is 21, but k has 21 rows"));
  inputs = good;
  inputs["k"] = Tensor::zeros(Scalar::U8, {21, 1, 640});
  EXPECT_TRUE(refuses([&] { harness::check_inputs(spec, inputs); }, "packed bytes=656"));

  DeviceBatch batch(device(), kernel_for(spec), good);
  AttentionArgs& args = batch.attention_args();
  args.v = args.k;
  EXPECT_TRUE(refuses([&] { batch.launch(); }, "v was given"));
  args.v = {};
  args.kv_index_width = 0;
  EXPECT_TRUE(refuses([&] { batch.launch(); }, "kv_index_width"));
}

}  // namespace
}  // namespace attngen::test
