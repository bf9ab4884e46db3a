#include "runtime/support/warn.h"

#include <cstdio>
#include <mutex>
#include <set>
#include <string>

#include "attngen/warnings.h"
#include "runtime/support/fork_guard.h"

namespace attngen {
namespace {

struct Warnings {
  std::mutex mutex;
  std::set<std::string> causes;
  WarningHandler handler;
};

/// Never destroyed, as other threads may outlast main.
Warnings& warnings() {
  static Warnings& instance = *new Warnings;
  return instance;
}

}  // namespace

void set_warning_handler(WarningHandler handler) {
  const support::ForkGuard guard;
  const std::scoped_lock lock(warnings().mutex);
  warnings().handler.swap(handler);
}

void support::warn_once(std::string_view cause, std::string_view message) {
  WarningHandler handler;
  {
    const ForkGuard guard;
    const std::scoped_lock lock(warnings().mutex);
    if (!warnings().causes.emplace(cause).second) return;
    handler = warnings().handler;
  }
  if (handler) {
    handler(message);  // Unlocked, so that it may call the library.
  } else {
    std::fprintf(stderr, "attngen: warning: %s\n", std::string(message).c_str());
  }
}

}  // namespace attngen
