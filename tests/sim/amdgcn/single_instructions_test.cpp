// One case, worked out from the manual, for each arithmetic instruction that no other test reaches.
#include <array>
#include <span>

#include "tests/sim/amdgcn/assembly_test.h"

namespace attngen::sim_test {
namespace {

// The operands are in v4 to v6, or in s12 to s14. The result is v8 or s8, which starts as kOld. SCC
// starts as 1.
struct Case {
  const char* instruction;
  std::array<std::uint32_t, 3> operands;
  std::uint32_t expected;
};

constexpr std::uint32_t kOld = 0x12345678;
// Floats, then halves.
constexpr std::uint32_t kOne = 0x3F800000;
constexpr std::uint32_t kTwo = 0x40000000;
constexpr std::uint32_t kMinusOneAndAHalf = 0xBFC00000;
constexpr std::uint32_t kTwoOverOne = 0x40003C00;
constexpr std::uint32_t kFourOverThree = 0x44004200;

class AmdSingleInstructions : public AssemblyTest {
 protected:
  // Each case leaves its result in a lane of its own.
  void check(std::span<const Case> cases, bool scalar) {
    std::string body;
    for (std::size_t lane = 0; lane < cases.size(); ++lane) {
      for (int index = 0; index < 3; ++index) {
        const std::string value = ", " + std::to_string(cases[lane].operands[index]) + "; ";
        body += "v_mov_b32 v" + std::to_string(4 + index) + value;
        body += "s_mov_b32 s" + std::to_string(12 + index) + value;
      }
      body += "s_mov_b32 s8, " + std::to_string(kOld) + "; v_mov_b32 v8, s8; s_cmp_eq_u32 0, 0; ";
      body += cases[lane].instruction;
      body += scalar ? "; " : "; v_readfirstlane_b32 s8, v8; ";
      body += "v_writelane_b32 v1, s8, " + std::to_string(lane) + "; ";
    }
    const std::vector<std::uint32_t> results = run(body);
    for (std::size_t lane = 0; lane < cases.size(); ++lane) {
      EXPECT_EQ(results.at(lane), cases[lane].expected) << cases[lane].instruction;
    }
  }
};

TEST_F(AmdSingleInstructions, Scalar) {
  constexpr Case kCases[] = {
      {"s_absdiff_i32 s8, s12, s13", {2, 5}, 3},
      {"s_max_u32 s8, s12, s13", {~0U, 5}, ~0U},
      {"s_lshl1_add_u32 s8, s12, s13", {3, 1}, 7},
      {"s_lshl2_add_u32 s8, s12, s13", {3, 1}, 13},
      {"s_lshl4_add_u32 s8, s12, s13; s_addc_u32 s8, s8, 0", {0x10000003, 1}, 50},
      {"s_not_b32 s8, s12", {12}, ~12U},
      {"s_andn2_b32 s8, s12, s13", {12, 10}, 4},
      {"s_orn2_b32 s8, s12, s13", {12, 10}, ~2U},
      {"s_nand_b32 s8, s12, s13", {12, 10}, ~8U},
      {"s_nor_b32 s8, s12, s13", {12, 10}, ~14U},
      {"s_xnor_b32 s8, s12, s13", {12, 10}, ~6U},
      {"s_nand_b64 s[8:9], s[12:13], 10", {12}, ~8U},
      {"s_nor_b64 s[8:9], s[12:13], 10", {12}, ~14U},
      {"s_xnor_b64 s[8:9], s[12:13], 10", {12}, ~6U},
      {"s_xor_saveexec_b64 s[10:11], 5; s_mov_b32 s8, exec_lo; s_mov_b64 exec, s[10:11]", {}, ~5U},
      {"s_orn2_saveexec_b64 s[10:11], 5; s_mov_b32 s8, exec_lo; s_mov_b64 exec, s[10:11]", {}, 5},
      {"s_bcnt0_i32_b32 s8, s12", {7}, 29},
      {"s_bcnt0_i32_b64 s8, s[12:13]", {7, 1}, 60},
      {"s_flbit_i32_i64 s8, s[12:13]", {0x7FFFFFFF, ~0U}, 32},
      {"s_bfe_u64 s[8:9], s[12:13], s14", {0x50000000, 0xFA, 0x8001C}, 0xA5},
      {"s_bfe_i64 s[8:9], s[12:13], s14", {0x50000000, 0x0A, 0x8001C}, 0xFFFFFFA5},
      {"s_bfm_b32 s8, s12, s13", {3, 4}, 0x70},
      {"s_bfm_b64 s[10:11], s12, s13; s_mov_b32 s8, s11", {8, 28}, 0xF},
      {"s_bitcmp0_b32 s12, 2; s_cselect_b32 s8, 1, 0", {4}, 0},
      {"s_bitcmp1_b32 s12, 1; s_cselect_b32 s8, 1, 0", {4}, 0},
      {"s_bitcmp0_b64 s[12:13], 33; s_cselect_b32 s8, 1, 0", {0, 2}, 0},
      {"s_bitcmp1_b64 s[12:13], 33; s_cselect_b32 s8, 1, 0", {2, 0}, 0},
      {"s_bitset0_b32 s8, 3", {}, 0x12345670},
      {"s_bitset1_b32 s8, 1", {}, 0x1234567A},
      {"s_bitset0_b64 s[12:13], 33; s_mov_b32 s8, s13", {0, 7}, 5},
      {"s_bitset1_b64 s[12:13], 33; s_mov_b32 s8, s13", {0, 4}, 6},
      {"s_cmov_b32 s8, s12", {9}, 9},
      {"s_cmp_eq_u32 0, 1; s_cmov_b64 s[8:9], s[12:13]", {9}, kOld},
      {"s_cmovk_i32 s8, 0x8000", {}, 0xFFFF8000},
      {"s_pack_lh_b32_b16 s8, s12, s13", {0x11112222, 0x33334444}, 0x33332222},
      {"s_pack_hh_b32_b16 s8, s12, s13", {0x11112222, 0x33334444}, 0x33331111},
      {"s_setreg_b32 hwreg(HW_REG_MODE, 4, 2), s12; s_getreg_b32 s8, hwreg(HW_REG_MODE, 4, 4)",
       {1},
       13},
  };
  check(kCases, true);
}

TEST_F(AmdSingleInstructions, Integer) {
  constexpr Case kCases[] = {
      {"v_accvgpr_write_b32 a0, v4; v_accvgpr_mov_b32 a1, a0; v_accvgpr_read_b32 v8, a1", {9}, 9},
      {"v_alignbyte_b32 v8, v4, v5, v6", {0x11223344, 0x55667788, 1}, 0x44556677},
      {"v_bfm_b32 v8, v4, v5", {3, 4}, 0x70},
      {"v_sad_u32 v8, v4, v5, v6", {2, 9, 100}, 107},
      {"v_subrev_co_u32 v8, vcc, v4, v5; v_addc_co_u32 v8, vcc, 0, v8, vcc", {5, 2}, ~1U},
      {"v_subrev_u16 v8, v4, v5", {5, 2}, 0xFFFD},
      {"v_mul_hi_u32_u24 v8, v4, v5", {0xFF800000, 0x600}, 3},
      {"v_mad_i32_i24 v8, v4, v5, v6", {0xFFFFFF, 3, 10}, 7},
      {"v_mad_i32_i16 v8, v4, v5, v6", {0xFFFF, 3, 10}, 7},
      {"v_mad_u32_u16 v8, v4, v5, v6 op_sel:[1,0,0,0]", {0xFFFF0000, 2, 2}, 0x20000},
      {"v_mad_i16 v8, v4, v5, v6", {0xFFFF, 3, 10}, 0x12340007},
      {"v_mad_legacy_i16 v8, v4, v5, v6", {0xFFFF, 3, 10}, 7},
      {"v_dot2_u32_u16 v8, v4, v5, v6", {0x2FFFF, 0x30001, 1}, 0x10006},
      {"v_dot2_i32_i16 v8, v4, v5, v6", {0x2FFFF, 0x30001, 1}, 6},
      {"v_dot2c_i32_i16 v8, v4, v5", {0x2FFFF, 0x30001}, kOld + 5},
      {"v_dot4_u32_u8 v8, v4, v5, v6", {0x010203FF, 0x01010101, 1}, 262},
      {"v_dot4_i32_i8 v8, v4, v5, v6", {0x010203FF, 0x01010101, 1}, 6},
      {"v_dot4c_i32_i8 v8, v4, v5", {0x010203FF, 0x01010101}, kOld + 5},
      {"v_pk_add_i16 v8, v4, v5 clamp", {0x7FFF0001, 0x00010002}, 0x7FFF0003},
      {"v_pk_sub_u16 v8, v4, v5", {0x00050001, 0x00010002}, 0x0004FFFF},
      {"v_pk_mul_lo_u16 v8, v4, v5", {0x00058001, 0x00030002}, 0x000F0002},
      {"v_pk_mad_u16 v8, v4, v5, 1 op_sel_hi:[1,1,0]", {0x00050002, 0x00030002}, 0x00100005},
      {"v_pk_mad_i16 v8, v4, v5, 1", {0x00050002, 0x00030002}, 0x000F0005},
      {"v_pk_max_i16 v8, v4, v5", {0xFFFF0003, 0x00010002}, 0x00010003},
      {"v_pk_max_u16 v8, v4, v5", {0xFFFF0003, 0x00010002}, 0xFFFF0003},
      {"v_pk_lshlrev_b16 v8, v4, v5", {0x00010004, 0x8001F001}, 0x00020010},
      {"v_pk_lshrrev_b16 v8, v4, v5", {0x00010004, 0x8001F001}, 0x40000F00},
      {"v_cvt_pk_u16_u32 v8, v4, v5", {7, 0x10000}, 0xFFFF0007},
      {"v_cvt_pk_i16_i32 v8, v4, v5", {~0U, 0x10000}, 0x7FFFFFFF},
      {"v_ashr_pk_i8_i32 v8, v4, v5, v6", {~15U, 0x1000, 4}, 0x12347FFF},
      {"v_ashr_pk_u8_i32 v8, v4, v5, v6", {~15U, 0x1000, 4}, 0x1234FF00},
  };
  check(kCases, false);
}

TEST_F(AmdSingleInstructions, FloatingPoint) {
  constexpr Case kCases[] = {
      {"v_subrev_f32 v8, v4, v5", {kOne, kTwo}, kOne},
      {"v_min3_f32 v8, v4, v5, v6", {~0U, kTwo, kOne}, kOne},
      {"v_maximum3_f32 v8, v4, v5, v6", {kOne, kTwo, 0}, kTwo},
      {"v_fract_f32 v8, v4", {0xBFA00000}, 0x3F400000},
      {"v_sin_f32 v8, v4", {0x3E800000}, kOne},
      {"v_cos_f32 v8, 0.5", {}, 0xBF800000},
      {"v_fract_f64 v[8:9], v[4:5]; v_mov_b32 v8, v9", {0, 0x3FF80000}, 0x3FE00000},
      {"v_frexp_mant_f64 v[8:9], 4.0; v_mov_b32 v8, v9", {}, 0x3FE00000},
      {"v_rsq_f64 v[8:9], 4.0; v_mov_b32 v8, v9", {}, 0x3FE00000},
      {"v_sqrt_f64 v[8:9], 4.0; v_mov_b32 v8, v9", {}, 0x40000000},
      {"v_subrev_f16 v8, v4, v5", {kTwoOverOne, kFourOverThree}, 0x4000},
      {"v_fma_f16 v8, v4, v5, v4 op_sel:[1,0,0,1]", {kTwoOverOne, kFourOverThree}, 0x47005678},
      {"v_fma_legacy_f16 v8, v4, v5, v4", {kTwoOverOne, kFourOverThree}, 0x4400},
      {"v_fma_mixlo_f16 v8, v4, v4, v5", {kTwo, kOne}, 0x12344500},
      {"v_min3_f16 v8, v4, v5, 0.5", {kTwoOverOne, kFourOverThree}, 0x12343800},
      {"v_max3_f16 v8, v4, v5, 0.5", {kTwoOverOne, kFourOverThree}, 0x12344200},
      {"v_med3_f16 v8, v4, v5, 0.5", {kTwoOverOne, kFourOverThree}, 0x12343C00},
      {"v_pk_min_f16 v8, v4, v5 neg_hi:[0,1]", {kTwoOverOne, kFourOverThree}, 0xC4003C00},
      {"v_pk_maximum3_f16 v8, v4, v5, v4", {kTwoOverOne, kFourOverThree}, kFourOverThree},
      {"v_exp_f16 v8, 2.0", {}, 0x4400},
      {"v_log_f16 v8, 0.5", {}, 0xBC00},
      {"v_rcp_f16 v8, 4.0", {}, 0x3400},
      {"v_rsq_f16 v8, 4.0", {}, 0x3800},
      {"v_sqrt_f16 v8, 4.0", {}, 0x4000},
      {"v_ldexp_f16 v8, 4.0, v4", {0xFFFF}, 0x4000},
      {"v_frexp_mant_f16 v8, v4", {kFourOverThree}, 0x3A00},
      {"v_frexp_exp_i16_f16 v8, v4", {0x3400}, 0xFFFF},
      {"v_dot2_f32_f16 v8, v4, v5, 1.0", {kTwoOverOne, kFourOverThree}, 0x41400000},
      {"v_mov_b32 v8, 1.0; v_dot2c_f32_f16 v8, v4, v5", {kTwoOverOne, kFourOverThree}, 0x41400000},
      {"v_mov_b32 v8, 1.0; v_dot2c_f32_bf16 v8, v4, v4", {0x40003F80}, 0x40C00000},
  };
  check(kCases, false);
}

TEST_F(AmdSingleInstructions, Conversions) {
  constexpr Case kCases[] = {
      {"v_cvt_f32_ubyte1 v8, v4", {0x04020100}, kOne},
      {"v_cvt_f32_ubyte2 v8, v4", {0x04020100}, kTwo},
      {"v_cvt_f32_ubyte3 v8, v4", {0x04020100}, 0x40800000},
      {"v_cvt_flr_i32_f32 v8, v4", {kMinusOneAndAHalf}, ~1U},
      {"v_cvt_rpi_i32_f32 v8, v4", {kMinusOneAndAHalf}, ~0U},
      {"v_cvt_i16_f16 v8, v4", {0x7BFF}, 0x7FFF},
      {"v_cvt_u16_f16 v8, -2.0", {}, 0},
      {"v_cvt_f32_bf16_sdwa v8, -v4 src0_sel:WORD_1", {kMinusOneAndAHalf}, 0x3FC00000},
      {"v_cvt_pk_f16_f32 v8, v4, v5", {kOne, kTwo}, kTwoOverOne},
      {"v_cvt_scalef32_f16_fp8 v8, v4, 2.0 op_sel:[1,0,1]", {0x3800}, 0x40005678},
      {"v_cvt_scalef32_pk_fp8_f16 v8, v4, 2.0 op_sel:[0,0,1]", {kTwoOverOne}, 0x38305678},
  };
  check(kCases, false);
}

}  // namespace
}  // namespace attngen::sim_test
