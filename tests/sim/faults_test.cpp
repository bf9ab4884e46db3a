// Each check finds a fault seeded into correct code, and passes the code without it.
#include <algorithm>

#include "tests/sim/triton_kernels.h"

namespace attngen::sim_test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class SeededFaults : public TritonTest {
 protected:
  void SetUp() override { ptx_ = read_kernel("matmul_fp16.sm_80"); }

  std::string with(const std::string& old_text, int index, const std::string& new_text) const {
    return replace_nth(ptx_, old_text, index, new_text);
  }

  // A 128 x 64 x 256 product. `a_offset` moves A within its allocation.
  CUresult multiply(const std::string& ptx, std::size_t a_offset = 0,
                    std::size_t c_bytes = 128 * 64 * 4) {
    const auto halves = [&](std::size_t count) {
      return upload(make<std::uint16_t>(count, [&](std::size_t) { return random_() % 0x3C00; }));
    };
    return try_triton(
        ptx, {2, 1, 1},
        {halves(128 * 256) + a_offset, halves(256 * 64), allocate(c_bytes), 128, 64, 256});
  }

  // No order of warps or of copies may hide the fault.
  void expect_in_every_order(const std::string& ptx, const std::string& message) {
    for (const char* order : {"forward", "reverse", "random"}) {
      for (const char* async : {"late", "early"}) {
        set_variable("ATTNGEN_SIM_ORDER", order);
        set_variable("ATTNGEN_SIM_ASYNC", async);
        EXPECT_EQ(multiply(ptx_), CUDA_SUCCESS);
        EXPECT_EQ(multiply(ptx), CUDA_ERROR_LAUNCH_FAILED);
        EXPECT_THAT(attngenSimLastError(), testing::ContainsRegex(message));
      }
    }
  }

  std::string ptx_;
};

TEST_F(SeededFaults, NoBarrierAfterTheWait) {
  // A warp that runs first meets copies that the others have yet to wait for.
  expect_in_every_order(with("bar.sync \t0;", 1, ""), "(race|missing wait) .*shared read");
}

TEST_F(SeededFaults, NoBarrierBeforeAStageIsRefilled) {
  expect_in_every_order(with("bar.sync \t0;", 2, ""),
                        "race .*shared write|missing wait .*shared read");
}

TEST_F(SeededFaults, NoBarrierBetweenStoresAndLoads) {
  expect_in_every_order(with("bar.sync \t0;", 4, ""), "shared-memory race");
}

TEST_F(SeededFaults, NoWait) {
  expect_in_every_order(with("cp.async.wait_group \t2;", 0, ""), "missing wait");
}

TEST_F(SeededFaults, AWaitForOneGroupTooFew) {
  expect_in_every_order(with("wait_group \t2;", 0, "wait_group 3;"), "missing wait");
}

TEST_F(SeededFaults, AWriteOneBytePastTheEnd) {
  EXPECT_EQ(multiply(ptx_, 0, 128 * 64 * 4 - 1), CUDA_ERROR_ILLEGAL_ADDRESS);
  const auto line = 1 + std::count(ptx_.begin(), ptx_.begin() + ptx_.rfind("st.global"), '\n');
  EXPECT_THAT(attngenSimLastError(),
              AllOf(HasSubstr("out of bounds in kernel 'matmul', PTX line " + std::to_string(line) +
                              ", block [1, 0, 0], thread [127, 0, 0]: global write of 16 bytes"),
                    HasSubstr("offset 32752 of the 32767-byte allocation")));
}

TEST_F(SeededFaults, ACopyFromOutsideTheAllocation) {
  EXPECT_EQ(multiply(ptx_, -16), CUDA_ERROR_ILLEGAL_ADDRESS);
  EXPECT_THAT(attngenSimLastError(), AllOf(HasSubstr("global read"), HasSubstr("offset -16 ")));
}

TEST_F(SeededFaults, AMisalignedPointer) {
  EXPECT_EQ(multiply(ptx_, 8), CUDA_ERROR_MISALIGNED_ADDRESS);
}

TEST_F(SeededFaults, TooLittleSharedMemory) {
  EXPECT_EQ(multiply(with("bytes: 16384", 0, "bytes: 16368")), CUDA_ERROR_ILLEGAL_ADDRESS);
  EXPECT_THAT(attngenSimLastError(), HasSubstr("offset 16368 of the block's 16368 bytes"));
}

