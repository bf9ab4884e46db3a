// The counters, on kernels whose work can be counted on paper.
#include <nlohmann/json.hpp>

#include "tests/sim/triton_kernels.h"

namespace attngen::sim_test {
namespace {

using nlohmann::json;

class Counters : public TritonTest {
 protected:
  static json last_launch() { return json::parse(attngenSimCounters())["launches"].back(); }

  json count(const std::string& body, const Shape& shape = {.shared_bytes = 8192}) {
    check(try_body(body, shape));
    return last_launch();
  }

  json conflicts(const std::string& access, int stride_bytes) {
    return count("mad.lo.u32 %r1, %thread, " + std::to_string(stride_bytes) + ", %shared;" +
                 access)["bank_conflicts"];
  }
};

TEST_F(Counters, CountAProductsWorkAndTraffic) {
  const std::string ptx = read_kernel("matmul_fp16.sm_80");
  const std::array buffers{allocate(128 * 256 * 2), allocate(256 * 192 * 2),
                           allocate(128 * 192 * 4)};
  allocate(64);  // Untouched, and so not listed.
  check(try_triton(ptx, {2, 3, 1}, {buffers[0], buffers[1], buffers[2], 128, 192, 256}));

  const json launch = last_launch();
  EXPECT_EQ(launch["kernel"], "matmul");
  EXPECT_EQ(launch["grid"], json({2, 3, 1}));
  EXPECT_EQ(launch["matrix_flops"], 2 * 128 * 192 * 256);
  EXPECT_EQ(launch["blocks"][5]["matrix_flops"], 2 * 64 * 64 * 256);
  EXPECT_EQ(launch["blocks"][5]["global_read_bytes"], 2 * 64 * 256 * 2);
  EXPECT_EQ(launch["inner_loop_bank_conflicts"], 0);
  ASSERT_EQ(launch["allocations"].size(), 3);
  // Each of three columns of blocks reads all of A, and each of two rows all of B.
  EXPECT_EQ(launch["allocations"][0], json({{"base", buffers[0]},
                                            {"size_bytes", 65536},
                                            {"read_bytes", 3 * 65536},
                                            {"read_sectors", 3 * 2048},
                                            {"written_bytes", 0},
                                            {"written_sectors", 0},
                                            {"loads_before_first_read", 0}}));
  EXPECT_EQ(launch["dram_read_bytes"], (128 + 192) * 256 * 2);
  EXPECT_EQ(launch["allocations"][1]["read_bytes"], 2 * 256 * 192 * 2);
  EXPECT_EQ(launch["allocations"][2]["written_bytes"], 128 * 192 * 4);
}

TEST_F(Counters, CountDistinctSectorsInAnyOrder) {
  const auto sectors = [&](const std::string& word) {
    return count(word +
                 "mad.wide.u32 %d0, %r1, 4, %buffer; ld.global.u32 %r0, [%d0];")["allocations"][0]
                                                                                ["read_sectors"];
  };
  EXPECT_EQ(sectors("mov.u32 %r1, 3;"), 1);
  EXPECT_EQ(sectors("add.u32 %r1, %thread, 1;"), 5);
  EXPECT_EQ(sectors("mul.lo.u32 %r1, %thread, 8;"), 32);
  EXPECT_EQ(sectors("rem.u32 %r1, %thread, 3; mul.lo.u32 %r1, %r1, 8;"), 3);
}

TEST_F(Counters, CountEachSideOfASplitOnce) {
  const int empty = count("")["warp_instructions"];
  EXPECT_EQ(count(R"(
      setp.lt.u32 %p0, %thread, 7; @%p0 bra other;
      mov.u32 %r0, 1; bra done;
      other: mov.u32 %r0, 2;
      done:)")["warp_instructions"],
            empty + 5);
}

TEST_F(Counters, CountBankConflicts) {
  const std::string word = "st.shared.u32 [%r1], 0;";
  EXPECT_EQ(conflicts(word, 0), 0);
  EXPECT_EQ(conflicts(word, 8), 1);
  EXPECT_EQ(conflicts(word, 128), 31);
  EXPECT_EQ(conflicts(word, 132), 0);
  EXPECT_EQ(conflicts("st.shared.u8 [%r1], 0;", 1), 0);
  EXPECT_EQ(conflicts("st.shared.u64 [%r1], 0;", 16), 2);

  const std::string row = "cp.async.cg.shared.global [%r1], [%buffer], 16;";
  EXPECT_EQ(conflicts(row, 144), 0);
  EXPECT_EQ(conflicts(row, 128), 4 * 7);
  EXPECT_EQ(conflicts(row + "cp.async.wait_all; bar.sync 0; "
                            "ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%r2, %r3}, [%r1];",
                      128),
            6 * 7);
}

TEST_F(Counters, TellTheInnermostMatrixLoopFromTheRest) {
  const json launch = count(R"(
      mad.lo.u32 %r1, %thread, 8, %shared; mov.u32 %r2, 0;
      st.shared.u32 [%r1], 0;
    outer:
      ld.shared.u32 %r4, [%r1]; mov.u32 %r3, 0;
    inner:
      ld.shared.u32 %r4, [%r1];
      mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%r5, %r6}, {%r4, %r4}, {%r4}, {%r0, %r0};
      add.u32 %r3, %r3, 1; setp.lt.u32 %p0, %r3, 5; @%p0 bra inner;
      add.u32 %r2, %r2, 1; setp.lt.u32 %p0, %r2, 3; @%p0 bra outer;)");
  EXPECT_EQ(launch["bank_conflicts"], 1 + 3 + 15);
  EXPECT_EQ(launch["inner_loop_bank_conflicts"], 15);
}

// Blocks 0 and 132 loop for long.
const std::string kTwoLongBlocks = R"(
    setp.eq.u32 %p0, %block, 0; setp.eq.or.u32 %p0, %block, 132, %p0; selp.u32 %r1, 1000, 1, %p0;
    loop: sub.u32 %r1, %r1, 1; setp.ne.u32 %p1, %r1, 0; @%p1 bra loop;)";

