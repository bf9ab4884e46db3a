// FP8 queries, which take FP8 matrix instructions where the chip has them.
#include <cmath>

#include "tests/kernels/kernel_test.h"
#include "tools/harness/compare.h"

namespace attngen::test {
namespace {

Spec native_spec(const std::string& keys) {
  const std::string type = device().device_info().target == Target::Gfx942 ? "e4m3fnuz" : "e4m3";
  return resolved("op=prefill heads=1 head_dim=128 lse=true q_dtype=" + type + " kv_dtype=" + type +
                  " " + keys);
}

TEST(Fp8Queries, AreMultipliedAsFp8OnTheChipsThatCan) {
  const Target target = device().device_info().target;
  const bool can = target != Target::Sm80 && target != Target::Sm86;
  const auto uses_fp8 = [](const std::string& keys) {
    return kernel_for(native_spec(keys)).artifact().fp8_products;
  };
  EXPECT_EQ(uses_fp8(""), can);
  EXPECT_EQ(uses_fp8("softcap=50"), can);
  EXPECT_FALSE(uses_fp8("kv_scale=token"));
}

// With zero queries every weight is exact, so only the sums can err. Values of one sign make a
// narrow accumulator outgrow its terms, and drop them.
TEST(Fp8Queries, ALongSumLosesNothingToANarrowAccumulator) {
  const Spec spec = native_spec("split_k=1");
  Tensors inputs = random_batch(spec, {{{2, 32768}}}, test_seed());
  inputs["q"] = Tensor::zeros(inputs["q"].type, inputs["q"].shape);
  Tensor& v = inputs["v"];
  for (std::int64_t i = 0; i < v.elements(); ++i) v.set(i, std::abs(v.get(i)));
  const Tensors outputs = harness::run_kernel(spec, inputs, kernel_options());
  EXPECT_LT(compare(spec, outputs, reference(spec, inputs)).worst_error, 0.006);
}

// With values of 1 the result is 1, less the share of any weights that were rounded away.
TEST(Fp8Queries, ASinkHidesNoLongContext) {
  const Spec spec =
      native_spec("head_dim=64 causal=false split_k=1 score=score+float.lead[kv_pos]");
  for (const auto& [keys, place, lead] :
       {std::tuple{32768, 0, 12.5}, {131072, 3, 13.0}, {16384, 9000, 11.0}, {8192, 8191, 9.0}}) {
    Tensors inputs = random_batch(spec, {{{1, keys}}}, test_seed());
    Tensor& v = inputs["v"];
    for (std::int64_t i = 0; i < v.elements(); ++i) v.set(i, 1);
    inputs.at("lead") = Tensor::zeros(Scalar::F32, {keys});
    inputs.at("lead").set(place, lead);
    const Tensors outputs = harness::run_kernel(spec, inputs, kernel_options());
    EXPECT_LT(compare(spec, outputs, reference(spec, inputs)).worst_error, 0.02) << keys;
  }
}

// Each key's score is a little above the last, so some weight is always as large as it may be.
TEST(Fp8Queries, WeightsNeverOverflow) {
  const Spec spec = native_spec("kv_layout=ragged alibi=true");
  Tensors inputs = random_batch(spec, {{{3, 3000}}}, test_seed());
  inputs["q"] = Tensor::zeros(inputs["q"].type, inputs["q"].shape);
  for (const double slope : {0.002, 0.0045, 0.009}) {
    inputs["alibi_slopes"].set(0, slope);
    EXPECT_TRUE(kernel_agrees(spec, inputs)) << slope;
  }
}

TEST(Fp8Queries, TheirScaleMayBeNegativeOrZero) {
  const Spec spec = native_spec("");
  Tensors inputs = random_batch(spec, {{{20, 200}}}, test_seed());
  for (const double factor : {-1, 0}) {
    inputs["q_scale"].set(0, inputs["q_scale"].get(0) * factor);
    EXPECT_TRUE(kernel_agrees(spec, inputs)) << factor;
  }
}

}  // namespace
}  // namespace attngen::test
