// Fields in a row of bytes, as this machine holds them. Strings and lists follow their length.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace attngen::cache {

class ByteWriter {
 public:
  template <class T>
    requires std::is_trivially_copyable_v<T>
  void plain(const T& value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }

  void text(std::string_view value) {
    plain<std::uint64_t>(value.size());
    bytes_ += value;
  }

  template <class T>
  void optional(const std::optional<T>& value) {
    plain<std::uint8_t>(value ? 1 : 0);
    if (value) plain(*value);
  }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

/// Past the end it gives zeros and empty strings, and `failed` turns true.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  template <class T>
  T plain() {
    std::array<char, sizeof(T)> raw{};
    take(raw.size()).copy(raw.data(), raw.size());
    return std::bit_cast<T>(raw);
  }

  std::string_view text() { return take(plain<std::uint64_t>()); }

  template <class T>
  std::optional<T> optional() {
    if (plain<std::uint8_t>() == 0) return std::nullopt;
    return plain<T>();
  }

  bool failed() const { return failed_; }
  bool read_exactly_all() const { return !failed_ && rest_.empty(); }

 private:
  std::string_view take(std::uint64_t count) {
    failed_ = failed_ || count > rest_.size();
    if (failed_) return {};
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::string_view rest_;
  bool failed_ = false;
};

}  // namespace attngen::cache
