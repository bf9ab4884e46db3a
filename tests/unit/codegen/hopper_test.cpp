// What ptxas makes of the warp-specialised schedule.
#include <fmt/format.h>

#include <sstream>

#include "attngen/compile.h"
#include "tests/support/support.h"

namespace attngen::test {
namespace {

constexpr const char* kFp8 = "q_dtype=e4m3 kv_dtype=e4m3";

Spec prefill(int head_dim, const std::string& keys) {
  return parse_spec(fmt::format("op=prefill heads=32 kv_heads=8 head_dim={} {}", head_dim, keys));
}

TEST(Hopper, PrefillNeitherSpillsNorHasItsProductsSerialised) {
  const std::pair<int, const char*> shapes[] = {{64, ""},
                                                {128, ""},
                                                {256, ""},
                                                {128, "kv_layout=ragged"},
                                                {64, kFp8},
                                                {128, kFp8},
                                                {128, "page_size=1"},
                                                {128, "kv_dtype=e4m3"},
                                                {128, "kv_dtype=e4m3 kv_scale=token"},
                                                {256, kFp8},
                                                {512, ""}};
  for (const auto& [head_dim, keys] : shapes) {
    const jit::Artifact artifact = jit::compile(prefill(head_dim, keys), Target::Sm90a);
    SCOPED_TRACE(artifact.cache_key);
    EXPECT_EQ(artifact.config->warp_split, jit::WarpSplit::Groups);
    EXPECT_EQ(artifact.entry_points.front().spill_bytes, 0);
    // The messages about serialised wgmma and ignored setmaxnreg.
    EXPECT_EQ(artifact.assembler_log.find("(C75"), std::string::npos) << artifact.assembler_log;
  }
}

// Between the wait that leaves one product in flight and the wait that leaves none.
TEST(Hopper, AStepsExponentialsIssueWhileAProductIsInFlight) {
  for (const auto& [keys, scores_per_lane] : {std::pair{"", 64}, {kFp8, 32}}) {
    std::istringstream sass(jit::emit(prefill(128, keys), Target::Sm90a, jit::Format::Isa));
    bool in_flight = false;
    int exponentials = 0;
    for (std::string line; std::getline(sass, line);) {
      if (line.find("WARPGROUP.DEPBAR") != line.npos)
        in_flight = line.find("gsb0, 0x1") != line.npos;
      if (in_flight && line.find("MUFU.EX2") != line.npos) ++exponentials;
    }
    EXPECT_GE(exponentials, scores_per_lane * 9 / 10) << keys;
  }
}

TEST(Hopper, NoKernelWaitsForMemoryAcrossTheGpu) {
  for (const Spec& spec :
       {prefill(128, ""), prefill(128, kFp8), parse_spec("deepseek-v32-decode")}) {
    const std::string sass = jit::emit(spec, Target::Sm90a, jit::Format::Isa);
    EXPECT_NE(sass.find("FENCE.VIEW.ASYNC"), sass.npos) << to_string(spec);
    EXPECT_EQ(sass.find("MEMBAR.ALL.GPU"), sass.npos) << to_string(spec);
  }
}

TEST(Hopper, ShapesThatGroupsCannotTakeUseMmaSync) {
  for (const Spec& spec : {prefill(72, "kv_dtype=e4m3"), prefill(320, "")}) {
    EXPECT_EQ(jit::compile(spec, Target::Sm90a, {.assemble = false}).config->warp_split,
              jit::WarpSplit::Queries);
  }
  const jit::TileConfig groups{128, 128, 8, 2, jit::WarpSplit::Groups};
  EXPECT_TRUE(refuses([&] { jit::compile(prefill(128, ""), Target::Sm120, {groups}); },
                      "sm_120 has no warp groups"));
}

}  // namespace
}  // namespace attngen::test
