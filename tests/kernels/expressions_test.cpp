// Masks and scores of the user's own, against the reference's evaluation of each pair.
#include <fmt/format.h>

#include "tests/kernels/kernel_test.h"
#include "tools/harness/random.h"

namespace attngen::test {
namespace {

using harness::Random;

/// Draws the text of expressions. Many are of the kinds from which tiles can be skipped.
class Writer {
 public:
  explicit Writer(Random& random) : random_(random) {}

  std::string condition(int depth) {
    if (depth == 0 || random_.chance(0.2)) {
      const std::string left = position();
      const char* sign = random_.pick({"<", "<=", ">", ">=", "<", ">", "==", "!="});
      return fmt::format("{} {} {}", left, sign, random_.chance(0.8) ? bound() : integer(2));
    }
    const std::string a = condition(depth - 1);
    const std::string b = condition(depth - 1);
    if (random_.chance(0.1)) return fmt::format("where({}, {}, {})", condition(0), a, b);
    return fmt::format("(({}) {} ({}))", a,
                       random_.pick({"and", "or", "or", "and not", "or not", "^"}), b);
  }

  /// Stays within a few units of the score, so that the usual tolerance holds.
  std::string score() {
    const std::string number = integer(3);
    const std::string change = fmt::format(
        fmt::runtime(random_.pick({"({}) % 5 * 0.5", "sqrt(({}) & 7)", "log(1 + ({}) % 9)",
                                   "exp(-(({}) & 3))", "floor(({}) % 11 / 4.0)",
                                   "int(({}) % 7 * -0.75)", "float.table[head, ({}) % 64]"})),
        number);
    const std::string changed = fmt::format(
        "{} + {}",
        random_.pick({"score", "score * -0.5", "min(score, float.cap)", "abs(score)", "0"}),
        change);
    return random_.chance(0.3) ? fmt::format("{} if {} else -inf", changed, condition(1)) : changed;
  }

 private:
  std::string position() {
    return random_.pick({"kv_pos", "kv_pos", "q_pos - kv_pos", "abs(kv_pos - q_pos)", "q_pos",
                         "kv_len - kv_pos", "kv_pos // 48 - q_pos // 48", "kv_pos + int.n",
                         "max(kv_pos, q_pos - 70)", "kv_pos + 2147483500", "kv_pos // 32"});
  }

  std::string bound() {
    const std::string number =
        std::to_string(random_.pick({0, 1, 2, 64, random_.between(-40, 300)}));
    return random_.pick({"", "", "", "q_pos - ", "q_pos + ", "kv_len - q_len - ", "int.n - ",
                         "int.each[batch] + ", "head * 9 + "}) +
           number;
  }

  std::string integer(int depth) {
    if (depth == 0) {
      return random_.pick({"q_pos", "kv_pos", "kv_pos", "head", "batch", "q_len", "kv_len", "int.n",
                           "-1", "0", "3", "32", "(-2147483647 - 1)", "int.grid[q_pos, kv_pos - 9]",
                           "byte.codes[q_pos, kv_pos]"});
    }
    const std::string a = integer(depth - 1);
    const std::string b = integer(random_.between(0, depth - 1));
    return fmt::format(
        fmt::runtime(random_.pick({"({} + {})", "({} - {})", "({} * {})", "({} // {})", "({} % {})",
                                   "({} << {})", "({} >> {})", "({} & ~{})", "({} | {})",
                                   "({} ^ -{})", "min({}, {})", "max({}, abs({}))"})),
        a, b);
  }

