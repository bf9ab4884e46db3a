#include "runtime/driver/shared_library.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>

#include <array>
#include <climits>
#include <filesystem>

#include "attngen/error.h"
#include "runtime/support/own_folder.h"

namespace attngen::driver {

namespace fs = std::filesystem;

// RTLD_LOCAL lets a simulator and the real driver, which export the same names, share a process.
SharedLibrary::SharedLibrary(const std::string& path, std::string_view role)
    : path_(path), handle_(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) throw DriverError(fmt::format("cannot load {}: {}", role, dlerror()));
}

void* SharedLibrary::find(const char* symbol) const { return dlsym(handle_, symbol); }

std::string find_sibling_library(const std::string& file_name) {
  const fs::path directory = support::own_folder();
  if (directory.empty()) return file_name;
  for (const fs::path& candidate : {directory, directory.parent_path() / "lib"}) {
    std::error_code ignored;
    if (fs::exists(candidate / file_name, ignored)) return candidate / file_name;
  }
  return file_name;
}

std::string find_loaded_library(std::string_view name_prefix) {
  struct Search {
    std::string_view prefix;
    std::array<char, PATH_MAX> path{};  // The callback holds the loader's lock, and must not throw.
  } search{name_prefix};
  const auto visit = [](dl_phdr_info* library, std::size_t, void* data) {
    auto& [prefix, found] = *static_cast<Search*>(data);
    const std::string_view path = library->dlpi_name;
    if (!path.substr(path.rfind('/') + 1).starts_with(prefix)) return 0;
    path.copy(found.data(), found.size() - 1);
    return 1;
  };
  dl_iterate_phdr(visit, &search);
  return search.path.data();
}

}  // namespace attngen::driver
