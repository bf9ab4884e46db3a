// op=append and op=calibrate.
#include <cmath>

#include "tests/kernels/kernel_test.h"

namespace attngen::test {
namespace {

class Quantising : public testing::TestWithParam<std::tuple<std::string, std::string>> {};

TEST_P(Quantising, EverySixteenBitValueGetsTheNearestCode) {
  const auto& [type, encoding] = GetParam();
  const Spec spec =
      resolved("op=append heads=1 head_dim=512 dtype=" + type + " kv_dtype=" + encoding);
  constexpr int kTokens = 65536 / 512;
  Tensors inputs = random_writes(spec, kTokens, test_seed());
  for (int code = 0; code < 65536; ++code) {
    for (const char* name : {"k_new", "v_new"})
      inputs[name].set(code, harness::decode(code, spec.dtype));
  }
  for (int token = 0; token < kTokens; ++token) inputs["slots"].set(token, token);
  inputs["k_scale"].set(0, 1);
  inputs["v_scale"].set(0, 3);  // Its reciprocal is inexact, and yet many quotients are ties.
  EXPECT_TRUE(kernel_agrees(spec, inputs));
}

INSTANTIATE_TEST_SUITE_P(Encodings, Quantising,
                         testing::Combine(testing::Values("bf16", "f16"),
                                          testing::Values("e4m3", "e5m2", "e4m3fnuz", "e5m2fnuz")));

TEST(Append, CountsTheValuesThatSaturate) {
  const Spec spec = resolved("op=append heads=1 head_dim=16 kv_dtype=e4m3");
  Tensors inputs = random_writes(spec, 2, test_seed());
  inputs["slots"] = Tensor::vector(Scalar::I32, {5, -1});
  inputs["k_scale"] = inputs["v_scale"] = Tensor::vector(Scalar::F32, {1});
  inputs["saturated"] = Tensor::vector(Scalar::I64, {10, 20});
  inputs["k_new"] = inputs["v_new"] = Tensor::zeros(Scalar::BF16, {2, 1, 16});
  inputs["k_new"].set_run(0, std::vector<double>{448, 464, 466, -1e30, HUGE_VAL, std::nan("")});
  inputs["v_new"].set(16, 1000);
  EXPECT_EQ(harness::run_kernel(spec, inputs, kernel_options()).at("saturated"),
            Tensor::vector(Scalar::I64, {13, 20}));
}

TEST(Append, RefusesWhatItLacksOrWouldIgnore) {
  const Spec spec = resolved("op=append heads=2 head_dim=16 kv_layout=dense");
  DeviceBatch batch(device(), kernel_for(spec), random_writes(spec, 3, test_seed()));
  const auto refused = [&](auto change, const char* words) {
    AppendArgs args = batch.append_args();
    change(args);
    return refuses([&] { kernel_for(spec).launch(args); }, words);
  };
  std::uint64_t counts[2] = {};
  EXPECT_TRUE(refused([](AppendArgs& a) { a.slots = {}; }, "slots is null"));
  EXPECT_TRUE(refused([](AppendArgs& a) { a.slots.element_bytes = 2; }, "4 or 8"));
  EXPECT_TRUE(refused([](AppendArgs& a) { a.capacity = 0; }, "capacity=0"));
  EXPECT_TRUE(refused([](AppendArgs& a) { a.k_scale = a.k; }, "an FP8 kv_dtype"));
  EXPECT_TRUE(refused([&](AppendArgs& a) { a.saturated = counts; }, "an FP8 kv_dtype"));
  EXPECT_TRUE(refuses([&] { kernel_for(spec).launch(CalibrateArgs{}); }, "takes AppendArgs"));
  kernel_for(spec).launch(AppendArgs{});  // No tokens need no tensors.
}

class Calibrate : public testing::Test {
 protected:
  Calibrate() {
    inputs_["slots"] = Tensor::vector(Scalar::I64, {0, -1, 2});
    for (const char* name : {"k_new", "v_new", "q"}) {
      inputs_[name] = Tensor::zeros(Scalar::BF16, inputs_[name].shape);
    }
    inputs_["k_scale"] = inputs_["v_scale"] = Tensor::vector(Scalar::F32, {7, 7});
    inputs_["q_scale"] = Tensor::vector(Scalar::F32, {7});
  }

  void put(const std::string& name, int token, int head, double value) {
    Tensor& tensor = inputs_.at(name);
    tensor.set((token * tensor.shape[1] + head) * 16 + token + 3, value);
  }

  /// K's scales, V's, Q's and `calibrated`.
  std::vector<double> results() const {
    const Tensors outputs = harness::run_kernel(spec_, inputs_, kernel_options());
    std::vector<double> all;
    for (const char* name : {"k_scale", "v_scale", "q_scale", "calibrated"}) {
      for (int i = 0; i < outputs.at(name).elements(); ++i) all.push_back(outputs.at(name).get(i));
    }
    return all;
  }

  const std::vector<double> unchanged_ = {7, 7, 7, 7, 7, 0};
  const Spec spec_ =
      resolved("op=calibrate heads=4 kv_heads=2 head_dim=16 kv_scale=head q_range=50");
  Tensors inputs_ = random_writes(spec_, 3, test_seed());
};

TEST_F(Calibrate, TakesTheLargestFiniteValueOfEachHeadsRealRows) {
  put("k_new", 0, 0, -400);
  put("k_new", 2, 0, HUGE_VAL);
  put("k_new", 1, 0, 30000);
  put("k_new", 2, 1, 100);
  put("v_new", 0, 1, std::nan(""));
  put("v_new", 2, 1, 25);
  put("q", 2, 3, 200);
  EXPECT_EQ(results(), (std::vector<double>{2, 0.5, 7, 0.25, 4, 1}));
}

TEST_F(Calibrate, WaitsForANonZeroValueInBothKeysAndValues) {
  EXPECT_EQ(results(), unchanged_);
  put("k_new", 0, 0, 1);
  put("q", 0, 0, 1);
  put("v_new", 1, 0, 1);
  put("v_new", 2, 0, HUGE_VAL);
  EXPECT_EQ(results(), unchanged_);
  inputs_.erase("slots");
  EXPECT_EQ(results().back(), 1);
}

TEST_F(Calibrate, NeverGivesAScaleOfZero) {
  put("k_new", 0, 0, 0x1p-133);
  put("v_new", 0, 0, 1);
  EXPECT_EQ(results().front(), std::numeric_limits<float>::min());
}

TEST_F(Calibrate, NeedsNoKeysWhenThereAreNoTokens) {
  DeviceBatch batch(device(), kernel_for(spec_), inputs_);
  CalibrateArgs& args = batch.calibrate_args();
  args.q = {};
  EXPECT_TRUE(refuses([&] { batch.launch(); }, "q is null"));
  args.k_new = args.v_new = {};
  args.tokens = 0;
  batch.launch();
  EXPECT_EQ(batch.download().at("calibrated").integer(0), 0);
}

}  // namespace
}  // namespace attngen::test
