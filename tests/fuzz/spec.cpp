#include "attngen/spec.h"

#include "tests/fuzz/fuzz.h"

void attngen::test::fuzz(std::string_view input) {
  if (input.find('@') != input.npos) return;  // It would name some file of this machine.
  // Reading a file is a hundred times slower, and adds only its byte-order marks.
  const bool marked = input.starts_with('\xff') || input.starts_with('\xfe');
  const Spec spec = marked ? parse_spec("@" + as_file(input)) : parse_spec(input);
  require(parse_spec(to_string(spec)) == spec, "a spec's text reads back as the spec");
  const Spec resolved = resolve(spec);
  require(resolve(resolved) == resolved, "resolving twice changes nothing");
}
