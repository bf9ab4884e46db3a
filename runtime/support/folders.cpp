#include "runtime/support/folders.h"

#include <fmt/format.h>

#include <cstdlib>

#include "attngen/error.h"

namespace attngen::support {

namespace fs = std::filesystem;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool switch_is_on(const char* name) {
  const std::string_view value = environment(name);
  if (value.empty() || value == "0" || value == "1") return value == "1";
  throw InvalidArgument(fmt::format("{} is '{}', but must be 0 or 1", name, value));
}

std::optional<fs::path> cache_folder() {
  const std::string_view chosen = environment("ATTNGEN_CACHE_DIR");
  if (chosen == "none") return std::nullopt;
  if (!chosen.empty()) return chosen;
  // The XDG specification has relative paths ignored.
  if (const fs::path base = environment("XDG_CACHE_HOME"); base.is_absolute())
    return base / "attngen";
  if (const fs::path home = environment("HOME"); home.is_absolute()) return home / ".cache/attngen";
  return std::nullopt;
}

}  // namespace attngen::support
