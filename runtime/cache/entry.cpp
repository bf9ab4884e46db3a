#include "runtime/cache/entry.h"

#include <fmt/format.h>

#include "llvm/Support/xxhash.h"

#include "runtime/cache/bytes.h"

namespace attngen::cache {
namespace {

constexpr std::string_view kSignature = "attngen kernel 1\n";
constexpr std::size_t kHashDigits = 16;

}  // namespace

std::string hash_of(std::string_view bytes) {
  const llvm::ArrayRef data(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  return fmt::format("{:0{}x}", llvm::xxh3_64bits(data), kHashDigits);
}

std::string encode_entry(const Key& key, std::string_view body) {
  ByteWriter writer;
  writer.text(key.kernel);
  writer.text(key.build);
  writer.text(key.assembler);
  writer.text(body);
  return std::string(kSignature) + hash_of(writer.bytes()) + writer.bytes();
}

std::optional<StoredEntry> decode_entry(std::string_view file) {
  if (!file.starts_with(kSignature) || file.size() < kSignature.size() + kHashDigits) return {};
  const std::string_view checksum = file.substr(kSignature.size(), kHashDigits);
  const std::string_view checked = file.substr(kSignature.size() + kHashDigits);
  if (checksum != hash_of(checked)) return {};
  ByteReader reader(checked);
  StoredEntry entry;
  for (std::string* field :
       {&entry.key.kernel, &entry.key.build, &entry.key.assembler, &entry.body}) {
    *field = reader.text();
  }
  if (!reader.read_exactly_all()) return {};
  return entry;
}

}  // namespace attngen::cache
