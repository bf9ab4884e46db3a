// Warm-up and strict mode, as a host meets them.
#include "attngen/cache.h"
#include "tests/cache/fresh_cache.h"

namespace attngen::test {
namespace {

using Precompile = FreshCache;

TEST_F(Precompile, GivesOneResultForEachDistinctKernel) {
  const Spec spec = new_spec();
  Spec scaled = spec;
  scaled.scale = 0.5;
  const Spec specs[] = {spec, scaled, new_spec()};
  const Target targets[] = {Target::Sm80, Target::Sm120, Target::Sm80};
  std::vector<std::size_t> reports;
  const auto note = [&](std::size_t done, std::size_t total) {
    reports.push_back(10 * total + done);
  };
  const auto first = jit::precompile(specs, targets, {.progress = note});
  const auto second = jit::precompile(specs, targets);
  EXPECT_EQ(reports, (std::vector<std::size_t>{40, 41, 42, 43, 44}));
  ASSERT_EQ(first.size(), 4);
  for (std::size_t i = 0; i < first.size(); ++i) {
    EXPECT_TRUE(!first[i].was_cached && first[i].on_disk && second[i].was_cached);
    EXPECT_EQ(first[i].cache_key, jit::compile(first[i].spec, first[i].target).cache_key);
  }
}

TEST_F(Precompile, RefusesABadSpecBeforeAnyWork) {
  const Spec specs[] = {new_spec(), {.op = Op::Decode, .heads = 4}};
  EXPECT_TRUE(refuses([&] { jit::precompile(specs, Target::Sm80); }, "head_dim"));
  EXPECT_TRUE(cache::list().empty());
}

TEST_F(Precompile, FinishesTheOthersAndThenNamesTheKernelThatFailed) {
  const Spec specs[] = {new_spec(), parse_spec("op=decode heads=1 head_dim=16")};
  const jit::TileConfig tiles{8, 64, 4, 2, jit::WarpSplit::Keys};  // A merge takes none.
  EXPECT_TRUE(refuses([&] { jit::precompile(specs, Target::Sm80, {{tiles}, 1}); }, "for sm_80: "));
  EXPECT_EQ(cache::list().size(), 1);
}

TEST_F(Precompile, StopsWhenTheCallbackThrows) {
  const Spec specs[] = {new_spec(), new_spec(), new_spec()};
  const auto stop = [](std::size_t done, std::size_t /*total*/) {
    if (done == 1) throw std::range_error("enough");
  };
  EXPECT_TRUE(refuses<std::range_error>(
      [&] { jit::precompile(specs, Target::Sm80, {.threads = 1, .progress = stop}); }, "enough"));
  EXPECT_EQ(cache::list().size(), 1);
}

TEST_F(Precompile, PutsBackWhatHasLeftTheDisk) {
  const Spec specs[] = {new_spec()};
  jit::precompile(specs, Target::Sm80);
  EXPECT_EQ(cache::clear().entries, 1);
  const jit::Precompiled again = jit::precompile(specs, Target::Sm80).at(0);
  EXPECT_TRUE(again.was_cached && again.on_disk);
}

TEST_F(Precompile, SatisfiesStrictModeEvenWithNoDisk) {
  const Target target = jit::get_kernel(new_spec()).artifact().target;
  const ScopedVariable no_disk("ATTNGEN_CACHE_DIR", "none");
  const Spec specs[] = {new_spec()};
  EXPECT_TRUE(refuses<CacheMiss>([&] { jit::get_kernel(specs[0], {.strict = true}); }, "op=merge"));
  const ScopedVariable strict("ATTNGEN_STRICT", "1");
  EXPECT_TRUE(refuses<CacheMiss>([&] { jit::get_kernel(specs[0]); }, "the disk cache is off"));
  const jit::Precompiled result = jit::precompile(specs, target).at(0);
  EXPECT_FALSE(result.on_disk);
  EXPECT_EQ(jit::get_kernel(specs[0]).artifact().cache_key, result.cache_key);
  EXPECT_TRUE(warnings_.empty());
}

}  // namespace
}  // namespace attngen::test
