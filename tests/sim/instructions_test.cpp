// Instructions and corner cases that Triton's output does not reach, worked out from the PTX
// manual.
#if __has_include(<cuda_fp4.h>)
#include <cuda_fp4.h>
#endif

#include "tests/sim/simulator_test.h"

namespace attngen::sim_test {
namespace {

struct Case {
  const char* body;
  std::uint32_t result;
};

class Instructions : public SimulatorTest {
 protected:
  void check_cases(const std::vector<Case>& cases, const std::string& target = "sm_90a") {
    for (const auto& [body, result] : cases) {
      EXPECT_THAT(run_body(body, {}, target), testing::Each(result)) << body;
    }
  }

  template <class Expected>
  void check_lanes(const std::string& body, Expected expected) {
    EXPECT_EQ(run_body(body, {.shared_bytes = 512}), make<std::uint32_t>(32, expected)) << body;
  }
};

TEST_F(Instructions, IntegerCorners) {
  check_cases({
      {"add.sat.s32 %r0, 0x7FFFFFF0, 100;", 0x7FFFFFFF},
      {"sub.sat.s32 %r0, -0x7FFFFFF0, 100;", 0x80000000},
      {"mad.hi.s32 %r0, -0x40000000, 8, 1;", 0xFFFFFFFF},
      {"mad.wide.s16 %r0, -2, 30000, 5;", static_cast<std::uint32_t>(-59995)},
      {"mul24.lo.s32 %r0, 0x01FFFFFF, 3;", 0xFFFFFFFD},
      {"mad24.hi.u32 %r0, 0x800000, 0x800000, 1;", 0x40000001},
      {"div.s32 %r0, 0x80000000, -1;", 0x80000000},
      {"dp4a.s32.u32 %r0, 0xFF020304, 0xFF010101, 1000;", 754},
      {"dp2a.hi.u32.s32 %r0, 0x00020003, 0xFF050000, 0;", 13},
      {"max.s16x2 %r0, 0xFFFF0005, 0x0001FFFF;", 0x00010005},
      {"min.relu.s32 %r0, -4, 9;", 0},
      {"add.u16x2 %r0, 0x0001FFFF, 0x00020003;", 0x00030002},
      {"sub.cc.u32 %r1, 0, 1; subc.u32 %r0, 10, 3;", 6},
  });
}

#if __has_include(<cuda_fp4.h>)
// CUDA's header has two versions of one function: these instructions, and C++ for the host.
TEST_F(Instructions, WidenFourBitCodesAsCudasHeaderDoes) {
  use_chip("sm_100a");
  const char* body = R"(cvt.u16.u32 %h0, %thread;
      { .reg .b8 low, high; mov.b16 {low, high}, %h0; cvt.rn.f16x2.e2m1x2 %r0, low; })";
  EXPECT_EQ(run_body(body, {.threads = 256}, "sm_100a"),
            make<std::uint32_t>(256, [](std::size_t codes) {
              const __half2_raw pair = __nv_cvt_fp4x2_to_halfraw2(codes, __NV_E2M1);
              return pair.x | std::uint32_t{pair.y} << 16;
            }));
}
#endif

TEST_F(Instructions, MixedPrecision) {
  use_chip("sm_100a");
  check_cases({{"mov.b16 %h0, 0x4200; sub.rn.f32.f16 %r0, %h0, 0f3F800000;", 0x40000000},
               {"mov.b16 %h0, 0x4040; fma.rn.f32.bf16 %r0, %h0, %h0, 0f3F800000;", 0x41200000}},
              "sm_100a");
}

TEST_F(Instructions, BitFields) {
  check_cases({
      {"shl.b32 %r0, 1, 32;", 0},
      {"shr.s32 %r0, -8, 100;", 0xFFFFFFFF},
      {"bfe.s32 %r0, 0x80000000, 28, 8;", 0xFFFFFFF8},
      {"bfe.s32 %r0, -1, 4, 0;", 0},
      {"bfe.u32 %r0, 0xABCD1234, 24, 200;", 0xAB},
      {"bfi.b32 %r0, 0xFFF, 0x12345678, 28, 8;", 0xF2345678},
      {"shf.r.clamp.b32 %r0, 1, 2, 40;", 2},
      {"shf.r.wrap.b32 %r0, 0x100, 0xAB, 40;", 0xAB000001},
      {"lop3.b32 %r0, 0xF0, 0xCC, 0xAA, 0x6A;", 0x6A},
      {"bfind.s32 %r0, -5;", 2},
      {"szext.wrap.s32 %r0, 0x1F0, 8;", 0xFFFFFFF0},
      {"bmsk.clamp.b32 %r0, 4, 8;", 0xFF0},
      {"cnot.b32 %r0, 0;", 1},
      {"prmt.b32 %r0, 0x807F0201, 0x88776655, 0xA7B4;", 0x0088FF55},
      {"prmt.b32.f4e %r0, 0x03020100, 0x07060504, 3;", 0x06050403},
      {"prmt.b32.b4e %r0, 0x03020100, 0x07060504, 1;", 0x06070001},
      {"mov.b64 %d0, 0x1111222233334444; mov.b64 {_, %h1, _, %h3}, %d0; mov.b32 %r0, {%h3, %h1};",
       0x33331111},
  });
}

TEST_F(Instructions, Comparisons) {
  check_cases({
      {"setp.lo.u32 %p0|%p1, -1, 1; selp.b32 %r0, 7, 9, %p1;", 7},
      {"setp.eq.s32 %p1, 1, 1; setp.lt.xor.s32 %p0, 1, 2, !%p1; selp.b32 %r0, 7, 9, %p0;", 7},
      {"setp.ne.f32 %p0, 0f7FC00000, 1.0; selp.b32 %r0, 7, 9, %p0;", 9},
      {"set.gt.f32.s32 %r0, 2, -1;", 0x3F800000},
      {"mov.b32 %r1, 0x3C004000; mov.b32 %r2, 0x40003C00; set.lt.u32.f16x2 %r0, %r1, %r2;",
       0xFFFF0000},
      {"slct.b32.s32 %r0, 7, 9, -1;", 9},
      {"testp.subnormal.f32 %p0, 0f00000001; selp.b32 %r0, 7, 9, %p0;", 7},
  });
}

TEST_F(Instructions, FloatingPointModifiers) {
  check_cases({
      {"add.rp.f32 %r0, 1.0, 1e-30;", 0x3F800001},
      {"add.rz.f32 %r0, 1.0, -1e-30;", 0x3F7FFFFF},
      {"sub.rm.f32 %r0, 1.0, 1.0;", 0x80000000},
      {"mul.rz.f32 %r0, 0f7F000000, 4.0;", 0x7F7FFFFF},
      {"div.rp.f64 %d0, 1.0, 3.0; mov.b64 {%r0, _}, %d0;", 0x55555556},
      {"mul.f32 %r0, 0f00800000, 0.5;", 0x00400000},
      {"mul.ftz.f32 %r0, 0f80800000, 0.5;", 0x80000000},
      {"mul.f32 %r0, 0f7F800000, 0.0;", 0x7FFFFFFF},
      {"add.sat.f32 %r0, 0.75, 0.75;", 0x3F800000},
      {"max.f32 %r0, 0f00000000, 0f80000000;", 0},
      {"min.f32 %r0, 0f00000000, 0f80000000;", 0x80000000},
      {"max.xorsign.abs.f32 %r0, 2.0, -1.0;", 0xC0000000},
      {"copysign.f32 %r0, -1.0, 2.0;", 0xC0000000},
      {"ex2.approx.ftz.f32 %r0, 0fFF800000;", 0},
      {"ex2.approx.ftz.f32 %r0, -130.0;", 0},
      {"ex2.approx.f32 %r0, -130.0;", 0x00080000},
      {"lg2.approx.f32 %r0, 0.0;", 0xFF800000},
      {"tanh.approx.f32 %r0, 0fFF800000;", 0xBF800000},
      {"cos.approx.f32 %r0, 0.0;", 0x3F800000},
      {"div.approx.f32 %r0, 0f7F000000, 0f7F000000;", 0},
      // A subnormal half times 256, and -1 times 2.
      {"mov.b32 %r1, 0x0080BC00; mov.b32 %r2, 0x5C004000; mul.f16x2 %r0, %r1, %r2;", 0x1800C000},
      {"mov.b32 %r1, 0x3C00C000; ex2.approx.f16x2 %r0, %r1;", 0x40003400},
      // 1.5 * (1 + 2^-7) is a tie, which a tiny addend must break in either direction.
      {"mov.b32 %r1, 0x3FC03FC0; mov.b32 %r2, 0x3F813F81; mov.b32 %r3, 0x00808080;"
       "fma.rn.bf16x2 %r0, %r1, %r2, %r3;",
       0x3FC23FC1},
  });
  use_chip("sm_100a");
  check_cases(
      {{"max.f32 %r0, 1.0, 0f7FC00000, 2.0;", 0x40000000},
       {"cvt.rn.f32.u32 %r1, %thread; sub.f32 %r1, 1.0, %r1; redux.sync.max.abs.f32 %r0, %r1, -1;",
        0x41F00000}},
      "sm_100a");
}

TEST_F(Instructions, Conversions) {
  check_cases({
      {"cvt.rn.f16x2.f32 %r0, 1.0, -2.0;", 0x3C00C000},
      {"cvt.rn.relu.bf16x2.f32 %r0, 1.0, -2.0;", 0x3F800000},
      {"cvt.rn.satfinite.f16x2.f32 %r0, 1e9, -1e9;", 0x7BFFFBFF},
      {"cvt.rn.satfinite.e4m3x2.f32 %h0, 1e9, -1.0625; cvt.u32.u16 %r0, %h0;", 0x7EB8},
      {"cvt.rn.satfinite.e5m2x2.f32 %h0, 0fFF800000, 1.375; cvt.u32.u16 %r0, %h0;", 0xFB3E},
      {"cvt.rna.tf32.f32 %r0, 0f3F801000;", 0x3F802000},
      {"cvt.rzi.s32.f32 %r0, 1e20;", 0x7FFFFFFF},
      {"cvt.rzi.u32.f32 %r0, -5.0;", 0},
      {"cvt.rzi.s32.f32 %r0, 0f7FC00000;", 0},
      {"cvt.rzi.s32.f64 %r0, 0d7FF8000000000000;", 0x80000000},
      {"cvt.sat.s8.s32 %r0, -300;", 0xFFFFFF80},
      {"cvt.sat.u32.s64 %r0, 0x100000000;", 0xFFFFFFFF},
  });
}

TEST_F(Instructions, ShufflesWithinSegments) {
  check_lanes("shfl.sync.down.b32 %r0, %thread, 3, 0x181F, -1;",
              [](auto lane) { return lane % 8 < 5 ? lane + 3 : lane; });
  check_lanes("shfl.sync.up.b32 %r1|%p0, %thread, 3, 0x1800, -1; selp.b32 %r0, %r1, 99, %p0;",
              [](auto lane) { return lane % 8 >= 3 ? lane - 3 : 99; });
  check_lanes("shfl.sync.idx.b32 %r0, %thread, 6, 0x1C1F, -1;",
              [](auto lane) { return lane / 4 * 4 + 2; });
}

TEST_F(Instructions, VotesAndReducesAmongMembers) {
  const std::string halves =
      "setp.lt.u32 %p0, %thread, 16; selp.b32 %r1, 0xFFFF, 0xFFFF0000, %p0; setp.lt.u32 %p1, "
      "%thread, 20;";
  const auto by_half = [](std::uint32_t low, std::uint32_t high) {
    return [=](std::size_t lane) { return lane < 16 ? low : high; };
  };
  check_lanes(halves + "vote.sync.ballot.b32 %r0, !%p1, %r1;", by_half(0, 0xFFF00000));
  check_lanes(halves + "vote.sync.all.pred %p2, %p1, %r1; selp.b32 %r0, 1, 0, %p2;", by_half(1, 0));
  check_lanes(halves + "vote.sync.any.pred %p2, !%p1, %r1; selp.b32 %r0, 1, 0, %p2;",
              by_half(0, 1));
  check_lanes(halves + "vote.sync.uni.pred %p2, !%p1, %r1; selp.b32 %r0, 1, 0, %p2;",
              by_half(1, 0));
  check_lanes(halves + "sub.s32 %r2, %thread, 3; redux.sync.min.s32 %r0, %r2, %r1;",
              by_half(-3, 13));
  check_lanes(halves + "match.any.sync.b32 %r0, %r1, -1;", by_half(0xFFFF, 0xFFFF0000));
  check_lanes("elect.sync _|%p0, -1; selp.b32 %r0, 1, 0, %p0;",
              [](auto lane) { return lane == 0; });
}

TEST_F(Instructions, TransposesMatrices) {
  // Element (row, column) holds 8 * row + column.
  const std::string matrix = "mad.lo.u32 %r1, %thread, 0x20002, 0x10000;";
  const auto transposed = [](std::size_t lane) {
    return (16 * (lane % 4) + lane / 4) * 0x10001 + 0x80000;
  };
  check_lanes(matrix + "movmatrix.sync.aligned.m8n8.trans.b16 %r0, %r1;", transposed);
  // With x1, the addresses of lanes 8 to 31 are not used.
  check_lanes(matrix + R"(
      mad.lo.u32 %r2, %thread, 48, %shared;
      stmatrix.sync.aligned.m8n8.x1.trans.shared.b16 [%r2], {%r1};
      bar.warp.sync -1;
      ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%r0}, [%r2];)",
              transposed);
}

