// What the executor refuses on the 32-lane chips, and what Triton's kernels leave open.
#include <algorithm>

#include "tests/sim/amdgcn/assembly_test.h"

namespace attngen::sim_test {
namespace {

using testing::HasSubstr;

class Wave32 : public AssemblyTest {
 protected:
  // As amd_kernel_around, with all the registers that the chip has, and a block of 32 by default.
  std::string kernel_around(const std::string& body) const override {
    std::string lines = entry_ +
                        "s_load_b64 s[2:3], s[0:1], 0; v_mov_b32 v1, 0; v_lshlrev_b32 v2, 2, v0;" +
                        wait_for_all() + body + ";" + wait_for_all() +
                        "v_lshlrev_b32 v2, 2, v0; global_store_b32 v2, v1, s[2:3]; s_endpgm;";
    std::ranges::replace(lines, ';', '\n');
    return kernel_of(lines, std::string(".amdhsa_wavefront_size32 1\n.amdhsa_next_free_vgpr ") +
                                (chip_ == "gfx1250" ? "1024" : "256"));
  }

  std::string wait_for_all() const {
    return chip_ == "gfx1100" ? "s_waitcnt vmcnt(0) lgkmcnt(0);"
                              : "s_wait_kmcnt 0; s_wait_loadcnt_dscnt 0;";
  }

  void use(const std::string& chip) {
    chip_ = chip;
    entry_ = chip == "gfx1250"
                 ? "s_mov_b64 s[64:65], 0; v_nop; global_prefetch_b8 v0, s[64:65] scope:SCOPE_SE;"
                 : "";
  }

  std::string entry_;
};

TEST_F(Wave32, BothHalvesOfADualInstructionReadFirst) {
  use("gfx1100");
  EXPECT_EQ(run("v_dual_mov_b32 v1, v2 :: v_dual_mov_b32 v2, v1; v_add_nc_u32 v1, v1, v2", 32),
            lanes([](unsigned lane) { return 4 * lane; }, 32));
}

TEST_F(Wave32, Rdna3NeedsItsFactorsInBothHalves) {
  use("gfx1100");
  const std::string product = "; v_wmma_f32_16x16x16_f16 v[24:31], v[8:15], v[16:23], 0";
  EXPECT_EQ(failure_of("v_and_b32 v9, 15, v0" + product, 32), "");
  EXPECT_THAT(failure_of("v_mov_b32 v9, v0" + product, 32),
              HasSubstr("lanes 16 to 31 must repeat"));
}

TEST_F(Wave32, EachCounterCoversOnlyItsOwnAccesses) {
  use("gfx1201");
  const std::string load = "global_load_b32 v3, v2, s[2:3];";
  const std::string use_it = "; v_mov_b32 v1, v3";
  EXPECT_EQ(run(load + "s_wait_loadcnt 0" + use_it, 32),
            lanes([](unsigned lane) { return lane; }, 32));
  EXPECT_THAT(failure_of(load + "s_wait_dscnt 0; s_wait_kmcnt 0" + use_it, 32),
              HasSubstr("no s_wait_loadcnt has covered"));
  // A store is not counted with the loads, so it pushes none of them out.
  EXPECT_THAT(failure_of(load + "global_store_b32 v2, v0, s[2:3]; s_wait_loadcnt 1" + use_it, 32),
              HasSubstr("missing wait"));
  EXPECT_THAT(failure_of("s_load_b32 s8, s[2:3], 0; s_wait_dscnt 0; v_mov_b32 v1, s8", 32),
              HasSubstr("no s_wait_kmcnt has covered"));
}

TEST_F(Wave32, ABarrierPublishesOnlyWhatPrecedesItsSignal) {
  use("gfx1201");
  const std::string store = "ds_store_b32 v2, v0; s_wait_dscnt 0;";
  const std::string read = "v_xor_b32 v3, 128, v2; ds_load_b32 v1, v3";
  EXPECT_EQ(run(store + "s_barrier_signal -1; s_barrier_wait -1;" + read),
            lanes([](unsigned lane) { return lane ^ 32; }));
  EXPECT_NE(failure_of("s_barrier_signal -1;" + store + "s_barrier_wait -1;" + read), "");
  EXPECT_THAT(failure_of("s_barrier_wait -1"),
              HasSubstr("signal its barrier and wait for it in turn"));
}

TEST_F(Wave32, ACopyEndsOnlyWithItsOwnCounter) {
  use("gfx1250");
  const std::string copy = "global_load_async_to_lds_b32 v2, v2, s[2:3] offset:8;";
  const std::string read = "; ds_load_b32 v1, v2 offset:8";
  EXPECT_EQ(run(copy + "s_wait_asynccnt 0" + read, 32),
            lanes([](unsigned lane) { return lane + 2; }, 32));
  EXPECT_THAT(failure_of(copy + "s_wait_loadcnt 0; s_wait_asynccnt 1" + read, 32),
              HasSubstr("missing wait"));
}

TEST_F(Wave32, EachOperandHasItsOwnBank) {
  use("gfx1250");
  EXPECT_EQ(run("s_set_vgpr_msb 0x40; v_mov_b32 v0, 5; s_set_vgpr_msb 0xC0; v_mov_b32 v0, 7;"
                "s_set_vgpr_msb 0x0D; v_mad_u32_u24 v1, v0, v0, v0; s_set_vgpr_msb 0",
                32),
            lanes([](unsigned lane) { return 5 * 7 + lane; }, 32));
  EXPECT_THAT(
      failure_of(
          "s_cbranch_scc0 after; s_set_vgpr_msb 1; after: v_mov_b32 v1, v0; s_set_vgpr_msb 0", 32),
      HasSubstr("other register banks"));
}

TEST_F(Wave32, RefusesWhatGfx1250sHardwareGetsWrong) {
  use("gfx1250");
  const std::string write = "s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), ";
  EXPECT_EQ(failure_of(write + "1; s_nop 0; s_set_vgpr_msb 0", 32), "");
  EXPECT_THAT(failure_of(write + "1; s_set_vgpr_msb 0", 32),
              HasSubstr("upsets the register banks"));
  EXPECT_THAT(failure_of(write + "0x1001", 32), HasSubstr("upsets the register banks"));
  entry_ = "";
  EXPECT_THAT(failure_of("s_nop 0", 32), HasSubstr("lacks the entry sequence"));
}

}  // namespace
}  // namespace attngen::sim_test
