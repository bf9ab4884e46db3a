// The edges of masks. Among random values one key too many or too few can hide in the tolerance,
// so here all scores are equal and each key marks a column of its own.
#include <cmath>

#include "tests/kernels/kernel_test.h"

namespace attngen::test {
namespace {

/// Gives key j the value 1 in column j % v_head_dim, and 0 elsewhere.
Tensors marked_batch(const Spec& spec, const BatchShape& shape) {
  Tensors inputs = random_batch(spec, shape, test_seed());
  inputs["q"] = Tensor::zeros(inputs["q"].type, inputs["q"].shape);
  for (int b = 0; b < std::ssize(shape.requests); ++b) {
    for (const harness::KeyRange& range : harness::seen_keys(spec, shape.requests[b])) {
      for (std::int64_t key = range.begin; key < range.end; ++key) {
        std::vector<double> marker(spec.v_head_dim);
        marker[key % spec.v_head_dim] = 1;
        inputs["v"].set_run(pool_row(spec, inputs, b, key) * spec.v_head_dim, marker);
      }
    }
  }
  return inputs;
}

/// Lengths that put the mask's edges on, before and after the edges of pages and tiles.
BatchShape sweep(const Spec& spec) {
  BatchShape shape;
  if (spec.op == Op::Prefill) return {{{300, 300}, {70, 321}, {33, 20}}};
  for (int edge : {0, 16, 64, 128, 192}) {
    for (int offset : {0, spec.window % 1024, spec.window % 1024 + spec.sink_tokens % 1024}) {
      shape.requests.push_back({spec.q_tokens, edge + offset + 1});
    }
  }
  return shape;
}

class MaskEdges : public testing::TestWithParam<std::tuple<std::string, std::string>> {};

TEST_P(MaskEdges, EachQuerySeesExactlyItsKeys) {
  const auto& [op, mask] = GetParam();
  const Spec spec = resolved("heads=1 head_dim=16 v_head_dim=64 lse=true " + op + " " + mask);
  const Tensors inputs = marked_batch(spec, sweep(spec));
  const Tensors outputs = harness::run_kernel(spec, inputs, kernel_options());
  ASSERT_TRUE(agrees(spec, inputs, outputs));

  for (const harness::Request& request : harness::requests_of(inputs)) {
    for (int query = 0; query < request.q_len; ++query) {
      std::vector<long> marks(spec.v_head_dim);
      for (int key = 0; key < request.kv_len; ++key) {
        marks[key % spec.v_head_dim] += harness::is_visible(spec, request.position(query), key);
      }
      // With equal scores, exp(lse) is the number of keys and out * exp(lse) counts the marks.
      const int token = request.first_token + query;
      std::vector<long> counted(spec.v_head_dim);
      for (int d = 0; d < spec.v_head_dim; ++d) {
        counted[d] = std::lround(outputs.at("out").get(token * spec.v_head_dim + d) *
                                 std::exp(outputs.at("lse").get(token)));
      }
      ASSERT_EQ(counted, marks) << "query " << query << " over " << request.kv_len << " keys";
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    Masks, MaskEdges,
    testing::Combine(testing::Values("op=decode q_tokens=3", "op=prefill"),
                     testing::Values("window=1", "window=128", "window=65 sink_tokens=17",
                                     "window=33 sink_tokens=64 causal=false", "chunk=64",
                                     "chunk=100 window=40 sink_tokens=3 causal=false",
                                     "window=1073741824 sink_tokens=1073741824 "
                                     "chunk=1073741824")));

}  // namespace
}  // namespace attngen::test