TEST_F(SeededFaults, ACopyThatWasLeftOut) {
  expect_in_every_order(with("cp.async.cg", 0, "// "), "read of unwritten shared memory");
}

class Faults : public SimulatorTest {
 protected:
  static constexpr Shape kTwoWarps{.threads = 64, .shared_bytes = 1024};

  // %r1 is the address of the thread's own shared word, and %r2 that of its neighbour's.
  CUresult try_with_words(const std::string& body) {
    return try_body("mad.lo.u32 %r1, %thread, 4, %shared; xor.b32 %r2, %r1, 4;" + body, kTwoWarps);
  }

  void expect_fault(const std::string& body, CUresult result, const std::string& message) {
    EXPECT_EQ(try_with_words(body), result) << body;
    EXPECT_THAT(attngenSimLastError(), HasSubstr(message)) << body;
  }

  // `before` and `after` are right with `cure` between them, and wrong without.
  void expect_need(const std::string& before, const std::string& cure, const std::string& after,
                   const std::string& message) {
    EXPECT_EQ(try_with_words(before + cure + after), CUDA_SUCCESS) << attngenSimLastError();
    expect_fault(before + after, CUDA_ERROR_LAUNCH_FAILED, message);
  }
};

const std::string kStore = "st.shared.u32 [%r1], %thread;";
const std::string kCopy = "cp.async.ca.shared.global [%r1], [%buffer + 512], 4;";
const std::string kReadNeighbour = "ld.shared.u32 %r0, [%r2];";
const std::string kWarpSync = "bar.warp.sync -1;";

TEST_F(Faults, LanesOfOneWarpNeedAWarpBarrier) {
  expect_need(kStore, kWarpSync, kReadNeighbour, "which thread 1 wrote");
  expect_need(kCopy + "cp.async.wait_all;", kWarpSync, kReadNeighbour, "race");
  expect_need(kStore + kWarpSync + kReadNeighbour, kWarpSync, kCopy, "which thread 1 read");
  expect_need(kStore, kWarpSync, "st.shared.u32 [%r2], %thread;", "race");
}

TEST_F(Faults, AWarpBarrierOrdersOnlyItsMembers) {
  const std::string pairs = "and.b32 %r3, %thread, 30; shl.b32 %r3, 3, %r3; bar.warp.sync %r3;";
  expect_need(kStore + pairs + kReadNeighbour, kWarpSync,
              "xor.b32 %r4, %r1, 8; ld.shared.u32 %r0, [%r4];", "race");
  expect_need(kStore + "bar.sync 0; xor.b32 %r4, %r1, 128; ld.shared.u32 %r0, [%r4];" + kWarpSync,
              "bar.sync 0;", "st.shared.u32 [%r1], 1000;", "no block barrier");
}

TEST_F(Faults, RacesAreExactToTheByte) {
  // The two warps write alternate bytes.
  const std::string bytes =
      "shr.u32 %r3, %thread, 5; and.b32 %r4, %thread, 31; mad.lo.u32 %r4, %r4, 2, %shared;"
      "add.u32 %r3, %r3, %r4; st.shared.u8 [%r3], %thread;";
  expect_need(bytes + "ld.shared.u8 %r0, [%r3];", "bar.sync 0;", "st.shared.u16 [%r4], 0;", "race");
}

TEST_F(Faults, ThreadsMayStoreTheSameValueButNoOther) {
  EXPECT_EQ(try_with_words("st.shared.u32 [%shared], 5;"), CUDA_SUCCESS);
  expect_fault("shr.u32 %r3, %thread, 5; st.shared.u32 [%shared], %r3;", CUDA_ERROR_LAUNCH_FAILED,
               "race");
}

TEST_F(Faults, AtomicsRaceOnlyWithPlainAccesses) {
  expect_need(kStore + "bar.sync 0; red.shared.add.u32 [%shared], 1;", "bar.sync 0;",
              "ld.shared.u32 %r0, [%shared];", "race");
}

