// FP8 caches: every code, and scales that live on the device.
#include <algorithm>
#include <cmath>

#include "tests/kernels/kernel_test.h"

namespace attngen::test {
namespace {

constexpr int kCodes = 256;

class Fp8Codes : public testing::TestWithParam<std::tuple<std::string, std::string>> {};

// One key, whose K and V rows list all codes. Its weight is 1, so `out` is V exactly. Head h picks
// column h of K with a power of two that brings it near 1, so `lse` shows that code.
TEST_P(Fp8Codes, EveryFiniteCodeIsReadExactly) {
  const auto& [op, encoding] = GetParam();
  const Spec spec =
      resolved("heads=256 kv_heads=1 head_dim=256 kv_layout=ragged scale=1 lse=true " + op +
               " kv_dtype=" + encoding);
  Tensor row = Tensor::zeros(harness::scalar_of(*spec.kv_dtype), {1, 1, kCodes});
  Tensor q = Tensor::zeros(harness::scalar_of(spec.dtype), {1, kCodes, kCodes});
  for (int code = 0; code < kCodes; ++code) {
    const double value = harness::decode(code, *spec.kv_dtype);
    if (!std::isfinite(value) || value == 0) continue;
    row.bytes[code] = code;
    q.set(code * kCodes + code, std::exp2(std::clamp(-std::ilogb(value), -14, 14)));
  }
  row.bytes[0x80] = std::isnan(harness::decode(0x80, *spec.kv_dtype)) ? 0 : 0x80;
  const Tensors inputs = {{"q", q},
                          {"k", row},
                          {"v", row},
                          {"k_scale", Tensor::vector(Scalar::F32, {1})},
                          {"v_scale", Tensor::vector(Scalar::F32, {1})},
                          {"q_start", Tensor::vector(Scalar::I32, {0, 1})},
                          {"kv_len", Tensor::vector(Scalar::I32, {1})},
                          {"kv_start", Tensor::vector(Scalar::I32, {0})}};
  const Tensors outputs = harness::run_kernel(spec, inputs, kernel_options());
  for (int code = 0; code < kCodes; ++code) {
    const int diagonal = code * kCodes + code;
    ASSERT_NEAR(outputs.at("lse").get(code), q.get(diagonal) * row.get(code), 1e-4) << "K " << code;
    ASSERT_EQ(outputs.at("out").get(diagonal), row.get(code)) << "V " << code;
  }
}

INSTANTIATE_TEST_SUITE_P(Encodings, Fp8Codes,
                         testing::Combine(testing::Values("op=decode", "op=decode dtype=f16",
                                                          "op=prefill", "op=prefill dtype=f16"),
                                          testing::Values("e4m3", "e5m2", "e4m3fnuz", "e5m2fnuz")));

class Fp8Cache : public testing::TestWithParam<std::string> {
 protected:
  const Spec spec_ =
      resolved("heads=4 kv_heads=2 head_dim=64 kv_dtype=e4m3 lse=true " + GetParam());
  Tensors inputs_ = random_batch(spec_, {{{1, 90}, {1, 400}}}, test_seed());
};

TEST_P(Fp8Cache, ALaunchSeesScalesAndLengthsChangedOnTheDevice) {
  const DeviceBatch batch(device(), kernel_for(spec_), inputs_);
  batch.launch();
  EXPECT_TRUE(agrees(spec_, inputs_, batch.download()));
  for (const auto& [name, factor] :
       {std::pair{"k_scale", 0.6}, {"v_scale", 37.0}, {"kv_len", 0.5}}) {
    Tensor& tensor = inputs_.at(name);
    tensor.set(0, tensor.get(0) * factor);
    upload(batch.buffer(name), tensor);
    batch.launch();
    EXPECT_TRUE(agrees(spec_, inputs_, batch.download())) << "after changing " << name;
  }
}

TEST_P(Fp8Cache, AScaleMayBeNegativeOrZero) {
  for (const char* name : {"k_scale", "v_scale"}) {
    for (double factor : {-1, 0}) {
      Tensors inputs = inputs_;
      inputs[name].set(0, inputs[name].get(0) * factor);
      EXPECT_TRUE(kernel_agrees(spec_, inputs)) << name << " times " << factor;
    }
  }
}

// FP8 keys are multiplied as f16, which cannot hold such queries as they are.
TEST_P(Fp8Cache, QueriesMayLieOutsideTheRangeOfF16) {
  for (double factor : {0x1p30, 0x1p-30}) {
    Tensors inputs = inputs_;
    Tensor& q = inputs["q"];
    for (std::int64_t i = 0; i < q.elements(); ++i) q.set(i, q.get(i) * factor);
    inputs["k_scale"].set(0, inputs["k_scale"].get(0) / factor);
    EXPECT_TRUE(kernel_agrees(spec_, inputs));
  }
}

// Weights are f16 as well, and V's scales pass through them.
TEST_P(Fp8Cache, TokenScalesMayHaveAnySizeAndSign) {
  Spec spec = spec_;
  spec.kv_scale = KvScale::Token;
  const Tensors plain = random_batch(spec, {{{1, 90}, {1, 400}}}, test_seed());
  for (double level : {0x1p-60, 1.0, 0x1p60}) {
    Tensors inputs = plain;
    for (std::int64_t i = 0; i < inputs["v_scale"].elements(); ++i) {
      const double sign = i % 7 == 0 ? -1 : i % 11 == 0 ? 0 : 1;
      inputs["k_scale"].set(i, inputs["k_scale"].get(i) * sign);
      inputs["v_scale"].set(i, inputs["v_scale"].get(i) * sign * level * std::exp2(i % 13));
    }
    EXPECT_TRUE(kernel_agrees(spec, inputs)) << level;
  }
}

INSTANTIATE_TEST_SUITE_P(Ops, Fp8Cache, testing::Values("op=decode", "op=prefill"));

}  // namespace
}  // namespace attngen::test
