#pragma once

#include <string>
#include <vector>

#include "attngen/jit.h"
#include "attngen/warnings.h"
#include "tests/support/support.h"

namespace attngen::test {

/// Gives each test an empty disk cache and the simulator, and collects its warnings.
class FreshCache : public testing::Test {
 protected:
  FreshCache() {
    set_warning_handler([this](std::string_view message) { warnings_.emplace_back(message); });
  }
  ~FreshCache() override { set_warning_handler({}); }

  /// A quick one to compile. Memory outlasts a test, so no two calls give the same.
  static Spec new_spec() {
    static int heads = 0;
    return {.op = Op::Merge, .heads = ++heads, .head_dim = 24};
  }

  ScratchDirectory scratch_;
  ScopedVariable folder_{"ATTNGEN_CACHE_DIR", scratch_.path("cache")};
  ScopedVariable device_{"ATTNGEN_DEVICE", "sim"};
  std::vector<std::string> warnings_;
};

}  // namespace attngen::test
