// The entries' format, and their folder.
#include "runtime/cache/store.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "runtime/cache/builds.h"
#include "runtime/jit/serialize.h"
#include "tests/cache/fresh_cache.h"

namespace attngen::test {
namespace {

namespace fs = std::filesystem;
using cache::Key;
using namespace std::chrono_literals;

Key key(const std::string& kernel, const std::string& assembler = "ptxas+1") {
  return {kernel, cache::own_build(), assembler};
}

TEST(Entry, NoChangedBitAndNoLostOrAddedByteGoesUnseen) {
  const std::string file = cache::encode_entry(key("k"), "body");
  ASSERT_EQ(cache::decode_entry(file)->key, key("k"));
  ASSERT_EQ(cache::decode_entry(file)->body, "body");
  EXPECT_FALSE(cache::decode_entry(file + '\0'));
  for (std::size_t at = 0; at < file.size(); ++at) {
    EXPECT_FALSE(cache::decode_entry(file.substr(0, at))) << at;
    for (int bit = 0; bit < 8; ++bit) {
      std::string changed = file;
      changed[at] ^= 1 << bit;
      EXPECT_FALSE(cache::decode_entry(changed)) << at;
    }
  }
}

TEST(Entry, KeepsTheArtifactAndThePlan) {
  const jit::Compiled made = jit::compile_resolved(
      resolved("op=decode heads=4 kv_heads=2 head_dim=32 window=300"), Target::Sm80, {});
  const std::string body = jit::serialize(made);
  const std::optional<jit::Compiled> read = jit::deserialize(body);
  ASSERT_TRUE(read);
  EXPECT_EQ(read->artifact.assembly, made.artifact.assembly);
  EXPECT_EQ(read->artifact.binary, made.artifact.binary);
  EXPECT_EQ(read->artifact.config, made.artifact.config);
  ASSERT_EQ(read->artifact.entry_points.size(), 3);
  EXPECT_EQ(read->artifact.entry_points[1].name, made.artifact.entry_points[1].name);
  EXPECT_EQ(read->artifact.entry_points[0].registers, made.artifact.entry_points[0].registers);
  const Limits limits{3, 3, 1, 100000};
  EXPECT_EQ(read->plan->grid(limits, {200, {200, 200}}).plan_bytes,
            made.plan->grid(limits, {200, {200, 200}}).plan_bytes);
  EXPECT_FALSE(jit::deserialize(body.substr(0, body.size() - 1)));
}

TEST(Builds, AProgramIsKnownByItsContentAndNotItsPlace) {
  const ScratchDirectory scratch;
  const std::string filler(100000, 'x');
  const auto fingerprint = [&](const std::string& name, const std::string& content) {
    return cache::fingerprint_of(scratch.write(name, content));
  };
  EXPECT_EQ(fingerprint("a", filler + "1"), fingerprint("b", filler + "1"));
  EXPECT_NE(fingerprint("a", filler + "1"), fingerprint("b", filler + "2"));
  EXPECT_NE(fingerprint("a", filler), fingerprint("b", filler + filler));
}

class Folder : public FreshCache {
 protected:
  /// Makes every entry an hour older, as file times are too coarse to order quick calls.
  static void let_an_hour_pass() {
    for (const cache::Entry& entry : cache::list()) {
      fs::last_write_time(entry.path, fs::last_write_time(entry.path) - 1h);
    }
  }

  cache::Store store_ = *cache::Store::open();
};

TEST_F(Folder, EvictsTheLongestUnused) {
  const std::string body(1000, 'x');
  const cache::Store small(store_.folder(), 3600);
  for (const char* kernel : {"a", "b", "c"}) {
    small.write(key(kernel), body);
    let_an_hour_pass();
  }
  ASSERT_TRUE(small.read(key("a")));
  small.write(key("d"), body);
  EXPECT_FALSE(small.read(key("b")));
  for (const char* kernel : {"a", "c", "d"}) EXPECT_TRUE(small.read(key(kernel))) << kernel;
}

TEST_F(Folder, AnotherBuildsEntryIsNeverUsedAndIsPruned) {
  store_.write({"a", "attngen=0.0.1", "ptxas+1"}, "theirs");
  EXPECT_FALSE(store_.read(key("a")));
  EXPECT_FALSE(store_.read_any_assembler(key("a")));
  EXPECT_EQ(cache::list().at(0).state, cache::EntryState::OtherBuild);
  store_.write(key("a"), "ours");
  EXPECT_EQ(cache::prune().entries, 1);
  EXPECT_EQ(store_.read(key("a"))->body, "ours");
}

TEST_F(Folder, AnyAssemblersBinaryComesBeforePtxAlone) {
  store_.write(key("a", "none"), "ptx");
  EXPECT_EQ(store_.read_any_assembler(key("a", "ptxas+2"))->body, "ptx");
  store_.write(key("a", "ptxas+1"), "cubin");
  EXPECT_FALSE(store_.read(key("a", "ptxas+2")));
  EXPECT_EQ(store_.read_any_assembler(key("a", "none"))->body, "cubin");
}

TEST_F(Folder, AKilledWriterLeavesNothingThatIsTrusted) {
  const std::string body(4 << 20, 'x');
  const auto has_unfinished = [&] {
    std::error_code ignored;
    return std::ranges::count(store_.scan(ignored), cache::EntryState::Unfinished,
                              &cache::Entry::state) > 0;
  };
  for (int attempt = 0; attempt < 100 && !has_unfinished(); ++attempt) {
    const pid_t writer = fork();
    ASSERT_GE(writer, 0);
    if (writer == 0) {
      while (true) store_.write(key("a"), body);
    }
    while (!has_unfinished()) sched_yield();
    kill(writer, SIGKILL);
    waitpid(writer, nullptr, 0);
  }
  ASSERT_TRUE(has_unfinished());
  const auto entry = store_.read(key("a"));
  EXPECT_TRUE(!entry || entry->body == body);

  store_.write(key("b"), "");
  EXPECT_TRUE(has_unfinished()) << "its writer might still be alive";
  let_an_hour_pass();
  store_.write(key("b"), "");
  EXPECT_FALSE(has_unfinished());
}

TEST(Sizes, TakeTheUsualUnits) {
  EXPECT_EQ(cache::parse_size("size", "4096"), 4096);
  EXPECT_EQ(cache::parse_size("size", "500M"), 500 << 20);
  EXPECT_EQ(cache::parse_size("size", "1.5 GiB"), 3 << 29);
  EXPECT_EQ(cache::parse_size("size", "2kb"), 2048);
  for (const char* text : {"", "G", "-1", "1,5G", "5X", "inf", "nan", "1e30", "5Gx"}) {
    EXPECT_TRUE(refuses([&] { cache::parse_size("size", text); }, "size is")) << text;
  }
}

}  // namespace
}  // namespace attngen::test
