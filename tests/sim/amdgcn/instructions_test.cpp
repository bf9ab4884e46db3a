// Instructions that neither Triton's kernels nor plain C++ reach, on cases worked out from the
// manual.
#include <bit>

#include "tests/sim/amdgcn/assembly_test.h"

namespace attngen::sim_test {
namespace {

using testing::Each;

class AmdInstructions : public AssemblyTest {
 protected:
  void expect_all(const std::string& body, std::uint32_t expected) {
    EXPECT_THAT(run(body), Each(expected)) << body;
  }
  template <class Make>
  void expect_lanes(const std::string& body, Make make_one) {
    EXPECT_EQ(run(body), lanes(make_one)) << body;
  }
};

std::uint32_t bits(float value) { return std::bit_cast<std::uint32_t>(value); }

TEST_F(AmdInstructions, MovesDataInParallel) {
  const std::string move = "v_mov_b32 v1, 99; v_mov_b32_dpp v1, v0 ";
  expect_lanes(move + "quad_perm:[3,3,0,1]", [](int l) { return l / 4 * 4 + "\3\3\0\1"[l % 4]; });
  expect_lanes(move + "row_shl:3", [](int l) { return l % 16 < 13 ? l + 3 : 99; });
  expect_lanes(move + "row_shr:2 bound_ctrl:1", [](int l) { return l % 16 >= 2 ? l - 2 : 0; });
  expect_lanes(move + "row_ror:1", [](int l) { return l % 16 == 0 ? l + 15 : l - 1; });
  expect_lanes(move + "wave_rol:1", [](int l) { return (l + 1) % 64; });
  expect_lanes(move + "wave_shr:1", [](int l) { return l == 0 ? 99 : l - 1; });
  expect_lanes(move + "row_half_mirror", [](int l) { return l / 8 * 8 + 7 - l % 8; });
  expect_lanes(move + "row_bcast:31 row_mask:0xc", [](int l) { return l >= 32 ? 31 : 99; });
  expect_lanes(move + "row_newbcast:5 bank_mask:0x2",
               [](int l) { return l % 16 / 4 == 1 ? l / 16 * 16 + 5 : 99; });
  // An inactive source counts as missing.
  expect_lanes("v_mov_b32 v1, 99; s_mov_b64 exec, 6; v_mov_b32_dpp v1, v0 row_shr:1",
               [](int l) { return l == 2 ? 1 : 99; });
}

TEST_F(AmdInstructions, MovesBetweenLanes) {
  const std::string pair = "v_mov_b32 v1, v0; v_add_u32 v3, 100, v0; ";
  expect_lanes(pair + "v_permlane32_swap_b32 v1, v3", [](int l) { return l < 32 ? l : l + 68; });
  expect_lanes(pair + "v_permlane16_swap_b32 v3, v1",
               [](int l) { return l % 32 < 16 ? l + 116 : l; });
  expect_lanes(pair + "v_swap_b32 v1, v3", [](int l) { return l + 100; });
  expect_lanes("ds_swizzle_b32 v1, v0 offset:swizzle(BROADCAST,8,3)",
               [](int l) { return l / 8 * 8 + 3; });
  expect_lanes("ds_swizzle_b32 v1, v0 offset:swizzle(QUAD_PERM,1,0,3,2)",
               [](int l) { return l ^ 1; });
  expect_lanes("ds_permute_b32 v1, v2, v0 offset:8", [](int l) { return (l + 62) % 64; });
  expect_lanes("s_mov_b64 exec, 7; ds_bpermute_b32 v1, v2, v0 offset:4",
               [](int l) { return l < 2 ? l + 1 : 0; });
  expect_lanes("s_mov_b64 exec, 48; v_readfirstlane_b32 s8, v2; v_writelane_b32 v1, s8, 9",
               [](int l) { return l == 9 ? 16 : 0; });
  expect_lanes("v_mbcnt_lo_u32_b32 v1, -1, 0; v_mbcnt_hi_u32_b32 v1, 5, v1",
               [](int l) { return std::min(l, 32) + (l > 32) + (l > 34); });
  expect_lanes("v_cmpx_gt_u32 vcc, 10, v0; v_mov_b32 v1, 1", [](int l) { return l < 10; });
}

TEST_F(AmdInstructions, SelectsPartsOfRegisters) {
  const std::string values = "v_mov_b32 v1, 0x11223344; v_mov_b32 v3, 0x01F20304; ";
  expect_all(
      values + "v_mov_b32_sdwa v1, v3 dst_sel:BYTE_1 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_2",
      0x1122F244);
  expect_all(values + "v_mov_b32_sdwa v1, v3 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT src0_sel:BYTE_2",
             0xFFFFF200);
  expect_all(
      values + "v_mov_b32_sdwa v1, sext(v3) dst_sel:WORD_0 dst_unused:UNUSED_PAD src0_sel:BYTE_2",
      0x0000FFF2);
  expect_all(values + "v_mad_u16 v1, v3, 1, v3 op_sel:[1,0,0,1]", 0x04F63344);
  expect_all(values + "v_add_u16 v1, v3, v3", 0x0608);
  expect_all(values + "s_mov_b32 s8, 0x0D0C0A04; v_perm_b32 v1, v1, v3, s8", 0xFF000044);
  expect_all(
      "v_mov_b32 v3, 0x4000BC00; v_mov_b32 v1, 7; "
      "v_fma_mixhi_f16 v1, v3, |v3|, 1.0 op_sel:[1,0,0] op_sel_hi:[1,1,0]",
      0x42000007);
  expect_all("v_mov_b32 v3, 0x4000BF80; v_dot2_f32_bf16 v1, v3, v3, 0.5", bits(5.5F));
}

TEST_F(AmdInstructions, FollowsTheFloatingPointMode) {
  const std::string tiny = "v_mov_b32 v3, 1; v_add_f32 v1, v3, v3";
  const std::string doubled = "v_add_f32_e64 v1, 1.0, 0.5 mul:2";
  expect_all(tiny, 2);
  expect_all(doubled, bits(1.5F));
  expect_all("v_mov_b32 v3, -1; v_add_f32_e64 v1, v3, v3 clamp", 0);
  expect_all("v_exp_f32 v1, 0xC3020000", 0);  // Of -130, which would be subnormal.
  expect_all("v_mov_b32 v3, -1; v_med3_f32 v1, v3, 2.0, 1.0", bits(1));
  directives_ = ".amdhsa_float_denorm_mode_32 0\n.amdhsa_ieee_mode 0";
  expect_all(tiny, 0);
  expect_all(doubled, bits(3));
  expect_all("s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3; " + tiny, 2);
}

TEST_F(AmdInstructions, ReadsFp8InTheChipsEncoding) {
  const std::string widen = "v_mov_b32 v3, 0x3800; v_cvt_f32_fp8_sdwa v1, v3 src0_sel:BYTE_1";
  const std::string narrow =
      "v_mov_b32 v3, 0x43C00000; v_cvt_pk_fp8_f32 v1, v3, -1.0 op_sel:[0,0,1]";
  expect_all(widen, bits(1));
  expect_all(narrow, 0xB87C0000);
  chip_ = "gfx942";
  expect_all(widen, bits(0.5F));
  expect_all(narrow, 0xC0800000);  // 384 overflows, into NaN.
}

TEST_F(AmdInstructions, ScalesFp8ByTheExponentAlone) {
  const std::string values = "v_mov_b32 v3, 0x40380000; v_mov_b32 v4, 0x40E00000; ";  // 2, 1 and 7.
  expect_all(values + "v_cvt_scalef32_pk_f16_fp8 v1, v3, v4 op_sel:[1,0,0]", 0x48004400);
  expect_all(values + "v_cvt_scalef32_f32_fp8 v1, v3, v4 op_sel:[1,1,0]", bits(8));
  expect_all(values + "v_cvt_scalef32_pk_fp8_f32 v1, 4.0, -2.0, v4", 0xB038);
}

TEST_F(AmdInstructions, NamesTheFormatOfAFirst) {
  // As e4m3 and e5m2, 0x38 is 1 and 0.5, and 0x48 is 4 and 8. Four lanes make up each sum.
  const std::string product =
      "v_mov_b64 v[4:5], 0x38; v_mov_b64 v[6:7], 0x48; "
      "v_mfma_f32_16x16x32_fp8_bf8 a[0:3], v[4:5], v[6:7], 0; v_accvgpr_read_b32 v1, a3";
  expect_all(product, bits(4 * 8));
  chip_ = "gfx942";
  expect_all(product, bits(4 * 2));
}

TEST_F(AmdInstructions, MultipliesSixteenSmallMatrices) {
  // Each row of A is (lane, 0, 0, 0) and each column of B is (lane, 1, 0, 0). This reads row 2.
  expect_lanes(
      "v_cvt_f16_u16 v4, v0; v_mov_b32 v5, 0; v_or_b32 v6, 0x3C000000, v4; v_mov_b32 v7, 0; "
      "v_mfma_f32_4x4x4_16b_f16 a[0:3], v[4:5], v[6:7], 1.0; v_accvgpr_read_b32 v1, a2",
      [](int l) { return bits((l - l % 4 + 2) * l + 1); });
}

TEST_F(AmdInstructions, JudgesABuffersRangeByTheWord) {
  const auto word = [](int l) { return l + 3 < 64 ? l + 3 : 0; };
  expect_lanes(
      "buffer_load_dwordx4 v[4:7], v2, s[4:7], 0 offen; s_waitcnt vmcnt(0); v_mov_b32 v1, v7",
      word);
  expect_lanes(
      "s_mov_b32 m0, 20; buffer_load_dword v2, s[4:7], 0 offen offset:12 lds; "
      "s_waitcnt vmcnt(0); ds_read_b32 v1, v2 offset:32",
      word);
  expect_lanes(
      "buffer_store_dword v1, v2, s[4:7], 0 offen offset:128; "
      "global_load_dword v1, v2, s[2:3] offset:192",
      [](int l) { return l < 16 ? 0 : l + 48; });
  expect_lanes("v_mov_b32 v1, 5; buffer_atomic_add v1, v2, s[4:7], 0 offen offset:12 sc0", word);
}

TEST_F(AmdInstructions, LoadsAndStoresPartsOfWords) {
  const std::string stored =
      "v_mov_b32 v3, 0x8182F3F4; ds_write_b16_d16_hi v2, v3; v_mov_b32 v1, -1; ";
  expect_all(stored + "ds_read_i8 v1, v2 offset:1", 0xFFFFFF81);
  expect_all(stored + "ds_read_u16_d16_hi v1, v2", 0x81820000);
  expect_all(stored + "ds_read_i8_d16 v1, v2", 0x0000FF82);
  expect_lanes("global_load_dword v1, v2, s[2:3] offset:3", [](int l) { return (l + 1) << 8; });
  expect_lanes(
      "v_lshlrev_b32 v3, 4, v0; ds_write_b96 v3, v[0:2]; ds_read_b96 v[4:6], v3; "
      "s_waitcnt lgkmcnt(0); v_mov_b32 v1, v6",
      [](int l) { return 4 * l; });
}

TEST_F(AmdInstructions, UpdatesLdsAtomically) {
  expect_lanes("v_mov_b32 v3, 1; ds_write_b32 v1, v1; ds_add_rtn_u32 v1, v1, v3",
               [](int l) { return l; });
  expect_lanes("v_mov_b32 v3, 7; ds_write_b32 v2, v0; ds_cmpst_b32 v2, v3, v2; ds_read_b32 v1, v2",
               [](int l) { return l == 7 ? 28 : l; });
}

TEST_F(AmdInstructions, StartsOnlyTheLanesThatTheBlockHas) {
  EXPECT_EQ(run("s_bcnt1_i32_b64 s8, exec; v_mov_b32 v1, s8", 70),
            lanes([](int thread) { return thread < 64 ? 64 : 6; }, 70));
}

}  // namespace
}  // namespace attngen::sim_test
