#pragma once

#include <string>
#include <string_view>

namespace attngen::driver {

/// A library opened with dlopen. It is never closed, since a driver may have started threads.
class SharedLibrary {
 public:
  /// Throws DriverError, in which `role` says what the library is for.
  SharedLibrary(const std::string& path, std::string_view role);

  const std::string& path() const { return path_; }

  /// Null if the library lacks the symbol.
  void* find(const char* symbol) const;

 private:
  std::string path_;
  void* handle_;
};

/// Looks beside the library or program that holds this code, then in ../lib. Without a match the
/// name comes back as it is, for the dynamic loader's own search.
std::string find_sibling_library(const std::string& file_name);

/// The path of a library that the process has loaded and whose file name starts so, or "".
std::string find_loaded_library(std::string_view name_prefix);

}  // namespace attngen::driver
