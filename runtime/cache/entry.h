// One file of the cache:
//
//   "attngen kernel 1\n"   the format and its version
//   16 hex digits          the XXH3 checksum of all that follows
//   the key's three parts, and the body, each after its 64-bit length
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace attngen::cache {

inline constexpr std::string_view kNoAssembler = "none";

struct Key {
  std::string kernel;     ///< Spec, target and tiles.
  std::string build;      ///< Of this library, LLVM included.
  std::string assembler;  ///< What made the binary.

  bool operator==(const Key&) const = default;
  std::string text() const { return kernel + " " + build + " assembler=" + assembler; }
};

struct StoredEntry {
  Key key;
  std::string body;  ///< Only the key's build knows its layout.
};

/// 16 hex digits.
std::string hash_of(std::string_view bytes);

std::string encode_entry(const Key& key, std::string_view body);

/// None if the file is damaged or in another format.
std::optional<StoredEntry> decode_entry(std::string_view file);

}  // namespace attngen::cache
