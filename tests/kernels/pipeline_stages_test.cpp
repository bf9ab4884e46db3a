// A model's layers, from its config to their outputs, as an engine with two pipeline stages runs
// them.
#include <cmath>

#include "attngen/model.h"
#include "tests/kernels/kernel_test.h"

namespace attngen::test {
namespace {

constexpr const char* kConfig = R"({
  "model_type": "ministral", "num_hidden_layers": 4, "num_attention_heads": 2,
  "num_key_value_heads": 1, "head_dim": 64, "hidden_size": 128, "sliding_window": [8, 8, 21, 33],
  "layer_types": ["sliding_attention", "full_attention", "sliding_attention", "sliding_attention"]})";
constexpr std::array kWindows = {8, 0, 21, 33};
constexpr int kContext = 64;
constexpr int kPrompt = 30;

/// Every key is a marker: key j has a 1 in column j of V. With zero queries, a row of the output
/// shows exactly which keys it saw, on each side of each edge.
class Layer {
 public:
  explicit Layer(const Spec& spec) : spec_(spec) {
    spec_.kv_layout = spec.window > 0 ? KvLayout::Ring : KvLayout::Dense;
    capacity_ = spec.window > 0 ? spec.window + kPrompt - 1 : kContext;
    cache_["k"] = cache_["v"] = Tensor::nans(Scalar::BF16, {1, capacity_, 1, kContext});
  }

  Tensor step(Op op, int first, int count) {
    Tensors fresh = cache_;
    fresh["k_new"] = fresh["v_new"] = Tensor::zeros(Scalar::BF16, {count, 1, kContext});
    fresh["slots"] = Tensor::zeros(Scalar::I32, {count});
    for (int i = 0; i < count; ++i) {
      fresh["v_new"].set(i * kContext + first + i, 1);
      fresh["slots"].set(i, (first + i) % capacity_);
    }
    cache_ = run(Op::Append, fresh);
    Tensors inputs = cache_;
    inputs["q"] = Tensor::zeros(Scalar::BF16, {count, spec_.heads, kContext});
    inputs["q_start"] = Tensor::vector(Scalar::I32, {0, 1.0 * count});
    inputs["kv_len"] = Tensor::vector(Scalar::I32, {1.0 * first + count});
    return run(op, inputs).at("out");
  }

 private:
  Tensors run(Op op, const Tensors& inputs) {
    spec_.op = op;
    return harness::run_kernel(resolve(spec_), inputs, kernel_options());
  }

  Spec spec_;
  int capacity_;
  Tensors cache_;
};

void expect_markers(const Tensor& out, int first, int window) {
  for (int row = 0; row < out.shape[0] * out.shape[1]; ++row) {
    const int position = first + row / static_cast<int>(out.shape[1]);
    const int seen = window > 0 ? std::min(window, position + 1) : position + 1;
    for (int key = 0; key < kContext; ++key) {
      const double share = key <= position && key > position - seen ? 1.0 / seen : 0;
      ASSERT_NEAR(out.get(row * kContext + key), share, share / 128)
          << "position " << position << ", key " << key;
    }
  }
}

TEST(PipelineStages, EachLayerSeesItsOwnWindowThroughPrefillAndDecode) {
  for (const int first_layer : {0, 2}) {
    const Model stage = parse_model(kConfig, {first_layer, first_layer + 2});
    for (int index = stage.first_layer(); index < stage.end_layer(); ++index) {
      SCOPED_TRACE("layer " + std::to_string(index));
      Layer layer(*stage.spec(index));
      expect_markers(layer.step(Op::Prefill, 0, kPrompt), 0, kWindows.at(index));
      for (int position = kPrompt; position < kContext; ++position) {
        expect_markers(layer.step(Op::Decode, position, 1), position, kWindows.at(index));
      }
    }
  }
}

}  // namespace
}  // namespace attngen::test
