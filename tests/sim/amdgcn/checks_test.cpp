// What the AMDGCN executor refuses: faults seeded into Triton's kernels and into small ones, and
// code objects that it cannot run.
#include <regex>

#include "tests/sim/amdgcn/assembly_test.h"
#include "tests/sim/triton_kernels.h"

namespace attngen::sim_test {
namespace {

using sim::amdgcn::LoadError;
using sim::amdgcn::WrongChipError;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

class AmdSeededFaults : public TritonTest {
 protected:
  // A product of 64 x 64 x 256, in a kernel where each `pattern` has been replaced.
  std::string failure_of(const std::string& name, const std::string& pattern,
                         const std::string& replacement, std::size_t missing_bytes = 0) {
    const std::string original = read_kernel(name);
    const std::string text = std::regex_replace(original, std::regex(pattern), replacement);
    EXPECT_EQ(text == original, pattern.empty());
    const auto input = [&](std::size_t bytes) {
      return upload(make<char>(bytes, [&](std::size_t) { return random_() % 64; }));
    };
    try {
      run_triton(text, {2, 2, 1},
                 {input(64 * 256 * 2 - missing_bytes), input(64 * 256 * 2), allocate(64 * 64 * 4),
                  64, 64, 256});
    } catch (const sim::Fault& fault) {
      return fault.what();
    }
    return "";
  }

