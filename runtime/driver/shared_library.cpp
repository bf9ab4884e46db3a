#include "runtime/driver/shared_library.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>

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

}  // namespace attngen::driver
