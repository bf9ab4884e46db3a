// Reading and writing whole files. A path that cannot be used is an InvalidArgument.
#pragma once

#include <cstdint>
#include <fstream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace attngen::harness {

/// Reads from front to back, so that pipes work too.
class InputFile {
 public:
  explicit InputFile(const std::string& path);

  /// The next `bytes` bytes, or fewer at the end. Memory grows only with what is really there.
  std::vector<std::uint8_t> read(std::uint64_t bytes);

 private:
  std::string path_;
  std::ifstream stream_;
};

/// Throws now if write_file would be refused later.
void check_writable(const std::string& path);

/// Writes the pieces in turn. A regular file appears whole or not at all.
void write_file(const std::string& path, std::span<const std::string_view> pieces);
void write_file(const std::string& path, std::string_view content);

}  // namespace attngen::harness