TEST_F(Faults, ACopyMustBeCommittedAndWaitedForByItsOwnThread) {
  const std::string read_own = "ld.shared.u32 %r0, [%r1];";
  expect_need(kCopy, "cp.async.commit_group;", "cp.async.wait_group 0;" + read_own, "missing wait");
  expect_need(kCopy + "setp.ne.u32 %p0, %thread, 37; @%p0 cp.async.wait_all;", "cp.async.wait_all;",
              "bar.sync 0;" + kReadNeighbour, "which thread 37 began to copy");
  expect_need(kCopy, "cp.async.wait_all;", kStore, "missing wait");
}

TEST_F(Faults, SharedMemoryDoesNotOutliveItsBlock) {
  EXPECT_EQ(try_body("setp.eq.u32 %p0, %block, 0; @%p0 st.shared.u32 [%shared], 1; ld.shared.u32 "
                     "%r0, [%shared];",
                     {.grid = {2, 1, 1}, .threads = 1, .shared_bytes = 4}),
            CUDA_ERROR_LAUNCH_FAILED);
  EXPECT_THAT(attngenSimLastError(), AllOf(HasSubstr("unwritten"), HasSubstr("block [1, 0, 0]")));
}

TEST_F(Faults, BadAddresses) {
  expect_fault("st.shared.u32 [%r1 + 2], 0;", CUDA_ERROR_MISALIGNED_ADDRESS, "shared write of 4");
  expect_fault("ld.shared.u32 %r0, [%r1 + -4];", CUDA_ERROR_ILLEGAL_ADDRESS, "offset -4");
  expect_fault("ld.global.u32 %r0, [%buffer + 0x100000000];", CUDA_ERROR_ILLEGAL_ADDRESS,
               "global read");
  expect_fault("mov.u64 %d0, 0; ld.global.u8 %r0, [%d0];", CUDA_ERROR_ILLEGAL_ADDRESS,
               "near no allocation");
  expect_fault(".local .b32 stack[2]; st.local.u32 [stack + 8], 0;", CUDA_ERROR_ILLEGAL_ADDRESS,
               "local access");
}

TEST_F(Faults, Deadlocks) {
  expect_fault("shr.u32 %r3, %thread, 5; bar.sync %r3;", CUDA_ERROR_LAUNCH_TIMEOUT,
               "barrier 1 has 1 of 2 warps");
  expect_fault("bar.sync 0, 96;", CUDA_ERROR_LAUNCH_TIMEOUT, "deadlock");
  expect_fault(
      "setp.lt.u32 %p0, %thread, 8; @%p0 bra other; bar.sync 0; other: shfl.sync.bfly.b32 %r0, "
      "%r1, 1, 31, -1;",
      CUDA_ERROR_LAUNCH_TIMEOUT, "wait here for the rest of their warp");
  set_variable("ATTNGEN_SIM_BLOCK_LIMIT", "100000");
  expect_fault("forever: bra forever;", CUDA_ERROR_LAUNCH_TIMEOUT, "more than 100000");
}

TEST_F(Faults, MatrixInstructionsNeedTheWholeWarp) {
  const std::string transpose = "movmatrix.sync.aligned.m8n8.trans.b16 %r0, %r1;";
  const std::string third = "setp.eq.u32 %p0, %thread, 3;";
  expect_fault(third + "@%p0 ret;" + transpose, CUDA_ERROR_LAUNCH_FAILED, "needs all 32 lanes");
  expect_fault(third + "@!%p0 " + transpose, CUDA_ERROR_LAUNCH_FAILED, "excludes lanes 0x8");
}

TEST_F(Faults, IllegalOperandsAndTraps) {
  expect_fault("cp.async.ca.shared.global [%r1], [%buffer], 4, %thread;",
               CUDA_ERROR_ILLEGAL_INSTRUCTION, "source size of 5");
  expect_fault("bar.warp.sync 0xFFFF;", CUDA_ERROR_ILLEGAL_INSTRUCTION, "member mask");
  expect_fault("add.u32 %r3, %block, 16; bar.sync %r3;", CUDA_ERROR_ILLEGAL_INSTRUCTION,
               "no barrier 16");
  expect_fault("setp.eq.u32 %p0, %thread, 41; @%p0 trap;", CUDA_ERROR_LAUNCH_FAILED,
               "thread [41, 0, 0]");
}

}  // namespace
}  // namespace attngen::sim_test
