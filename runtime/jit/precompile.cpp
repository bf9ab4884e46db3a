#include "attngen/precompile.h"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>

#include "runtime/cache/store.h"
#include "runtime/jit/code_cache.h"
#include "runtime/spec/resolve.h"
#include "runtime/support/cores.h"
#include "runtime/tune/tuned_code.h"

namespace attngen::jit {
namespace {

std::vector<CodeKey> distinct_keys(std::span<const Spec> specs, std::span<const Target> targets,
                                   const CompileOptions& options) {
  std::vector<CodeKey> keys;
  const auto add = [&](const CodeKey& asked) {
    for (const CodeKey& key : tuning::with_winners(asked)) {
      if (std::ranges::find(keys, key) == keys.end()) keys.push_back(key);
    }
  };
  for (const Target target : targets) {
    for (const Spec& given : specs) {
      const Spec spec = key_of(resolve(given, target));
      add({spec, target, options.config, options.assemble});
      if (spec.shared_prefix) add({spec_text::prefix_pass(spec), target, {}, options.assemble});
    }
  }
  return keys;
}

Warmed warm_or_name_failure(const CodeKey& key) {
  const auto named = [&](const Error& error) {
    return fmt::format("{} for {}: {}", to_string(key.spec), to_string(*key.target), error.what());
  };
  try {
    return warm_code(key);
  } catch (const InvalidArgument& error) {
    throw InvalidArgument(named(error));
  } catch (const Error& error) {
    throw Error(named(error));
  }
}

/// Hands the keys out to threads. No exception leaves a thread.
class Warmer {
 public:
  Warmer(const std::vector<CodeKey>& keys, const PrecompileOptions& options)
      : keys_(keys), options_(options), results_(keys.size()) {}

  std::vector<Warmed> run(std::size_t threads) {
    report();
    std::vector<std::jthread> others;
    try {
      while (others.size() + 1 < threads) others.emplace_back([this] { work(); });
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do.
    }
    work();
    others.clear();
    if (failure_) std::rethrow_exception(failure_);
    return std::move(results_);
  }

 private:
  void work() {
    std::unique_lock lock(mutex_);
    while (next_ < keys_.size() && !stopped_) {
      const std::size_t index = next_++;
      lock.unlock();
      std::exception_ptr failure;
      try {
        results_[index] = warm_or_name_failure(keys_[index]);
      } catch (...) {
        failure = std::current_exception();
      }
      lock.lock();
      if (!failure_) failure_ = failure;
      ++done_;
      report();
    }
  }

  void report() {
    try {
      if (options_.progress && !stopped_) options_.progress(done_, keys_.size());
    } catch (...) {
      failure_ = std::current_exception();
      stopped_ = true;
    }
  }

  const std::vector<CodeKey>& keys_;
  const PrecompileOptions& options_;
  std::vector<Warmed> results_;
  std::mutex mutex_;
  std::size_t next_ = 0;
  std::size_t done_ = 0;
  bool stopped_ = false;
  std::exception_ptr failure_;
};

}  // namespace

std::vector<Precompiled> precompile(std::span<const Spec> specs, std::span<const Target> targets,
                                    const PrecompileOptions& options) {
  if (options.threads < 0) {
    throw InvalidArgument(fmt::format("threads is {}, but must be 0 or more", options.threads));
  }
  const std::optional<cache::Store> store = cache::Store::open();
  const std::vector<CodeKey> keys = distinct_keys(specs, targets, options.compile);
  const std::size_t threads = options.threads != 0 ? options.threads : support::usable_cores();
  const std::vector<Warmed> warmed = Warmer(keys, options).run(std::min(threads, keys.size()));

  // Only now is it known which entries the later ones have pushed out.
  std::vector<Precompiled> results;
  results.reserve(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    results.push_back({.spec = keys[i].spec,
                       .target = *keys[i].target,
                       .cache_key = warmed[i].key.text(),
                       .was_cached = warmed[i].was_cached,
                       .on_disk = store && store->read(warmed[i].key)});
  }
  return results;
}

}  // namespace attngen::jit