  Random& random_;
};

class RandomExpression : public testing::TestWithParam<int> {};

TEST_P(RandomExpression, AgreesWithTheReference) {
  Random random(test_seed() << 32 | GetParam());
  const bool decodes = GetParam() % 2 == 0;
  Spec spec =
      parse_spec(fmt::format("heads=4 kv_heads=2 head_dim=32 lse=true {} {}",
                             decodes ? "op=decode q_tokens=5" : "op=prefill",
                             random.pick({"", "", "kv_layout=ragged", "window=90 sink_tokens=3",
                                          "kv_dtype=e4m3 kv_scale=token", "split_k=3 softcap=3",
                                          "chunk=128 alibi=true", "kv_layout=ring window=200"})));
  spec.causal = random.chance(0.4);
  Writer writer(random);
  if (random.chance(0.8)) spec.mask = writer.condition(random.between(0, 2));
  if (spec.mask.empty() || random.chance(0.3)) spec.score = writer.score();
  spec = resolve(spec);
  const BatchShape shape = decodes ? BatchShape{{{5, 700}, {1, 33}, {4, 2}, {2, 257}}}
                                   : BatchShape{{{200, 420}, {70, 50}, {1, 300}}};
  EXPECT_TRUE(kernel_agrees(spec, random_batch(spec, shape, random.bits())));
}

INSTANTIATE_TEST_SUITE_P(Seeded, RandomExpression,
                         testing::Range(0, setting("ATTNGEN_TEST_SPECS", 40) / 4));
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(RandomExpression);

TEST(Expressions, ServeLatentFormatsFp8QueriesAndLists) {
  const std::string both = " mask='kv_pos % 3 != head % 3' score='score * float.gain[head]'";
  for (const std::string& keys :
       {"op=decode heads=64 head_dim=128 kv_format=mla" + both,
        "op=prefill heads=2 head_dim=64 q_dtype=e4m3 kv_dtype=e4m3" + both,
        std::string("deepseek-v4-flash-decode heads=16 score='score * float.gain[head]'")}) {
    EXPECT_TRUE(kernel_agrees(keys, {{{1, 150}, {1, 40}}}));
  }
}

TEST(Expressions, CostlyOnesRunInALoop) {
  const std::string costly =
      " mask='(q_pos + 900) // (kv_pos + 1) % 3 != 1 or abs(q_pos // 30 % 5 - kv_pos // 30 % 5) < "
      "2'"
      " score='score + (q_pos + 700) // (kv_pos % 50 + 1) % 4 + sqrt(kv_pos % 7)'";
  EXPECT_TRUE(kernel_agrees("op=prefill heads=2 head_dim=64" + costly, {{{140, 300}, {3, 70}}}));
  EXPECT_TRUE(kernel_agrees("op=decode heads=8 kv_heads=1 head_dim=32 q_tokens=4" + costly,
                            {{{4, 300}, {3, 70}}}));
}

TEST(Expressions, AQuotientThatIsRoundedIsExact) {
  EXPECT_TRUE(
      kernel_agrees("op=decode heads=2 head_dim=16 lse=true mask='floor(kv_pos / (41.0 + 6 * "
                    "head)) * (41 + 6 * head) == kv_pos'",
                    {{{1, 2000}}}));
}

TEST(Expressions, ArePartOfTheCacheKeyButTheirSpellingIsNot) {
  const auto key = [](const std::string& words) {
    return kernel_for(parse_spec("op=decode heads=1 head_dim=16 " + words)).artifact().cache_key;
  };
  EXPECT_EQ(key("mask='kv_pos > 3'"), key("mask=(kv_pos>3)"));
  EXPECT_NE(key("mask='kv_pos > 3'"), key("mask='kv_pos > 4'"));
  EXPECT_NE(key("score=-score"), key(""));
}

TEST(Expressions, ALaunchNamesTheInputThatIsWrong) {
  const Spec spec =
      resolved("op=decode heads=1 head_dim=16 mask='kv_pos < int.end[batch] + int.n'");
  const jit::Kernel kernel = kernel_for(spec);
  DeviceBatch batch(device(), kernel, random_batch(spec, {{{1, 20}}}, 0));
  AttentionArgs args = batch.attention_args();
  const NamedTensor end = args.tensors[0];
  const auto fails = [&](const NamedTensor& tensor, const std::vector<NamedScalar>& scalars,
                         const char* message) {
    args.tensors = {&tensor, 1};
    args.scalars = scalars;
    return refuses([&] { kernel.launch(args); }, message);
  };
  EXPECT_TRUE(fails(end, {}, "n is missing"));
  EXPECT_TRUE(fails(end, {{"n", 1}, {"n", 2}}, "n is given twice"));
  EXPECT_TRUE(fails(end, {{"n", 1}, {"m", 2}}, "'m' was given, but this kernel would ignore it"));
  EXPECT_TRUE(
      fails(end, {{"n", 1.0F}}, "n is a scalar of float32, but the spec reads a scalar of int32"));
  EXPECT_TRUE(fails({"end", end.data, {1, 1}}, {{"n", 1}}, "end is a tensor of int32 with 2 axes"));
  EXPECT_TRUE(fails({"end", end.data, {0}}, {{"n", 1}}, "axis 0 of end has 0 elements"));
  EXPECT_TRUE(fails({"end", {}, {1}}, {{"n", 1}}, "end is"));
}

}  // namespace
}  // namespace attngen::test
