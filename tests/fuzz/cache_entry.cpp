#include "runtime/cache/entry.h"
#include "runtime/jit/serialize.h"
#include "tests/fuzz/fuzz.h"

void attngen::test::fuzz(std::string_view input) {
  cache::decode_entry(input);
  // No mutation would get past the checksum, so the layers behind it are fed directly.
  const std::string file = "attngen kernel 1\n" + cache::hash_of(input).append(input);
  if (const auto entry = cache::decode_entry(file)) {
    require(cache::encode_entry(entry->key, entry->body) == file, "an entry has one encoding");
  }
  if (const auto compiled = jit::deserialize(input)) {
    require(jit::serialize(*compiled).size() == input.size(), "nothing of a body is lost");
  }
}
