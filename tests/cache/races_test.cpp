// Built with ThreadSanitizer, like the caches under it.
#include <latch>
#include <thread>

#include "attngen/cache.h"
#include "tests/cache/fresh_cache.h"

namespace attngen::test {
namespace {

constexpr int kThreads = 16;

template <class Action>
void race(Action action) {
  std::latch start(kThreads);
  std::vector<std::jthread> threads(kThreads);
  for (int i = 0; i < kThreads; ++i) {
    threads[i] = std::jthread([&, i] {
      start.arrive_and_wait();
      action(i);
    });
  }
}

class Races : public FreshCache {
 protected:
  /// The sanitizer cannot see how the code that it did not build, LLVM's above all, guards its
  /// statics. They are set up here, on one thread.
  Races() {
    jit::get_kernel(new_spec());
    cache::clear();
  }
};

TEST_F(Races, ThreadsThatGetOneKernelShareIt) {
  const Spec specs[] = {new_spec(), new_spec(), new_spec(), new_spec()};
  std::vector<const jit::Artifact*> artifacts(kThreads);
  race([&](int i) { artifacts[i] = &jit::get_kernel(specs[i % 4]).artifact(); });
  for (int i = 0; i < kThreads; ++i) {
    EXPECT_EQ(artifacts[i], artifacts[i % 4]);
    EXPECT_EQ(artifacts[i]->spec, resolve(specs[i % 4]));
  }
  EXPECT_EQ(cache::list().size(), 4);
}

TEST_F(Races, EachKernelIsCompiledOnceAmongAllWarmUps) {
  const Spec specs[] = {new_spec(), new_spec(), new_spec()};
  std::vector<std::vector<jit::Precompiled>> results(kThreads);
  race([&](int i) { results[i] = jit::precompile(specs, Target::Sm80, {.threads = 3}); });
  int compiles = 0;
  for (const auto& list : results) {
    for (const jit::Precompiled& result : list) {
      compiles += result.was_cached ? 0 : 1;
      EXPECT_TRUE(result.on_disk);
    }
  }
  EXPECT_EQ(compiles, 3);
}

TEST_F(Races, MaintenanceDisturbsNoLookup) {
  std::vector<Spec> specs(kThreads / 2);
  for (Spec& spec : specs) spec = new_spec();
  race([&](int i) {
    if (i % 2 == 0) {
      EXPECT_EQ(jit::get_kernel(specs[i / 2]).artifact().spec, resolve(specs[i / 2]));
      return;
    }
    for (int round = 0; round < 200; ++round) {
      for (const cache::Entry& entry : cache::list()) {
        EXPECT_NE(entry.state, cache::EntryState::Damaged);
      }
      i % 4 == 1 ? cache::clear() : cache::prune(0);
    }
  });
  EXPECT_TRUE(warnings_.empty()) << warnings_[0];
}

TEST_F(Races, AFolderThatCannotBeMadeCostsOneWarningInAll) {
  const ScopedVariable folder("ATTNGEN_CACHE_DIR", scratch_.write("file", "") + "/cache");
  const Spec specs[] = {new_spec(), new_spec(), new_spec(), new_spec()};
  race([&](int i) { jit::get_kernel(specs[i % 4]); });
  ASSERT_EQ(warnings_.size(), 1);
  EXPECT_NE(warnings_[0].find("Not a directory"), std::string::npos) << warnings_[0];
}

}  // namespace
}  // namespace attngen::test
