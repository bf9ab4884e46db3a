#include "attngen/spec.h"

#include "tests/fuzz/fuzz.h"

void attngen::test::fuzz(std::string_view input) {
  if (input.find('@') != input.npos) return;  // It would name some file of this machine.
  const Spec spec = parse_spec("@" + as_file(input));
  require(parse_spec(to_string(spec)) == spec, "a spec's text reads back as the spec");
  const Spec resolved = resolve(spec);
  require(resolve(resolved) == resolved, "resolving twice changes nothing");
}
