#include "runtime/support/folders.h"

#include <cstdlib>

namespace attngen::support {
namespace {

namespace fs = std::filesystem;

/// The XDG specification has relative paths ignored.
std::optional<fs::path> xdg_folder(const char* variable, const char* under_home) {
  if (const fs::path base = environment(variable); base.is_absolute()) return base / "attngen";
  if (const fs::path home = environment("HOME"); home.is_absolute()) {
    return home / under_home / "attngen";
  }
  return std::nullopt;
}

}  // namespace

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::optional<fs::path> cache_folder() {
  const std::string_view chosen = environment("ATTNGEN_CACHE_DIR");
  if (chosen == "none") return std::nullopt;
  if (!chosen.empty()) return chosen;
  return xdg_folder("XDG_CACHE_HOME", ".cache");
}

std::optional<fs::path> config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }

}  // namespace attngen::support