  const std::string four_waves_ = "matmul_fp16_16.gfx942";
  const std::string loading_into_lds_ = "matmul_fp16_32.gfx950";
};

TEST_F(AmdSeededFaults, NoneWithoutASeed) {
  EXPECT_EQ(failure_of(four_waves_, "", ""), "");
  EXPECT_EQ(failure_of(loading_into_lds_, "", ""), "");
}

TEST_F(AmdSeededFaults, FindsAMissingWaitForARegister) {
  EXPECT_THAT(failure_of(four_waves_, R"(vmcnt\(\d+\))", "vmcnt(9)"),
              AllOf(StartsWith("missing wait in kernel 'matmul', 'ds_write"),
                    HasSubstr("still being loaded by 'global_load")));
  EXPECT_THAT(failure_of(four_waves_, R"(lgkmcnt\(\d+\)(\s+v_mfma))", "lgkmcnt(9)$1"),
              AllOf(StartsWith("missing wait"), HasSubstr("still being loaded by 'ds_read")));
}

TEST_F(AmdSeededFaults, FindsAMissingWaitForALoadIntoLds) {
  EXPECT_THAT(failure_of(loading_into_lds_, R"(vmcnt\(\d+\))", "vmcnt(40)"),
              AllOf(StartsWith("missing wait"), HasSubstr("has not waited for")));
}

TEST_F(AmdSeededFaults, FindsABarrierWithoutAWait) {
  EXPECT_THAT(failure_of(four_waves_, R"(s_waitcnt lgkmcnt\(0\)\s+s_barrier)", "s_barrier"),
              AllOf(StartsWith("missing wait"), HasSubstr("did not wait for before its barrier")));
}

TEST_F(AmdSeededFaults, FindsMissingBarriersInEveryOrder) {
  for (const char* order : {"forward", "reverse", "random"}) {
    set_variable("ATTNGEN_SIM_ORDER", order);
    EXPECT_THAT(failure_of(four_waves_, "s_barrier", ""),
                testing::AnyOf(StartsWith("shared-memory race"), StartsWith("read of unwritten")));
  }
}

TEST_F(AmdSeededFaults, FindsAccessesOutOfBounds) {
  EXPECT_THAT(failure_of(four_waves_, "", "", 1),
              AllOf(StartsWith("out of bounds"), HasSubstr("of the 32767-byte allocation")));
  EXPECT_THAT(failure_of(four_waves_, R"(shared bytes: \d+)", "shared bytes: 1024"),
              AllOf(StartsWith("out of bounds"), HasSubstr("of the block's 1024 bytes")));
}

class AmdChecks : public AssemblyTest {
 protected:
  void expect_fault(const std::string& body, const std::string& kind,
                    const std::string& detail = "") {
    EXPECT_THAT(failure_of(body, 128), AllOf(StartsWith(kind), HasSubstr(detail))) << body;
  }
  void expect_none(const std::string& body) { EXPECT_EQ(failure_of(body, 128), "") << body; }
};

TEST_F(AmdChecks, VectorMemoryEndsInOrder) {
  const std::string both = "global_load_dword v4, v2, s[2:3]; global_load_dword v5, v2, s[2:3]; ";
  expect_none(both + "s_waitcnt vmcnt(1); v_mov_b32 v1, v4");
  expect_none(both + "global_store_dword v2, v1, s[2:3]; s_waitcnt vmcnt(1); v_mov_b32 v1, v5");
  expect_none(both + "global_load_dword v4, v2, s[2:3]");
  expect_fault(both + "s_waitcnt vmcnt(1); v_mov_b32 v1, v5", "missing wait", "v5 is still");
  expect_fault(both + "s_waitcnt lgkmcnt(0); v_mov_b32 v4, 0", "missing wait", "vmcnt");
  expect_fault(both + "ds_swizzle_b32 v4, v0", "missing wait", "v4 is still");
  expect_fault(both + "global_load_dword v4, v2, s[2:3]; s_waitcnt vmcnt(1); v_mov_b32 v1, v4",
               "missing wait");
}

TEST_F(AmdChecks, ScalarAndFlatLoadsEndInAnyOrder) {
  const std::string both = "s_load_dword s8, s[2:3], 0; s_load_dword s9, s[2:3], 0; ";
  expect_fault(both + "s_waitcnt lgkmcnt(1); v_mov_b32 v1, s8", "missing wait", "s8 is still");
  expect_fault(both + "s_load_dword s8, s[2:3], 4", "missing wait");
  expect_fault(
      "v_mov_b64 v[4:5], s[2:3]; flat_load_dword v6, v[4:5]; s_waitcnt vmcnt(0); v_mov_b32 v1, v6",
      "missing wait", "lgkmcnt");
}

TEST_F(AmdChecks, NoMoreLoadsAreUnderWayThanACounterHolds) {
  const auto use_after = [](std::string load, int later_loads) {
    const std::size_t digit = load.find('#');
    std::string text = load.replace(digit, 1, "1");
    for (int i = 0; i < later_loads; ++i) text += load.replace(digit, 1, "4");
    return "ds_write_b32 v2, v0; s_waitcnt lgkmcnt(0); " + text + "v_mov_b32 v3, v1";
  };
  for (const auto& [load, most] :
       {std::pair{"global_load_dword v#, v2, s[2:3]; ", 63}, {"ds_read_b32 v#, v2; ", 15}}) {
    expect_none(use_after(load, most));
    expect_fault(use_after(load, most - 1), "missing wait");
  }
}

TEST_F(AmdChecks, ABarrierOrdersOnlyWhatWasWaitedFor) {
  const std::string other_wave = "v_xor_b32 v3, 256, v2; ";
  const std::string writes = other_wave + "ds_write_b32 v2, v0; ds_write_b32 v2, v0 offset:512; ";
  const std::string one_waited = writes + "s_waitcnt lgkmcnt(1); s_barrier; ";
  expect_none(one_waited + "ds_read_b32 v1, v3");
  expect_fault(one_waited + "ds_read_b32 v1, v3 offset:512", "missing wait", "before its barrier");

  const std::string read = writes + "s_waitcnt lgkmcnt(0); s_barrier; ds_read_b32 v1, v3; ";
  expect_none(read + "s_waitcnt lgkmcnt(0); s_barrier; ds_write_b32 v2, v2");
  expect_fault(read + "s_barrier; ds_write_b32 v2, v2", "missing wait", "before its barrier");
  expect_fault(read + "s_waitcnt lgkmcnt(0); ds_write_b32 v2, v2", "shared-memory race");
}

TEST_F(AmdChecks, ALoadIntoLdsNeedsAWaitAndThenABarrier) {
  const std::string copy =
      "v_xor_b32 v3, 256, v2; v_readfirstlane_b32 s8, v2; s_mov_b32 m0, s8; global_load_lds_dword "
      "v2, s[2:3]; ";
  expect_none(copy + "s_waitcnt vmcnt(0); ds_read_b32 v1, v2");
  expect_none("ds_swizzle_b32 v4, v0; " + copy +
              "s_waitcnt vmcnt(0); s_barrier; ds_read_b32 v1, v3");
  expect_fault(copy + "s_waitcnt lgkmcnt(0); ds_read_b32 v1, v2", "missing wait");
  expect_fault(copy + "s_barrier; s_waitcnt vmcnt(0); ds_read_b32 v1, v3", "missing wait");
  expect_fault(copy +
                   "s_barrier; s_waitcnt vmcnt(0); s_cmp_eq_u32 s8, 0; s_cbranch_scc1 end; "
                   "ds_read_b32 v1, v3; end:",
               "shared-memory race");
}

TEST_F(AmdChecks, ALoadIntoLdsReadsItsSourceEarlyOrLate) {
  const std::string body =
      "s_mov_b32 m0, 0; global_load_lds_dword v2, s[2:3]; global_store_dword v2, v1, s[2:3]; "
      "s_waitcnt vmcnt(0); ds_read_b32 v1, v2";
  EXPECT_EQ(run(body)[5], 0);
  setenv("ATTNGEN_SIM_ASYNC", "early", 1);
  EXPECT_EQ(run(body)[5], 5);
  unsetenv("ATTNGEN_SIM_ASYNC");
}

TEST_F(AmdChecks, RefusesABufferAccessOnWhichTheRulesDisagree) {
  const std::string load = "v_and_b32 v3, 127, v2; buffer_load_dword v1, v3, s[4:7], ";
  expect_none("s_movk_i32 s8, 128; " + load + "s8 offen");
  expect_fault("s_movk_i32 s8, 132; " + load + "s8 offen", "out of bounds", "disagree");
  expect_fault("s_movk_i32 s6, 126; " + load + "0 offen", "out of bounds", "disagree");
  expect_fault("v_mov_b32 v3, -4; buffer_load_dword v1, v3, s[4:7], 0 offen offset:8",
               "out of bounds", "disagree");
  expect_fault("s_mov_b32 s7, 0; " + load + "0 offen", "illegal operand", "raw buffer");
  expect_fault("s_mov_b32 s6, -1; buffer_load_dword v1, v2, s[4:7], 0 offen offset:4092",
               "out of bounds", "allocation");
}

TEST_F(AmdChecks, FindsOtherFaults) {
  expect_fault("ds_read_b32 v1, v2", "read of unwritten shared memory");
  expect_fault("ds_write_b32 v1, v0", "shared-memory race");
  expect_fault("ds_write_b64 v2, v[4:5]", "misaligned access", "thread [1, 0, 0]");
  expect_fault("s_load_dword s8, s[2:3], 2", "misaligned access");
  expect_fault("scratch_store_dword off, v1, off offset:14", "out of bounds", "scratch");
  expect_fault("global_store_dword v1, v1, s[0:1]", "out of bounds");
  expect_fault("s_mov_b32 exec_hi, 0; ds_read_b64_tr_b16 v[4:5], v1", "divergent warp");
  expect_fault("s_mov_b32 exec_lo, 1; v_mfma_f32_16x16x16_f16 a[0:3], v[4:5], v[4:5], 0",
               "divergent warp");
  expect_fault("v_mov_b32 v64, 0", "illegal operand", "v64 is beyond");
  expect_fault("global_load_dword a32, v2, s[2:3]", "illegal operand", "a32 is beyond");
  expect_fault("s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 3", "illegal operand", "MODE");
  expect_fault("s_setpc_b64 s[2:3]", "out of bounds", "no instruction");
  expect_fault("s_trap 2", "trap");
}

TEST_F(AmdChecks, NamesAnInstructionOrModifierThatItLacks) {
  for (const char* instruction :
       {"v_cubeid_f32 v1, v0, v0, v0", "v_mad_u32_u24 v1, v0, v0, v0 clamp",
        "buffer_load_dword v1, v2, s[4:7], 0 idxen", "s_mov_b64 s[8:9], src_shared_base",
        "v_mfma_f32_16x16x16_f16 a[0:3], v[4:5], v[4:5], 0 blgp:1", "v_cvt_sr_fp8_f32 v1, v0, v0",
        "v_mfma_f32_32x32x4_2b_f16 a[0:31], v[4:5], v[4:5], 0"}) {
    EXPECT_THAT(failure_of(instruction),
                HasSubstr("lacks the instruction '" + std::string(instruction)));
  }
}

TEST_F(AmdChecks, RefusesAnotherChipsCode) {
  AmdDevice device("gfx942");
  const std::string kernel = amd_kernel_around("");
  EXPECT_THROW(device.load(assemble(kernel, "gfx950")), WrongChipError);
  EXPECT_THROW(device.load(assemble(kernel, "gfx942 -mattr=+xnack")), WrongChipError);
  chip_ = "gfx942";
  // The encoding of v_cvt_pk_bf16_f32.
  EXPECT_THAT(failure_of(".long 0xD2680001, 0x00020100"), HasSubstr("no instruction of gfx942"));
}

TEST_F(AmdChecks, SurvivesDamagedCodeObjects) {
  const std::string whole = assemble(amd_kernel_around(""), chip_);
  AmdDevice device(chip_);
  EXPECT_EQ(sim::amdgcn::code_object_bytes(whole.data()), whole.size());
  EXPECT_THAT([] { sim::amdgcn::code_object_bytes(".version 8.8"); },
              ThrowsMessage<LoadError>(HasSubstr("no ELF file")));
  for (std::size_t size = 0; size < whole.size(); size += 61) {
    EXPECT_THROW(device.load(whole.substr(0, size)), LoadError) << size;
  }
  std::size_t refused = 0;
  for (std::size_t offset = 0; offset < whole.size(); ++offset) {
    std::string damaged = whole;
    damaged[offset] = static_cast<char>(~damaged[offset]);
    try {
      device.load(damaged);
    } catch (const LoadError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace attngen::sim_test
