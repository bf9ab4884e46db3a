#include "attngen/model.h"
#include "tests/fuzz/fuzz.h"

void attngen::test::fuzz(std::string_view input) {
  for (const Spec& spec : parse_model(input).specs(Op::Decode)) {
    require(parse_spec(to_string(spec)) == spec, "a layer's spec can be written down");
  }
}
