// A header alone, since the GPU check builds the drivers without the rest of the library.
#pragma once

#include <dlfcn.h>
#include <link.h>

#include <filesystem>
#include <string>

namespace attngen::support {

/// The folder of the library or program that holds the caller, or an empty path.
[[gnu::visibility("hidden")]] inline std::filesystem::path own_folder() {
  Dl_info info{};
  void* map = nullptr;
  if (dladdr1(reinterpret_cast<void*>(&own_folder), &info, &map, RTLD_DL_LINKMAP) == 0) return {};
  // For a program, dladdr gives argv[0], which need not be a path. Its link map has no name.
  const std::string name = static_cast<link_map*>(map)->l_name;
  std::error_code ignored;
  return std::filesystem::canonical(name.empty() ? "/proc/self/exe" : name, ignored).parent_path();
}

}  // namespace attngen::support
