#include "attngen/expression.h"

#include "tests/support/support.h"

namespace attngen {
namespace {

using test::refuses;

Spec with(std::string mask, std::string score = "") {
  return resolve({.op = Op::Prefill,
                  .heads = 2,
                  .head_dim = 16,
                  .mask = std::move(mask),
                  .score = std::move(score)});
}

std::string repeated(std::string_view text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

TEST(Expression, SpellingsOfOneTreeResolveAlike) {
  const Spec plain = with("kv_pos <= q_pos || !(head == 1) && batch > 0");
  for (const char* text : {"(kv_pos<=q_pos)|(~(head==1)&(batch>0))",
                           "KV_POS <= q_pos\r\n\tor not head == 1 and ((batch) > 0)"}) {
    EXPECT_EQ(with(text), plain) << text;
  }
  EXPECT_EQ(with("", "score if head < 1 else 2.50").score, "head < 1 ? score : 2.5");
  EXPECT_EQ(with("", "where(head < 1, score, 2.5)").score, "head < 1 ? score : 2.5");
  EXPECT_EQ(with("((q_pos - kv_pos) - (1 - head)) & 3 == 0").mask,
            "q_pos - kv_pos - (1 - head) & 3 == 0");
}

TEST(Expression, OperatorsBuildWhatTheTextDoes) {
  using namespace expr;
  EXPECT_EQ(with(kv_pos <= q_pos || kv_pos < int_input("prefix", batch)),
            with("kv_pos <= q_pos or kv_pos < int.prefix[batch]"));
  EXPECT_EQ(with(((q_pos - (kv_pos - -2)) & 1) == floor_divide(head, 2)),
            with("(q_pos - (kv_pos - -2)) & 1 == head // 2"));
  EXPECT_EQ(with("", where(!(head < 1), tanh(score / 30.0) * 2, -float_input("low"))),
            with("", "tanh(score / 30.0) * 2 if not head < 1 else -float.low"));
  EXPECT_TRUE(refuses([] { int_input("a + b"); }, "'a + b' is not"));
}

TEST(Expression, InASpecItEndsAtItsQuoteOrWhereItsGrammarDoes) {
  const Spec expected = {.heads = 2, .lse = true, .mask = "min(q_pos, 3) == kv_pos"};
  for (const char* text : {"mask='min(q_pos, 3) == kv_pos' heads=2 lse=true",
                           "heads=2,mask = \"min(q_pos, 3) == kv_pos\",lse=true",
                           "heads=2 mask=min(q_pos, 3) == kv_pos lse=true # it's a comment"}) {
    EXPECT_EQ(parse_spec(text), expected) << text;
  }
  const std::string words[] = {"mask=min(q_pos, 3) == kv_pos", "heads=2", "lse=true"};
  EXPECT_EQ(parse_spec(words), expected);
  EXPECT_EQ(parse_spec(to_string(expected)), expected);
  EXPECT_EQ(parse_spec("mask=true mask=''"), Spec{});
}

TEST(Expression, ListsItsInputsInTheOrderOfUse) {
  const auto inputs = expression_inputs(with("int.a[batch, q_pos] < int.b", "float.c[int.b]"));
  std::string text;
  for (const auto& [name, is_float, axes] : inputs) {
    text += name + (is_float ? ":f" : ":i") + std::to_string(axes) + " ";
  }
  EXPECT_EQ(text, "a:i2 b:i0 c:f1 ");
}

TEST(Expression, ATensorMayHoldBytesOrFlags) {
  const Spec spec = with("bool.seen[kv_pos] && int.a[head] > 0", "score + byte.steps[kv_pos]");
  EXPECT_EQ(spec.mask, "byte.seen[kv_pos] != 0 && int.a[head] > 0");
  EXPECT_EQ(byte_inputs(spec), (std::vector<std::string>{"seen", "steps"}));
  EXPECT_EQ(with(expr::byte_input("seen", expr::kv_pos) != 0), with("bool.seen[kv_pos]"));
  EXPECT_TRUE(refuses([] { with("bool.seen"); }, "only a tensor has bytes"));
  EXPECT_TRUE(refuses([] { with("byte.a[0] < int.a[1]"); }, "but a byte with 1 elsewhere"));
}

TEST(Expression, AnErrorPointsAtItsColumn) {
  EXPECT_TRUE(refuses([] { with("kv_pos <= qpos + 1"); },
                      "mask, column 11: unknown name 'qpos'; did you mean 'q_pos'?\n"
                      "  kv_pos <= qpos + 1\n"
                      "            ^"));
  const std::pair<std::string, std::string> masks[] = {
      {"q_pos", "column 1: this is an int, but a mask must be a condition"},
      {"score > 0", "column 1: a mask cannot depend on the score"},
      {"0 < q_pos < 4", "column 11: comparisons do not chain"},
      {"q_pos = 1", "column 7: expected an operator, not '='; '==' compares"},
      {"q_pos / 2 > 1", "column 7: '/' is ambiguous for two ints"},
      {"(q_pos > 1", "column 11: expected ')', but the text ends"},
      {"true and\n  1", "column 6: 'and' is given a condition and an int"},
      {"true and\n  1 > 10px", "line 2, column 7: '10px' is not a number"},
      {"q_pos < 2147483648", "column 9: '2147483648' is outside the range"},
      {"min(1) > 0", "column 1: min takes 2 arguments, not 1"},
      {"int.a[0.5] > 0", "an index of a is a float"},
      {"int.a[0] > int.a", "column 12: a is an int with 0 indices here"},
      {"int.kv_len > 0", "is kept for attention's own tensors"}};
  for (const auto& [text, message] : masks) EXPECT_TRUE(refuses([&] { with(text); }, message));
  EXPECT_TRUE(refuses([] { with("", "head > 0"); }, "score, column 1: this is a condition"));
  EXPECT_TRUE(refuses([] { parse_spec("mask='true"); }, "this quote is never closed"));
}

TEST(Expression, HasLimits) {
  EXPECT_NO_THROW(with("", repeated("-", 63) + "score"));
  EXPECT_TRUE(refuses([] { with("", repeated("-", 64) + "score"); }, "nested at most 64 deep"));
  EXPECT_TRUE(refuses([] { with(repeated("(", 1 << 20)); }, "nested at most 64 deep"));
  EXPECT_TRUE(
      refuses([] { with("", "0" + repeated(" + 1 * 2 * 3", 50)); }, "at most 256 operations"));
  EXPECT_TRUE(refuses([] { with("true" + repeated(" ", 16384)); }, "at most 16384 bytes"));
  EXPECT_TRUE(refuses([] { with("int.a[0, 0, 0, 0, 0] > 0"); }, "at most 4 axes"));
  std::string sum = "score";
  for (int i = 0; i < 17; ++i) sum += " + int.a" + std::to_string(i);
  EXPECT_TRUE(refuses([&] { with("", sum); }, "at most 16 inputs"));
}

TEST(Expression, ListsOfRowsHaveNoPositions) {
  const std::string lists = "op=decode heads=1 head_dim=16 kv_layout=indexed ";
  EXPECT_TRUE(refuses([&] { test::resolved(lists + "mask=true"); }, "takes no mask"));
  EXPECT_TRUE(refuses([&] { test::resolved(lists + "score=kv_pos"); }, "has no kv_pos"));
  EXPECT_NO_THROW(test::resolved(lists + "score=score*head"));
}

}  // namespace
}  // namespace attngen
