// Warm-up: fills the kernel cache ahead of time. Nothing here needs a GPU or a driver.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "attngen/compile.h"

namespace attngen::jit {

struct PrecompileOptions {
  CompileOptions compile;
  int threads = 0;  ///< 0 is one for each core that the process may use.
  /// Called with 0 and after each kernel, from one thread at a time. Throwing stops the work.
  std::function<void(std::size_t done, std::size_t total)> progress;
};

struct Precompiled {
  Spec spec;  ///< Resolved, without `scale`.
  Target target{};
  std::string cache_key;
  bool was_cached = false;  ///< This call did not have to compile it.
  bool on_disk = false;     ///< Later processes will find it. This process will in any case.
};

/// Caches each spec for each target, even in strict mode, and gives one result for each distinct
/// kernel. A bad spec is refused before any work. If a compile fails, the others are finished and
/// then its error is thrown.
ATTNGEN_API std::vector<Precompiled> precompile(std::span<const Spec> specs,
                                                std::span<const Target> targets,
                                                const PrecompileOptions& options = {});

inline std::vector<Precompiled> precompile(std::span<const Spec> specs, Target target,
                                           const PrecompileOptions& options = {}) {
  return precompile(specs, std::span(&target, 1), options);
}

}  // namespace attngen::jit
