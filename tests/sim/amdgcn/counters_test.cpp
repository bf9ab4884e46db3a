// The AMDGCN executor's counts of work, bank conflicts and drained prefetches.
#include "tests/sim/amdgcn/assembly_test.h"

namespace attngen::sim_test {
namespace {

const std::string kMultiply = "v_mfma_f32_16x16x16_bf16 a[0:3], v[8:9], v[8:9], 0; ";

std::string three_times(const std::string& body) {
  return "s_mov_b32 s8, 3; again:; " + body +
         "; s_sub_u32 s8, s8, 1; s_cmp_lg_u32 s8, 0; s_cbranch_scc1 again; ";
}

class AmdCounters : public AssemblyTest {
 protected:
  // Of `access` at v3, which `address` computes, after a fill of LDS that has none.
  std::uint64_t conflicts(const std::string& address, const std::string& access) {
    std::string fill = "v_lshlrev_b32 v3, 4, v0; ";
    for (const char* offset : {"0", "1024", "2048", "3072"}) {
      fill += "ds_write_b128 v3, v[4:7] offset:" + std::string(offset) + "; ";
    }
    run(fill + address + "; " + access);
    return counters_.bank_conflicts;
  }
};

TEST_F(AmdCounters, CountsInstructionsFlopsAndBytes) {
  run("");
  const std::uint64_t frame = counters_.total.warp_instructions;
  EXPECT_EQ(frame, 13);
  EXPECT_EQ(counters_.total.global_read_bytes, 0);  // Arguments are not traffic.

  run(kMultiply + "global_load_dword v4, v2, s[2:3] offset:2; s_load_dwordx4 s[8:11], s[2:3], 0",
      128);
  EXPECT_EQ(counters_.total.warp_instructions, 2 * (frame + 3));
  EXPECT_EQ(counters_.total.matrix_flops, 2 * (2 * 16 * 16 * 16));
  EXPECT_EQ(counters_.total.global_read_bytes, 2 * (256 + 16));
  const sim::AllocationTraffic& traffic = counters_.allocations.begin()->second;
  EXPECT_EQ(traffic.read.sectors, 2 * (9 + 1));
  EXPECT_EQ(traffic.written.bytes, 512);
}

TEST_F(AmdCounters, CountsNoTrafficBeyondABuffersRange) {
  run("buffer_load_dword v1, v2, s[4:7], 0 offen offset:192");
  EXPECT_EQ(counters_.total.global_read_bytes, 64);
}

TEST_F(AmdCounters, KnowsEachChipsBanks) {
  const std::string every_other_word = "v_lshlrev_b32 v3, 3, v0";
  // Two lanes, 128 bytes apart.
  const std::string pair = "s_mov_b64 exec, 3; v_lshlrev_b32 v3, 7, v0";
  EXPECT_EQ(conflicts(every_other_word, "ds_read_b32 v4, v3"), 1);
  EXPECT_EQ(conflicts(every_other_word, "ds_read_b64_tr_b16 v[4:5], v3"), 0);
  EXPECT_EQ(conflicts(pair, "ds_read_b64 v[4:5], v3"), 0);
  EXPECT_EQ(conflicts(pair, "ds_write_b64 v3, v[4:5]"), 1);
  EXPECT_EQ(conflicts("v_mov_b32 v3, 0", "ds_read_b128 v[4:7], v3"), 0);
  chip_ = "gfx942";
  EXPECT_EQ(conflicts(every_other_word, "ds_read_b32 v4, v3"), 2);
  EXPECT_EQ(conflicts(pair, "ds_read_b64 v[4:5], v3"), 1);
  EXPECT_EQ(conflicts(pair, "ds_read2_b64 v[4:7], v3 offset1:1"), 2);
}

TEST_F(AmdCounters, KnowsWhichLanesOfAWideReadShareAPhase) {
  // Lane 0 and one other use the same banks.
  const auto with_lane = [&](int lane, const char* access = "ds_read_b128 v[4:7], v3") {
    return conflicts("s_mov_b64 exec, " + std::to_string(1 + (1 << lane)) +
                         "; v_min_u32 v3, 1, v0; v_lshlrev_b32 v3, 8, v3",
                     access);
  };
  EXPECT_EQ(with_lane(4), 0);
  EXPECT_EQ(with_lane(12), 1);
  EXPECT_EQ(with_lane(27), 1);
  chip_ = "gfx942";
  EXPECT_EQ(with_lane(12), 0);
  EXPECT_EQ(with_lane(20), 1);
  EXPECT_EQ(with_lane(4, "ds_write_b128 v3, v[4:7]"), 1);
}

TEST_F(AmdCounters, TellsConflictsInMatrixLoopsFromOthers) {
  const std::string write = "ds_write_b32 v3, v0; ";
  run("v_lshlrev_b32 v3, 3, v0; " + write + three_times(write + kMultiply));
  EXPECT_EQ(counters_.bank_conflicts, 8);
  EXPECT_EQ(counters_.inner_loop_bank_conflicts, 6);
  run("v_lshlrev_b32 v3, 3, v0; " + kMultiply + three_times(write));
  EXPECT_EQ(counters_.inner_loop_bank_conflicts, 0);
}

TEST_F(AmdCounters, CountsWaitsThatDrainThePrefetch) {
  const std::string load = "global_load_dword v4, v2, s[2:3]; ";
  const std::string store = "global_store_dword v2, v1, s[2:3]; ";
  const auto drains = [&](const std::string& body) {
    run(body);
    return counters_.inner_loop_drains;
  };
  EXPECT_EQ(drains(load + three_times(load + "s_waitcnt vmcnt(1); " + kMultiply)), 0);
  EXPECT_EQ(drains(three_times(load + "s_waitcnt vmcnt(0); s_waitcnt vmcnt(0); " + kMultiply)), 3);
  EXPECT_EQ(drains(three_times(load + store + "s_waitcnt vmcnt(1); " + kMultiply)), 3);
  EXPECT_EQ(drains(three_times(load + "s_waitcnt vmcnt(0)")), 0);
  EXPECT_EQ(drains(three_times(load + "s_waitcnt vmcnt(0); " + kMultiply +
                               "s_getpc_b64 s[10:11]; here:; s_add_u32 s10, s10, there - here; "
                               "s_addc_u32 s11, s11, 0; s_setpc_b64 s[10:11]; s_endpgm; there:")),
            3);
}

}  // namespace
}  // namespace attngen::sim_test
