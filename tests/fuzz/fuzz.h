// What the fuzz targets share. Each defines `fuzz`, which may throw InvalidArgument and nothing
// else.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "attngen/error.h"

namespace attngen::test {

void fuzz(std::string_view input);

inline void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

/// The path of a file in memory that holds `content`, until the next call.
inline std::string as_file(std::string_view content) {
  static const int kFile = memfd_create("input", 0);
  require(ftruncate(kFile, 0) == 0 &&
              pwrite(kFile, content.data(), content.size(), 0) == std::ssize(content),
          "the input can be written");
  return "/proc/self/fd/" + std::to_string(kFile);
}

}  // namespace attngen::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    attngen::test::fuzz({reinterpret_cast<const char*>(data), size});
  } catch (const attngen::InvalidArgument&) {  // NOLINT(bugprone-empty-catch): a clean refusal.
  }
  return 0;
}
