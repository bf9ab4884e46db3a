// Scores far from those of random data, which try the running maximum and its rescaling.
#include <cmath>
#include <functional>

#include "tests/kernels/kernel_test.h"

namespace attngen::test {
namespace {

constexpr int kKeys = 600;

class Scores : public testing::TestWithParam<std::tuple<std::string, std::string>> {
 protected:
  static Spec spec_with(const std::string& keys) {
    const auto& [op, types] = GetParam();
    return resolved("heads=2 kv_heads=1 head_dim=64 lse=true " + op + " " + types + " " + keys);
  }

  /// A random batch whose score for key j is moved by about `height * profile(j)`, through column
  /// 0. The profile lies between -1 and 1.
  static Tensors shaped_batch(const Spec& spec, double height,
                              const std::function<double(int)>& profile) {
    Tensors inputs = random_batch(spec, {{{2, kKeys}}}, test_seed());
    const double k_scale = inputs.contains("k_scale") ? inputs["k_scale"].get(0) : 1;
    for (int row = 0; row < 2 * spec.heads; ++row) {
      inputs["q"].set(row * spec.head_dim, height / (4 * *spec.scale));
    }
    for (int key = 0; key < kKeys; ++key) {
      inputs["k"].set(pool_row(spec, inputs, 0, key) * spec.head_dim, 4 * profile(key) / k_scale);
    }
    return inputs;
  }
};

TEST_P(Scores, MayRiseFallOrJumpAlongTheKeys) {
  const Spec spec = spec_with("");
  const std::pair<std::string, std::function<double(int)>> profiles[] = {
      {"rising", [](int key) { return 1.0 * key / kKeys; }},
      {"falling", [](int key) { return -1.0 * key / kKeys; }},
      {"all low", [](int /*key*/) { return -1.0; }},
      {"low, then high", [](int key) { return key < 400 ? -1.0 : 1.0; }},
      {"one peak", [](int key) { return key == 333 ? 1.0 : 0.0; }}};
  for (const auto& [name, profile] : profiles) {
    for (double height : {5, 12, 200}) {
      EXPECT_TRUE(kernel_agrees(spec, shaped_batch(spec, height, profile)))
          << name << " " << height;
    }
  }
}

TEST_P(Scores, DotProductsMayBeHuge) {
  const Spec spec = spec_with("");
  const double height = spec.dtype == DType::F16 || is_fp8(*spec.kv_dtype) ? 3e4 : 1e30;
  for (const int peak : {0, 333, kKeys - 2}) {
    for (const double others : {-1.0, -0.5, 0.0}) {
      const auto profile = [&](int key) { return others + (key == peak ? 0.5 : 0); };
      EXPECT_TRUE(kernel_agrees(spec, shaped_batch(spec, height, profile))) << peak << others;
    }
  }
}

TEST_P(Scores, ASoftCapTamesHugeOnes) {
  const Spec spec = spec_with("softcap=5");
  auto alternating = [](int key) { return key % 3 == 0 ? 1.0 : -1.0; };
  EXPECT_TRUE(kernel_agrees(spec, shaped_batch(spec, 20000, alternating)));
}

TEST_P(Scores, ASinkLogitMayBeFarAboveOrBelowThem) {
  const Spec spec = spec_with("sink_logits=true");
  Tensors inputs = shaped_batch(spec, 150, [](int /*key*/) { return -1.0; });
  for (const auto& logits : {std::vector<double>{-140, -400}, {-INFINITY, 100}}) {
    inputs["sink_logits"] = Tensor::vector(Scalar::F32, logits);
    EXPECT_TRUE(kernel_agrees(spec, inputs)) << logits[0] << " and " << logits[1];
  }
}

INSTANTIATE_TEST_SUITE_P(
    Extreme, Scores,
    testing::Combine(testing::Values("op=decode q_tokens=2", "op=prefill split_k=1"),
                     testing::Values("dtype=bf16", "dtype=f16", "kv_dtype=e4m3")));

}  // namespace
}  // namespace attngen::test
