// The reference on cases small enough to work out by hand, and the comparison with it.
#include "tools/harness/reference.h"

#include <cmath>

#include "tests/support/support.h"
#include "tools/harness/compare.h"
#include "tools/harness/random_batch.h"

namespace attngen::harness {
namespace {

Spec spec_with(const std::string& keys) {
  return test::resolved("op=prefill heads=1 head_dim=16 kv_layout=ragged scale=1 lse=true " + keys);
}

/// One request in which dot(q, k_j) is j and v_j is unit vector j, so `out` shows the weights.
Tensors staircase(int q_len, int kv_len) {
  Tensors t = {{"q", Tensor::zeros(Scalar::BF16, {q_len, 1, 16})},
               {"k", Tensor::zeros(Scalar::BF16, {kv_len, 1, 16})},
               {"v", Tensor::zeros(Scalar::BF16, {kv_len, 1, 16})},
               {"q_start", Tensor::vector(Scalar::I32, {0, 1.0 * q_len})},
               {"kv_len", Tensor::vector(Scalar::I32, {1.0 * kv_len})},
               {"kv_start", Tensor::vector(Scalar::I32, {0})}};
  for (int i = 0; i < q_len; ++i) t["q"].set(16 * i, 1);
  for (int j = 0; j < kv_len; ++j) {
    t["k"].set(16 * j, j);
    t["v"].set(17 * j, 1);
  }
  return t;
}

/// A word for each query, with a 1 for each key that has weight.
std::string pattern(const std::string& keys, int q_len, int kv_len) {
  const Expected result = reference(spec_with(keys), staircase(q_len, kv_len));
  std::string text;
  for (int i = 0; i < q_len; ++i) {
    if (i > 0) text += ' ';
    for (int j = 0; j < kv_len; ++j) text += result.out[16 * i + j] > 0 ? '1' : '0';
  }
  return text;
}

TEST(Reference, MasksAreAlignedWithTheLastKey) {
  EXPECT_EQ(pattern("", 2, 4), "1110 1111");
  EXPECT_EQ(pattern("", 3, 2), "00 10 11");
  EXPECT_EQ(pattern("window=2", 2, 5), "00110 00011");
  EXPECT_EQ(pattern("window=2 sink_tokens=1", 2, 5), "10110 10011");
  EXPECT_EQ(pattern("window=2 causal=false", 3, 5), "01110 00111 00011");
  EXPECT_EQ(pattern("chunk=3", 3, 5), "11100 00010 00011");
  EXPECT_EQ(pattern("chunk=2 causal=false", 4, 3), "000 110 110 001");
}

TEST(Reference, ScalesThenCapsThenBiasesAndLeavesTheSinkAlone) {
  Tensors inputs = staircase(1, 2);
  inputs["alibi_slopes"] = Tensor::vector(Scalar::F32, {0.5});
  inputs["sink_logits"] = Tensor::vector(Scalar::F32, {4});
  const Expected result =
      reference(spec_with("scale=3 softcap=2 alibi=true sink_logits=true"), inputs);
  const double total = std::exp(-0.5) + std::exp(2 * std::tanh(1.5)) + std::exp(4);
  EXPECT_NEAR(result.out[0], std::exp(-0.5) / total, 1e-15);
  EXPECT_NEAR(result.lse[0], std::log(total), 1e-14);
}

TEST(Reference, ARowWithoutKeysHasOnlyItsSink) {
  Tensors inputs = staircase(1, 0);
  EXPECT_EQ(reference(spec_with(""), inputs).lse[0], -INFINITY);
  inputs["sink_logits"] = Tensor::vector(Scalar::F32, {4});
  const Expected result = reference(spec_with("sink_logits=true"), inputs);
  EXPECT_EQ(result.lse[0], 4);
  EXPECT_EQ(result.out, std::vector<double>(16));
}

TEST(Reference, MergeWeighsPartsByTheirLse) {
  Tensors inputs = {{"out_parts", Tensor::nans(Scalar::BF16, {3, 1, 1, 16})},
                    {"lse_parts", Tensor::vector(Scalar::F32, {1000, -INFINITY, 1001})}};
  inputs["out_parts"].set(0, 2);
  inputs["out_parts"].set(32, 4);
  const Expected result = reference(spec_with("op=merge"), inputs);
  EXPECT_NEAR(result.out[0], (2 + 4 * std::exp(1)) / (1 + std::exp(1)), 1e-14);
  EXPECT_NEAR(result.lse[0], 1000 + std::log(1 + std::exp(1)), 1e-12);
}

TEST(Reference, ChosenRowsAreThoseOfTheWhole) {
  const Spec spec = spec_with("heads=2");
  const Tensors inputs = random_batch(spec, {{{3, 9}, {4, 20}}}, 1);
  const std::vector<double> all = reference(spec, inputs).lse;
  EXPECT_EQ(reference(spec, inputs, {1, 6}).lse, (std::vector{all[2], all[3], all[12], all[13]}));
}

TEST(Compare, PassesRoundingAndCatchesEveryKindOfError) {
  const Spec spec = spec_with("");
  const Expected expected = reference(spec, staircase(3, 2));
  Tensors right = {{"out", Tensor::vector(Scalar::BF16, expected.out)},
                   {"lse", Tensor::vector(Scalar::F32, expected.lse)}};
  EXPECT_EQ(compare(spec, right, expected).mismatch, "");
  auto mismatch_with = [&](const std::string& name, int index, double value) {
    Tensors outputs = right;
    outputs[name].set(index, value);
    return compare(spec, outputs, expected).mismatch;
  };
  EXPECT_NE(mismatch_with("out", 16, 1.02).find("token 1, head 0"), std::string::npos);
  EXPECT_NE(mismatch_with("out", 40, NAN), "");
  EXPECT_NE(mismatch_with("out", 0, 1e-38), "");
  EXPECT_NE(mismatch_with("lse", 0, -1e38), "");
  EXPECT_NE(mismatch_with("lse", 1, 0.02), "");
  EXPECT_NE(mismatch_with("lse", 2, NAN), "");
}

}  // namespace
}  // namespace attngen::harness
