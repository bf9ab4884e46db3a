// Plans that the caller makes, mixed batches, and shared prefixes.
#include <cmath>

#include "tests/kernels/kernel_test.h"

namespace attngen::test {
namespace {

const std::string kSmallModel = "heads=8 kv_heads=2 head_dim=64 ";
const BatchShape kDecodes = {{{1, 2100}, {0, 0}, {1, 1}, {1, 300}}};
const BatchShape kMixed = {{{1, 1500}, {150, 700}, {0, 9}, {3, 40}, {40, 40}, {9, 900}}};

const BatchShape& shape_for(const Spec& spec) { return spec.op == Op::Decode ? kDecodes : kMixed; }

TEST(Plans, GiveTheBitsOfALaunchWithoutOne) {
  for (const char* keys :
       {"op=decode", "op=decode split_k=3", "op=decode split_k=invariant",
        "op=decode kv_layout=indexed", "op=prefill lse=true", "op=prefill split_k=2 window=300",
        "op=prefill mask='kv_pos >= int.first[batch]'", "op=decode shared_prefix=true"}) {
    const Spec spec = resolved(kSmallModel + keys);
    const Tensors inputs = random_batch(spec, shape_for(spec), test_seed());
    DeviceBatch batch(device(), kernel_for(spec), inputs);
    batch.plan();
    batch.launch();
    const Tensors outputs = batch.download();
    EXPECT_TRUE(agrees(spec, inputs, outputs)) << keys;
    EXPECT_TRUE(outputs == harness::run_kernel(spec, inputs, kernel_options())) << keys;
  }
}

TEST(Plans, ServeOtherLayers) {
  const Spec first = resolved(kSmallModel + "op=decode");
  const Spec second = resolved(kSmallModel + "op=decode scale=0.2");
  DeviceBatch planner(device(), kernel_for(first), random_batch(first, kDecodes, test_seed()));
  planner.plan();
  const Tensors inputs = random_batch(second, kDecodes, test_seed() + 1);
  DeviceBatch layer(device(), kernel_for(second), inputs);
  layer.attention_args().plan = planner.attention_args().plan;
  layer.launch();
  EXPECT_TRUE(agrees(second, inputs, layer.download()));
}

TEST(Plans, ThatDoNotFitAreRefused) {
  const Spec spec = resolved(kSmallModel + "op=decode");
  const jit::Kernel kernel = kernel_for(spec);
  DeviceBatch batch(device(), kernel, random_batch(spec, kDecodes, test_seed()));
  batch.plan();
  AttentionArgs args = batch.attention_args();
  EXPECT_TRUE(
      refuses([&] { kernel_for(resolved(kSmallModel + "op=decode window=9")).launch(args); },
              "another shape"));
  args.limits.max_kv_len = 99;
  EXPECT_TRUE(refuses([&] { kernel.launch(args); }, "the plan was made for"));

  PlanArgs wanted{args.limits, args.q_start, nullptr, args.kv_len, batch.buffer("plan").data(), 16};
  EXPECT_TRUE(refuses([&] { kernel.plan(wanted); }, "buffer is too small"));
  wanted.buffer_bytes = batch.buffer("plan").bytes();
  wanted.kv_len = nullptr;
  EXPECT_TRUE(refuses([&] { kernel.plan(wanted); }, "kv_len is null"));
  EXPECT_TRUE(refuses([&] { kernel_for(resolved("op=merge heads=1 head_dim=16")).plan_bytes({}); },
                      "merge"));
}

TEST(Plans, StayRightWhenOnlyTheKeysChange) {
  const Spec spec = resolved(kSmallModel + "op=decode kv_layout=ragged");
  const Tensors inputs = random_batch(spec, {{{1, 2000}, {1, 1500}}}, test_seed());
  DeviceBatch batch(device(), kernel_for(spec), inputs);
  upload(batch.buffer("kv_len"), Tensor::vector(Scalar::I32, {600, 1500}));
  batch.plan();
  Tensors later = inputs;
  later["kv_len"].set(1, 200);
  upload(batch.buffer("kv_len"), later["kv_len"]);
  batch.launch();
  EXPECT_TRUE(agrees(spec, later, batch.download()));
}

TEST(Plans, ForOtherQueriesGiveNanAndTheCheckNamesThem) {
  const Spec spec = resolved(kSmallModel + "op=prefill");
  DeviceBatch batch(device(), kernel_for(spec),
                    random_batch(spec, {{{20, 50}, {10, 50}}}, test_seed()));
  batch.plan();
  upload(batch.buffer("q_start"), Tensor::vector(Scalar::I32, {0, 19, 30}));
  device().fill(batch.buffer("out").data(), 0, batch.buffer("out").bytes());
  batch.launch();
  EXPECT_TRUE(std::isnan(batch.download().at("out").get(0)));
  const ScopedVariable check("ATTNGEN_CHECK", "1");
  EXPECT_TRUE(refuses([&] { batch.launch(); }, "the plan was made for 20"));
}

TEST(SharedPrefixes, AgreeWithTheReference) {
  const std::vector<harness::Lengths> decodes = {{1, 700}, {1, 333}, {0, 0}, {1, 1500}};
  for (const char* keys : {"op=decode lse=true sink_logits=true softcap=4",
                           "op=decode kv_dtype=e4m3 kv_scale=token page_size=7 dtype=f16",
                           "op=decode heads=64 kv_heads=1 head_dim=72 causal=false",
                           "op=decode kv_heads=1 kv_format=mla head_dim=576 v_head_dim=512"}) {
    for (const int shared : {0, 5, 330}) {
      EXPECT_TRUE(
          kernel_agrees(kSmallModel + keys + " shared_prefix=true", {.requests = decodes,
                                                                     .padding_rows = shared % 2,
                                                                     .flat_table = shared > 0,
                                                                     .shared_keys = shared}));
    }
  }
  EXPECT_TRUE(kernel_agrees(kSmallModel + "op=prefill shared_prefix=true lse=true",
                            {.requests = {{1, 600}, {300, 900}, {7, 520}}, .spare_rows = 3}));
}

TEST(SharedPrefixes, EndBeforeTheFirstQuery) {
  EXPECT_TRUE(kernel_agrees(kSmallModel + "op=prefill shared_prefix=true",
                            {.requests = {{1, 200}, {100, 170}, {5, 50}}, .shared_keys = 160}));
}

TEST(SharedPrefixes, ThatAreNotSharedAreNamedByTheCheck) {
  const Spec spec = resolved(kSmallModel + "op=decode shared_prefix=true");
  Tensors inputs =
      random_batch(spec, {.requests = {{1, 90}, {1, 90}}, .shared_keys = 32}, test_seed());
  inputs["shared_prefix_len"].set(0, 48);
  const DeviceBatch batch(device(), kernel_for(spec), inputs);
  const ScopedVariable check("ATTNGEN_CHECK", "1");
  EXPECT_TRUE(refuses([&] { batch.launch(); }, "request 1 begins with other pages"));
  for (const char* key : {"window=9", "alibi=true", "split_k=1", "kv_layout=dense"}) {
    EXPECT_TRUE(refuses([&] { resolved(kSmallModel + "op=decode shared_prefix=true " + key); },
                        "shared_prefix=true"));
  }
}

}  // namespace
}  // namespace attngen::test
