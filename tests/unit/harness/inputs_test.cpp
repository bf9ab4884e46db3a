// Random batches, and the checks on a kernel's inputs.
#include <cmath>
#include <functional>

#include "tests/support/support.h"
#include "tools/harness/check_inputs.h"
#include "tools/harness/random.h"
#include "tools/harness/random_batch.h"

namespace attngen::harness {
namespace {

using test::refuses;
using test::resolved;

const Spec kPaged = resolved("op=decode heads=2 head_dim=16 page_size=4 window=6 kv_dtype=e4m3");
const BatchShape kShape = {.requests = {{1, 3}, {1, 18}, {0, 9}}};

Tensor indices(const std::vector<double>& values) { return Tensor::vector(Scalar::I32, values); }

using Damage = std::pair<std::function<void(Tensors&)>, std::string>;

void expect_refusals(const Spec& spec, const Tensors& good, const std::vector<Damage>& cases) {
  EXPECT_EQ(check_inputs(spec, good), good);
  for (const auto& [damage, message] : cases) {
    Tensors inputs = good;
    damage(inputs);
    EXPECT_TRUE(refuses([&] { check_inputs(spec, inputs); }, message));
  }
}

TEST(SeenKeys, AreThoseThatTheMaskShowsToSomeQuery) {
  Random random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const Spec spec = {.causal = random.chance(0.5),
                       .window = random.between(0, 6),
                       .sink_tokens = random.between(0, 4),
                       .chunk = random.pick({0, 1, 5, 8})};
    const Lengths lengths = {random.between(0, 12), random.between(0, 24)};
    std::vector<bool> by_mask(lengths.kv_len);
    for (int query = 0; query < lengths.q_len; ++query) {
      for (int key = 0; key < lengths.kv_len; ++key) {
        if (is_visible(spec, lengths.position(query), key)) by_mask[key] = true;
      }
    }
    std::vector<bool> by_ranges(lengths.kv_len);
    for (const KeyRange& range : seen_keys(spec, lengths)) {
      std::fill(by_ranges.begin() + range.begin, by_ranges.begin() + range.end, true);
    }
    ASSERT_EQ(by_ranges, by_mask) << to_string(spec);
  }
}

TEST(RandomBatch, FollowsItsSeed) {
  EXPECT_EQ(random_batch(kPaged, kShape, 1), random_batch(kPaged, kShape, 1));
  EXPECT_NE(random_batch(kPaged, kShape, 1), random_batch(kPaged, kShape, 2));
}

TEST(RandomBatch, PoisonsAllButTheVisibleKeys) {
  const Tensors inputs = random_batch(kPaged, kShape, 1);
  const Tensor& v = inputs.at("v");
  int numbers = 0;
  for (int i = 0; i < v.elements(); ++i) numbers += !std::isnan(v.get(i));
  EXPECT_EQ(numbers, (3 + 6) * 2 * 16);
  const Tensor& table = inputs.at("page_table");
  int real_pages = 0;
  for (int i = 0; i < table.elements(); ++i) {
    real_pages += table.integer(i) >= 0 && table.integer(i) < v.shape[0];
  }
  EXPECT_EQ(real_pages, 1 + 2);
}

TEST(CheckInputs, TakesBytesForFp8AndWideIndices) {
  const Tensors good = random_batch(kPaged, kShape, 1);
  Tensors loose = good;
  loose["k"].type = Scalar::U8;
  loose["k_scale"].shape = {};
  loose["kv_len"] = Tensor::vector(Scalar::I64, {3, 18, 9});
  EXPECT_EQ(check_inputs(kPaged, loose), good);
}

TEST(CheckInputs, RefusesAMismatchedPagedBatch) {
  auto entry = [](Tensors& t, int page) { return t["page_table"].shape[1] + page; };
  expect_refusals(
      kPaged, random_batch(kPaged, kShape, 1),
      {{[](Tensors& t) { t.erase("v_scale"); }, "'v_scale' is missing"},
       {[](Tensors& t) { t["kv_start"] = t["kv_len"]; }, "'kv_start' would be ignored"},
       {[](Tensors& t) { t["q"].type = Scalar::F16; }, "'q' is F16 [2, 2, 16], but must be BF16"},
       {[](Tensors& t) { t["k"].type = Scalar::E5M2; }, "must be F8_E4M3"},
       {[](Tensors& t) { std::swap(t["v"].shape[1], t["v"].shape[2]); }, "page_size=4, kv_heads=2"},
       {[](Tensors& t) { t["q_start"] = indices({0, 1, 2}); }, "requests+1=4"},
       {[](Tensors& t) { t["q_start"] = indices({0, 1, 0, 2}); }, "q_start[2] is 0"},
       {[](Tensors& t) { t["q_start"] = indices({0, 1, 2, 3}); }, "q_start[3] is 3"},
       {[](Tensors& t) { t["q_start"] = indices({1, 1, 2, 2}); }, "q_start[0] is 1"},
       {[](Tensors& t) { t["q_start"] = indices({0, 2, 2, 2}); }, "q_tokens=1"},
       {[](Tensors& t) { t["q_len"] = indices({1, 1, 1}); }, "q_len[2] is 1"},
       {[](Tensors& t) { t["kv_len"].set(0, -1); }, "kv_len[0] is -1"},
       {[](Tensors& t) { t["kv_len"].set(1, 99); }, "takes 25 pages"},
       {[](Tensors& t) { t["kv_len"] = Tensor::vector(Scalar::I64, {0x1p32, 18, 9}); },
        "kv_len[0] is 4294967296"},
       {[&](Tensors& t) { t["page_table"].set(entry(t, 3), -1); }, "page_table[1, 3] is -1"},
       {[&](Tensors& t) { t["page_table"].set(entry(t, 4), 5); }, "is 5, but k has 5 pages"}});
}

TEST(CheckInputs, RefusesAFlatTableThatIsTooShort) {
  expect_refusals(kPaged, random_batch(kPaged, {kShape.requests, 0, 0, true}, 1),
                  {{[](Tensors& t) { t["page_start"].set(3, 10); }, "page_start[3] is 10"},
                   {[](Tensors& t) { t["page_start"].set(2, 5); }, "page_table has 4"},
                   {[](Tensors& t) { t.erase("page_start"); }, "[requests=3, page_table_width]"}});
}

TEST(CheckInputs, RefusesRaggedRowsOutsideThePool) {
  const Spec spec = resolved("op=prefill heads=1 head_dim=16 kv_layout=ragged");
  expect_refusals(spec, random_batch(spec, kShape, 1),
                  {{[](Tensors& t) { t["kv_start"].set(0, -1); }, "kv_start[0] is -1"},
                   {[](Tensors& t) { t["kv_start"].set(1, 30); }, "kv_start[1] is 30"}});
}

TEST(CheckInputs, RefusesPartsThatDoNotMatch) {
  const Spec spec = resolved("op=merge heads=2 head_dim=16");
  expect_refusals(spec, random_parts(spec, 3, 4, 1),
                  {{[](Tensors& t) { t["lse_parts"].shape = {4, 3, 2}; }, "parts=3, tokens=4"},
                   {[&](Tensors& t) { t = random_parts(spec, 0, 4, 1); }, "at least 1"}});
}

}  // namespace
}  // namespace attngen::harness
