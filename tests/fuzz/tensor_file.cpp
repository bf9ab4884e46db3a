#include "tests/fuzz/fuzz.h"
#include "tools/harness/safetensors.h"

void attngen::test::fuzz(std::string_view input) {
  // Text stands for a header and, after a line's end, the data. Few mutations would keep a
  // header's length right by themselves.
  std::string file(input);
  if (const std::uint64_t length = input.find('\n');
      input.starts_with('{') && length != input.npos) {
    file.erase(length, 1).insert(0, reinterpret_cast<const char*>(&length), sizeof length);
  }
  for (const auto& [name, tensor] : harness::read_safetensors(as_file(file))) {
    std::uint64_t bytes = size_bytes(tensor.type);
    for (const std::int64_t extent : tensor.shape) bytes *= extent;
    require(tensor.bytes.size() == bytes, "a tensor has the bytes that its shape takes");
  }
}
