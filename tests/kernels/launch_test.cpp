// The checks of a launch, and the cache behind get_kernel.
#include <cmath>
#include <functional>
#include <future>
#include <latch>

#include "tests/kernels/kernel_test.h"

void attend(const attngen::AttentionArgs& args, attngen::jit::Stream stream);

namespace attngen::test {
namespace {

TEST(Readme, ItsExampleDecodes) {
  const Spec spec = resolved("llama3-8b-decode-fp8");
  const Tensors inputs = random_batch(spec, {{{1, 70}}}, test_seed());
  DeviceBatch batch(device(), kernel_for(spec), inputs);
  attend(batch.attention_args(), nullptr);
  EXPECT_TRUE(agrees(spec, inputs, batch.download()));
}

const std::string kDecode = "op=decode heads=4 kv_heads=2 head_dim=64 ";
const BatchShape kTwoRequests = {{{1, 300}, {1, 20}}};

template <class T>
void misalign(T*& pointer, int bytes) {
  pointer = reinterpret_cast<T*>(const_cast<char*>(reinterpret_cast<const char*>(pointer)) + bytes);
}

/// A change to good arguments, and a word that the refusal must hold.
using Mistake = std::pair<std::function<void(AttentionArgs&)>, std::string>;

void expect_refusals(const std::string& spec_text, const std::vector<Mistake>& mistakes) {
  const Spec spec = resolved(spec_text);
  const Tensors inputs = random_batch(spec, kTwoRequests, test_seed());
  DeviceBatch batch(device(), kernel_for(spec), inputs);
  const Tensors untouched = batch.download();
  for (const auto& [change, word] : mistakes) {
    AttentionArgs args = batch.attention_args();
    change(args);
    EXPECT_TRUE(refuses([&] { kernel_for(spec).launch(args); }, word));
  }
  EXPECT_TRUE(batch.download() == untouched);
  batch.launch();
  EXPECT_TRUE(agrees(spec, inputs, batch.download()));
}

using Args = AttentionArgs;

TEST(LaunchArguments, TheWorkspaceMustBeThereLargeEnoughAndAligned) {
  expect_refusals(kDecode + "split_k=4",
                  {{[](Args& a) { --a.workspace_bytes; }, "workspace"},
                   {[](Args& a) { a.workspace = nullptr; }, "workspace"},
                   {[](Args& a) { misalign(a.workspace, 4); }, "workspace"}});
}

TEST(LaunchArguments, PointersAndStridesMustBeAligned) {
  expect_refusals(kDecode + "split_k=4",
                  {{[](Args& a) { misalign(a.q.data, 8); }, "16"},
                   {[](Args& a) { misalign(a.k.data, 8); }, "16"},
                   {[](Args& a) { misalign(a.v.data, 2); }, "16"},
                   {[](Args& a) { misalign(a.out.data, 4); }, "out"},
                   {[](Args& a) { misalign(a.kv_len, 2); }, "kv_len"},
                   {[](Args& a) { a.q.stride_bytes = {520, 128}; }, "520"},
                   {[](Args& a) { a.k.stride_bytes = {4096, 256, 136}; }, "136"},
                   {[](Args& a) { a.v.stride_bytes = {256, 128}; }, "stride"},
                   {[](Args& a) { a.page_table.stride_bytes = {}; }, "page_table"},
                   {[](Args& a) { a.page_table.stride_bytes = {82}; }, "page_table"}});
}

TEST(LaunchArguments, EveryTensorOfTheSpecMustBeGiven) {
  expect_refusals(kDecode + "kv_dtype=e4m3 sink_logits=true alibi=true lse=true",
                  {{[](Args& a) { a.q = {}; }, "q"},
                   {[](Args& a) { a.out = {}; }, "out"},
                   {[](Args& a) { a.lse = {}; }, "lse"},
                   {[](Args& a) { a.q_start = nullptr; }, "q_start"},
                   {[](Args& a) { a.kv_len = nullptr; }, "kv_len"},
                   {[](Args& a) { a.page_table = {}; }, "page_table"},
                   {[](Args& a) { a.k_scale = {}; }, "k_scale"},
                   {[](Args& a) { a.v_scale = {}; }, "v_scale"},
                   {[](Args& a) { a.sink_logits = nullptr; }, "sink_logits"},
                   {[](Args& a) { a.alibi_slopes = nullptr; }, "alibi_slopes"}});
}

TEST(LaunchArguments, ATensorThatWouldBeIgnoredIsRefused) {
  auto floats = [](Args& a) { return static_cast<float*>(a.out.data); };
  expect_refusals(kDecode + "kv_layout=ragged",
                  {{[&](Args& a) { a.lse = {floats(a)}; }, "lse"},
                   {[&](Args& a) { a.k_scale = {floats(a)}; }, "k_scale"},
                   {[&](Args& a) { a.sink_logits = floats(a); }, "sink_logits"},
                   {[&](Args& a) { a.alibi_slopes = floats(a); }, "alibi_slopes"},
                   {[](Args& a) { a.page_table = {a.kv_start, {4}}; }, "page_table"},
                   {[](Args& a) { a.page_start = a.q_start; }, "page_start"}});
  expect_refusals(kDecode + "split_k=4", {{[](Args& a) { a.kv_start = a.kv_len; }, "kv_start"}});
}

TEST(LaunchArguments, LimitsAndScaleMustMakeSense) {
  expect_refusals(kDecode + "split_k=4", {{[](Args& a) { a.limits.requests = -1; }, "requests"},
                                          {[](Args& a) { a.limits.tokens = -1; }, "tokens"},
                                          {[](Args& a) { a.limits.max_kv_len = -2; }, "max_kv_len"},
                                          {[](Args& a) { a.limits.max_q_len = 2; }, "max_q_len"},
                                          {[](Args& a) { a.scale = 0; }, "scale"},
                                          {[](Args& a) { a.scale = NAN; }, "scale"}});
  EXPECT_TRUE(refuses([] { kernel_for(resolved(kDecode)).launch(MergeArgs{}); }, "decode"));
}

const jit::Artifact* artifact_of(const std::string& text) {
  return &kernel_for(parse_spec(text)).artifact();
}

TEST(KernelCache, KeepsOneArtifactForEachKey) {
  const jit::Kernel first = kernel_for(parse_spec(kDecode));
  EXPECT_EQ(artifact_of(kDecode), &first.artifact());
  EXPECT_EQ(artifact_of(kDecode + "v_head_dim=64 kv_dtype=bf16"), &first.artifact());
  EXPECT_NE(artifact_of(kDecode + "split_k=4")->cache_key, first.artifact().cache_key);

  jit::Options options = kernel_options();
  options.compile.config = {32, 32, 2, 1, jit::WarpSplit::Queries};
  EXPECT_EQ(jit::get_kernel(parse_spec(kDecode), options).artifact().config,
            options.compile.config);
}

TEST(KernelCache, TheScaleBelongsToTheHandleOrTheLaunch) {
  EXPECT_EQ(artifact_of(kDecode + "scale=0.03"), artifact_of(kDecode));
  EXPECT_TRUE(kernel_agrees(kDecode + "scale=0.03", kTwoRequests));
  EXPECT_TRUE(kernel_agrees(kDecode, kTwoRequests));

  const Spec spec = resolved(kDecode + "scale=0.2");
  const Tensors inputs = random_batch(spec, kTwoRequests, test_seed());
  DeviceBatch batch(device(), kernel_for(resolved(kDecode)), inputs);
  batch.attention_args().scale = spec.scale;
  batch.launch();
  EXPECT_TRUE(agrees(spec, inputs, batch.download()));
}

TEST(KernelCache, RacingThreadsShareOneArtifactAndAllGetRightResults) {
  constexpr int kThreads = 6;
  std::latch start(kThreads);
  std::vector<std::future<jit::Kernel>> kernels(kThreads);
  for (int i = 0; i < kThreads; ++i) {
    kernels[i] = std::async(std::launch::async, [&start, i] {
      const Spec spec = resolved(kDecode + (i % 2 == 0 ? "window=77" : "window=78"));
      const Tensors inputs = random_batch(spec, kTwoRequests, test_seed() + i);
      start.arrive_and_wait();
      jit::Kernel kernel = kernel_for(spec);
      const DeviceBatch batch(device(), kernel, inputs);
      batch.launch();
      EXPECT_TRUE(agrees(spec, inputs, batch.download()));
      return kernel;
    });
  }
  const jit::Kernel first[] = {kernels[0].get(), kernels[1].get()};
  EXPECT_NE(&first[0].artifact(), &first[1].artifact());
  for (int i = 2; i < kThreads; ++i)
    EXPECT_EQ(&kernels[i].get().artifact(), &first[i % 2].artifact());
}

TEST(KernelCache, RefusesATargetThatTheDeviceCannotRun) {
  jit::Options options = kernel_options();
  options.target = device().can_run(Target::Sm90a) ? Target::Sm100a : Target::Sm90a;
  EXPECT_TRUE(refuses<Error>([&] { jit::get_kernel(parse_spec(kDecode), options); },
                             to_string(*options.target)));
}

}  // namespace
}  // namespace attngen::test