TEST_F(Instructions, ReachesEverySpaceThroughGenericAddresses) {
  check_lanes(R"(
      .local .align 4 .b8 stack[8];
      .shared .align 4 .b32 words[32];
      mov.u64 %d0, stack; cvta.local.u64 %d0, %d0;
      mov.u64 %d1, words; mad.wide.u32 %d1, %thread, 4, %d1; cvta.shared.u64 %d2, %d1;
      setp.lt.u32 %p0, %thread, 9; selp.b64 %d3, %d0, %d2, %p0;
      st.u32 [%d3], %thread;
      @%p0 ld.local.u32 %r0, [stack];
      @!%p0 ld.shared.u32 %r0, [%d1];)",
              [](auto lane) { return lane; });
}

TEST_F(Instructions, CopiesAPrefixAndFillsWithZeros) {
  // Lane l copies l % 5 bytes of ones. With none to copy, its address may be anything.
  check_lanes(R"(
      mad.wide.u32 %d0, %thread, 4, %buffer; st.global.u32 [%d0], -1;
      rem.u32 %r1, %thread, 5; setp.eq.u32 %p0, %r1, 0; selp.b64 %d0, 3, %d0, %p0;
      mad.lo.u32 %r2, %thread, 4, %shared;
      cp.async.ca.shared.global [%r2], [%d0], 4, %r1;
      cp.async.wait_all;
      ld.shared.u32 %r0, [%r2];)",
              [](auto lane) { return (std::uint64_t{1} << 8 * (lane % 5)) - 1; });
}

TEST_F(Instructions, MatrixProductsKeepSubnormals) {
  // Sixteen products of 2^-24 and 2^10.
  check_cases({{R"(
      mov.b32 %r1, 0x00010001; mov.b32 %r2, 0x64006400;
      mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32
          {%r0, %r3, %r4, %r5}, {%r1, %r1, %r1, %r1}, {%r2, %r2}, {%r0, %r0, %r0, %r0};)",
                0x3A800000}});
}

}  // namespace
}  // namespace attngen::sim_test
