// Helpers that several test programs share.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include "attngen/spec.h"

namespace attngen::test {

/// Keeps a test program that is started by hand out of the user's kernel cache.
inline const bool kSparesUsersCache = setenv("ATTNGEN_CACHE_DIR", "none", /*replace=*/0) == 0;

inline Spec resolved(std::string_view text) { return resolve(parse_spec(text)); }

/// Succeeds if `action` throws a `Thrown` whose message holds `expected`.
template <class Thrown = InvalidArgument, class Action>
testing::AssertionResult refuses(Action action, std::string_view expected) {
  try {
    action();
  } catch (const Thrown& error) {
    if (std::string_view(error.what()).find(expected) != std::string_view::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "'" << expected << "' is not in: " << error.what();
  }
  return testing::AssertionFailure() << "nothing was refused; expected '" << expected << "'";
}

class ScratchDirectory {
 public:
  ScratchDirectory() : path_(testing::TempDir() + "attngen-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) throw Error("cannot create " + path_);
  }
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;
  ~ScratchDirectory() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string path(const std::string& name = "") const { return path_ + "/" + name; }

  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view content) const {
    std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
    std::ofstream(path(name), std::ios::binary) << content;
    return path(name);
  }

 private:
  std::string path_;
};

/// Sets an environment variable until the end of the scope.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* old = std::getenv(name)) old_ = old;
    setenv(name, value.c_str(), 1);
  }
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> old_;
};

}  // namespace attngen::test
