#include <algorithm>

#include "runtime/expression/parse.h"
#include "tests/fuzz/fuzz.h"

namespace {

using attngen::expression::Node;

bool same(const Node& a, const Node& b) {
  return a.kind == b.kind && a.type == b.type && a.value == b.value && a.name == b.name &&
         std::ranges::equal(a.operands, b.operands, same);
}

Node parse(bool is_mask, std::string_view text) {
  attngen::Spec spec;
  (is_mask ? spec.mask : spec.score) = text;
  const attngen::expression::Expressions parsed(spec);
  return *(is_mask ? parsed.mask : parsed.score);
}

}  // namespace

/// The first byte says whether the rest is a mask or a score.
void attngen::test::fuzz(std::string_view input) {
  if (input.size() < 2) return;
  const bool is_mask = input[0] == 'm';
  const Node tree = parse(is_mask, input.substr(1));
  try {
    require(same(parse(is_mask, to_string(tree)), tree), "the text reads back as the tree");
  } catch (const InvalidArgument& error) {
    require(false, error.what());
  }
}