TEST_F(Counters, PlaceTheFirstWaveBlindly) {
  const json launch = count(kTwoLongBlocks, {.grid = {264, 1, 1}});
  ASSERT_EQ(launch["sms"].size(), 132);
  EXPECT_EQ(launch["sms"][0]["warp_instructions"],
            2 * launch["blocks"][0]["warp_instructions"].get<int>());
  EXPECT_EQ(launch["sms"][1]["blocks"], 2);
}

TEST_F(Counters, PlaceLaterBlocksWhereASlotFrees) {
  CUfunction function = load(kernel_around(kTwoLongBlocks));
  check(cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 200000));
  check(launch(function, {.grid = {264, 1, 1}, .shared_bytes = 200000}, {allocate(128)}));
  const json counts = last_launch();
  EXPECT_EQ(counts["blocks_per_sm"], 1);
  EXPECT_EQ(counts["sms"][0]["blocks"], 1);
  EXPECT_EQ(counts["sms"][1]["blocks"], 2);
  EXPECT_EQ(counts["sms"][2]["blocks"], 3);
}

TEST_F(Counters, ReadFromMemoryAgainOnlyWhatL2CouldNotKeep) {
  use_chip("sm_86");  // It has 6 MiB.
  const auto dram_mib = [&](int mib, int blocks, int passes) {
    const std::string body = "mov.u32 %r2, " + std::to_string(passes) + R"(;
      pass: mul.lo.u32 %r1, %thread, 16;
      line: mad.wide.u32 %d0, %r1, 1, %buffer; ld.global.v4.u32 {%r4, %r5, %r6, %r7}, [%d0];
      add.u32 %r1, %r1, 512; setp.lt.u32 %p0, %r1, )" +
                             std::to_string(mib << 20) + R"(; @%p0 bra line;
      sub.u32 %r2, %r2, 1; setp.ne.u32 %p0, %r2, 0; @%p0 bra pass; ret;)";
    check(launch(load(kernel_around(body, "sm_86")),
                 {.grid = {static_cast<unsigned>(blocks), 1, 1}},
                 {upload(std::vector<char>(mib << 20))}));
    return last_launch()["dram_read_bytes"].get<double>() / (1 << 20);
  };
  EXPECT_EQ(dram_mib(5, 1, 3), 5);
  EXPECT_EQ(dram_mib(7, 1, 3), 21);
  EXPECT_EQ(dram_mib(7, 3, 1), 7) << "blocks that run together share";
}

TEST_F(Counters, CountOnlyLoadsThatWaitForEachOther) {
  const auto loads = [&](const std::string& second_address) {
    const CUdeviceptr target = upload(std::vector<std::uint64_t>(1));
    const CUdeviceptr table = allocate(128);
    const std::array<CUdeviceptr, 2> entries = {table, target};
    copy_to_device(table, entries.data(), sizeof(entries));
    check(launch(load(kernel_around("ld.global.u64 %d0, [%buffer]; ld.global.u64 %d1, [" +
                                    second_address + "+8]; ld.global.u32 %r1, [%d1]; ret;")),
                 {}, {table}));
    const json launch = last_launch();
    for (const json& allocation : launch["allocations"]) {
      if (allocation["base"] == target) return allocation["loads_before_first_read"].get<int>();
    }
    return -1;
  };
  EXPECT_EQ(loads("%buffer"), 1);
  EXPECT_EQ(loads("%d0"), 2);
}

TEST_F(Counters, LetRegistersLimitOccupancy) {
  const auto blocks_per_sm = [&](int values) {
    std::string loads = ".reg .b32 %v<200>;";
    std::string sums;
    for (int i = 0; i < values; ++i) {
      loads += "ld.shared.u32 %v" + std::to_string(i) + ", [%shared];";
      sums += "add.u32 %r0, %r0, %v" + std::to_string(i) + ";";
    }
    const std::string ptx = kernel_around("st.shared.u32 [%shared], 0; bar.sync 0;" + loads + sums);
    check(launch(load(replace_nth(ptx, "buffer) {", 0, "buffer) .maxntid 256 {")),
                 {.threads = 256, .shared_bytes = 16}, {allocate(1024)}));
    return last_launch()["blocks_per_sm"];
  };
  EXPECT_EQ(blocks_per_sm(8), 2048 / 256);
  EXPECT_EQ(blocks_per_sm(100), 2);
  EXPECT_EQ(blocks_per_sm(200), 1);
}

TEST_F(Counters, KeepOnlyRecentLaunchesUntilReset) {
  CUfunction function = load(kernel_around(""));
  const CUdeviceptr buffer = allocate(128);
  for (int launches = 0; launches < 1030; ++launches) check(launch(function, {}, {buffer}));
  EXPECT_THAT(attngenSimCounters(), testing::StartsWith(R"({"dropped_launches":6,)"));
  attngenSimResetCounters();
  EXPECT_STREQ(attngenSimCounters(), R"({"dropped_launches":0,"launches":[]})");
}

}  // namespace
}  // namespace attngen::sim_test
