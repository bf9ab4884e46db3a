#include <gtest/gtest.h>

#include "codegen/backend.h"
#include "codegen/emit/pipeline.h"
#include "codegen/plan/grid.h"
#include "codegen/schedule/schedules.h"
#include "tests/support/support.h"

namespace attngen::codegen {
namespace {

using jit::WarpSplit;

constexpr int kResidentBlocks = 216;

Problem llama(bool decode) {
  return {.op = decode ? Op::Decode : Op::Prefill,
          .heads = 32,
          .kv_heads = 8,
          .head_dim = 128,
          .v_head_dim = 128};
}

Tiling tiling_of(const Problem& problem, Target target = Target::Sm80,
                 std::optional<jit::TileConfig> config = {}) {
  return choose_tiling(problem, backend_for(target).chip(), config);
}

Grid grid_of(const Problem& problem, const Limits& limits) {
  const Tiling tiling = tiling_of(problem);
  return WorkPlan(tiling, choose_short_tiling(tiling))
      .grid(limits, {108, {kResidentBlocks, kResidentBlocks}});
}

TEST(Tiling, KeepsTheProblemAsItWasAsked) {
  const Problem latent{.op = Op::Decode,
                       .heads = 128,
                       .kv_heads = 1,
                       .head_dim = 320,
                       .v_head_dim = 256,
                       .kv_type = DType::E4M3,
                       .kv_format = KvFormat::Mla,
                       .page_size = 64};
  const Tiling groups = tiling_of(latent, Target::Sm90a);
  ASSERT_EQ(&groups.schedule, &kGroups);
  EXPECT_EQ(groups.held.cache, DType::F16);
  EXPECT_EQ(groups.problem.kv_type, DType::E4M3);
  const Tiling again = tiling_of(groups.problem, Target::Sm90a, {{32, 32, 4, 1}});
  EXPECT_EQ(again.query_type, DType::F16);
  EXPECT_EQ(again.held.scale, KvScale::Tensor);
}

/// gfx942 with half the lanes, 256 registers, and one 16 x 16 x 16 instruction.
Chip invented_chip() {
  constexpr layout::Coord r1{1, 0}, r2{2, 0}, r4{4, 0}, r8{8, 0};
  constexpr layout::Coord c1{0, 1}, c2{0, 2}, c4{0, 4}, c8{0, 8};
  const layout::Layout factor{{c1, c2, c4}, {r1, r2, r4, r8, c8}};
  const layout::MatrixInstruction wmma{factor, factor, factor.transposed()};
  Chip chip = backend_for(Target::Gfx942).chip();
  chip.lanes = 32;
  chip.registers_per_thread = 256;
  chip.matrices = {{wmma, "wmma.f16", Factors::F16}, {wmma, "wmma.bf16", Factors::BF16}};
  return chip;
}

TEST(Tiling, EveryPresetIsPlannedForAnAmdChipWith32Lanes) {
  const Chip chip = invented_chip();
  for (const Preset& preset : presets()) {
    SCOPED_TRACE(preset.name);
    const Spec spec = resolve(parse_spec(preset.name));
    const Problem problem = generate(spec, Target::Gfx942, jit::Format::Mlir, {}).tiling->problem;
    const Tiling tiling = choose_tiling(problem, chip, {});
    EXPECT_TRUE(&tiling.schedule == &kStaged || &tiling.schedule == &kDirect ||
                &tiling.schedule == &kStaggered);
    EXPECT_EQ(tiling.threads(), 32 * tiling.config.warps);
    EXPECT_EQ(tiling.layouts.scores.lanes.size(), 5);
    EXPECT_GE(tiling.depth, spec.head_dim);
    EXPECT_LE(tiling.shared_bytes, chip.shared_bytes_per_block);
  }
}

TEST(Tiling, EveryPairOfHeadDimensionsFitsTheSmallestChips) {
  for (const Target target : {Target::Sm86, Target::Sm89, Target::Gfx942, Target::Gfx950}) {
    for (const DType type : {DType::BF16, DType::E4M3}) {
      Problem problem = llama(/*decode=*/false);
      problem.changes_scores = true;
      problem.kv_type = type;
      if (target == Target::Sm89) problem.q_type = DType::E4M3;
      if (is_fp8(type)) problem.kv_scale = KvScale::Token;
      for (problem.head_dim = 16; problem.head_dim <= 576; problem.head_dim += 8) {
        for (problem.v_head_dim = 16; problem.v_head_dim <= 576; problem.v_head_dim += 8) {
          const Tiling tiling = tiling_of(problem, target);
          ASSERT_LE(tiling.shared_bytes, tiling.chip.shared_bytes_per_block);
        }
      }
    }
  }
}

TEST(Tiling, DecodeHoldsAllRowsOfAGroupInOneBlock) {
  Problem problem = llama(true);
  for (const TargetInfo& info : targets()) {
    for (problem.q_tokens = 1; problem.q_tokens <= 16; ++problem.q_tokens) {
      EXPECT_GE(tiling_of(problem, info.target).config.query_tile, problem.decode_rows());
    }
    const Problem wide = {Op::Decode, 32, 1, 256, 256, DType::BF16, DType::E4M3};
    EXPECT_GE(tiling_of(wide, info.target).config.query_tile, 32) << info.name;
  }
}

TEST(Tiling, DecodeKeepsAtLeast32KibPerSmInFlight) {
  Problem problem = llama(true);
  for (const TargetInfo& info : targets()) {
    for (const DType type : {DType::BF16, DType::E4M3}) {
      problem.kv_type = type;
      for (const int dim : {64, 96, 128, 256}) {
        problem.head_dim = problem.v_head_dim = dim;
        const Tiling tiling = tiling_of(problem, info.target);
        int blocks = 1;
        while (tiling.lack_of_room(blocks + 1).empty()) ++blocks;
        if (&tiling.schedule == &kMultistage) {
          blocks = tiling.chip.resident_blocks(tiling.threads(), tiling.shared_bytes, 0);
        }
        const int buffer_bytes = tiling.config.key_tile * dim * size_bytes(type);
        // Registers that only pass keys on to shared memory load again while those are read.
        const bool passes_on =
            tiling.shares_keys && tiling.chip.prefetches_to_registers && tiling.config.stages == 1;
        const int buffers = passes_on ? 2 : 2 * tiling.config.stages - 1;
        EXPECT_GE(blocks * buffers * buffer_bytes, 32 * 1024) << info.name << " " << dim;
      }
    }
  }
}

TEST(Tiling, AnIllegalConfigurationIsRefusedWithItsReason) {
  const auto refused = [](jit::TileConfig config, const char* reason) {
    return test::refuses([&] { tiling_of(llama(false), Target::Sm86, config); }, reason);
  };
  EXPECT_TRUE(refused({128, 64, 0, 1}, "warps=0"));
  EXPECT_TRUE(refused({128, 64, 4, 9}, "stages=9"));
  EXPECT_TRUE(refused({100, 64, 4, 1}, "query_tile=100"));
  EXPECT_TRUE(refused({8, 32, 4, 1, WarpSplit::Keys}, "key_tile=32"));
  EXPECT_TRUE(refused({256, 64, 4, 1}, "registers"));
  EXPECT_TRUE(refused({128, 64, 4, 4}, "shared memory"));
  EXPECT_TRUE(test::refuses([] { tiling_of(llama(false), Target::Gfx942, {{64, 32, 4, 2}}); },
                            "stages must be 1"));
}

TEST(Grid, TheWorkspaceNeverShrinksAsALimitGrows) {
  for (const bool decode : {false, true}) {
    for (const int split_k : {kSplitAuto, kSplitInvariant, 1, 7}) {
      Problem problem = llama(decode);
      problem.split_k = split_k;
      for (int Limits::* limit :
           {&Limits::requests, &Limits::tokens, &Limits::max_q_len, &Limits::max_kv_len}) {
        Limits limits{3, 40, 20, 2000};
        std::size_t last = 0;
        for (limits.*limit = 0; limits.*limit < 100000; limits.*limit += 1 + limits.*limit / 3) {
          const std::size_t bytes = grid_of(problem, limits).workspace_bytes;
          ASSERT_GE(bytes, last);
          last = bytes;
        }
      }
    }
  }
}

TEST(Grid, AutomaticSplitsNeedRoomForPartsByTheChipAndNotTheBatch) {
  for (const bool decode : {false, true}) {
    const Limits huge{4096, decode ? 4096 : 1 << 20, decode ? 1 : 1 << 16, 1 << 20};
    const Limits large{1024, huge.tokens / 4, huge.max_q_len, 1 << 16};
    EXPECT_EQ(grid_of(llama(decode), huge).plan_offset_bytes,
              grid_of(llama(decode), large).plan_offset_bytes);
    EXPECT_LT(grid_of(llama(decode), huge).workspace_bytes, 40 << 20);
  }
}

TEST(Grid, InvariantSplitsTakeABoundedShareOfTheWorkspaceForEachRequest) {
  Problem latent{Op::Decode, 128, 1, 576, 512};
  latent.kv_format = KvFormat::Mla;
  Problem drafts = llama(true);
  drafts.heads = 64;
  drafts.q_tokens = 2;
  latent.split_k = drafts.split_k = kSplitInvariant;
  EXPECT_LT(grid_of(latent, {256, 256, 1, 160 << 10}).workspace_bytes, 520 << 20);
  EXPECT_LT(grid_of(drafts, {528, 2 * 528, 2, 160 << 10}).workspace_bytes, 280 << 20);
}

TEST(Grid, OnePromptAmongSingleTokensDoesNotMultiplyTheItems) {
  const int needed = 8 * (8192 * 4 / 128 + 255);
  const Grid grid = grid_of(llama(false), {256, 8192 + 255, 8192, 8192});
  EXPECT_LT(8 * grid.shares[0].most_units, needed * 11 / 10);
  EXPECT_LT(grid.unplanned_blocks, needed * 11 / 10);
}

TEST(Grid, ShortKeysOrAShortWindowNeedNoWorkspace) {
  EXPECT_FALSE(grid_of(llama(true), {8, 8, 1, 64}).needs_workspace);
  Problem windowed = llama(false);
  windowed.most_keys = 128;
  EXPECT_FALSE(grid_of(windowed, {8, 4096, 4096, 1 << 20}).needs_workspace);
}

}  // namespace
}  // namespace attngen::codegen
