#include "runtime/driver/shared_library.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>

#include <array>
#include <climits>
#include <filesystem>

#include "attngen/error.h"

namespace attngen::driver {
namespace {

namespace fs = std::filesystem;

fs::path own_directory() {
  Dl_info info{};
  void* map = nullptr;
  if (dladdr1(reinterpret_cast<void*>(&own_directory), &info, &map, RTLD_DL_LINKMAP) == 0)
    return {};
  // For a program, dladdr gives argv[0], which need not be a path. Its link map has no name.
  const std::string name = static_cast<link_map*>(map)->l_name;
  std::error_code ignored;
  return fs::canonical(name.empty() ? "/proc/self/exe" : name, ignored).parent_path();
}

}  // namespace

// RTLD_LOCAL lets a simulator and the real driver, which export the same names, share a process.
SharedLibrary::SharedLibrary(const std::string& path, std::string_view role)
    : path_(path), handle_(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) throw DriverError(fmt::format("cannot load {}: {}", role, dlerror()));
}

void* SharedLibrary::find(const char* symbol) const { return dlsym(handle_, symbol); }

std::string find_sibling_library(const std::string& file_name) {
  const fs::path directory = own_directory();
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
