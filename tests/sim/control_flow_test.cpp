// Warps that split and meet again, barriers, and the orders that warps and blocks can run in.
#include <algorithm>

#include "tests/sim/simulator_test.h"

namespace attngen::sim_test {
namespace {

using testing::Each;
using testing::ElementsAre;
using ControlFlow = SimulatorTest;

TEST_F(ControlFlow, LanesMeetAtAJoinThatComesEarlierInTheText) {
  EXPECT_THAT(run_body(R"(
      setp.lt.u32 %p0, %thread, 7;
      @%p0 bra cold;
    join:
      activemask.b32 %r0;
      bra done;
    cold:
      add.u32 %r1, %thread, 1;
      bra join;
    done:)"),
              Each(0xFFFFFFFF));
}

TEST_F(ControlFlow, LanesMeetAfterALoopOfUnequalLengths) {
  const auto results = run_body(R"(
      mov.u32 %r1, 0;
      bra loop;
    after:
      activemask.b32 %r2; popc.b32 %r2, %r2; mad.lo.u32 %r0, %r2, 1000, %r0;
      bra done;
    loop:
      setp.ge.u32 %p0, %r1, %thread;
      @%p0 bra after;
      add.u32 %r1, %r1, 1; add.u32 %r0, %r0, %r1;
      bra loop;
    done:)");
  EXPECT_EQ(results,
            make<std::uint32_t>(32, [](auto lane) { return 32000 + lane * (lane + 1) / 2; }));
}

TEST_F(ControlFlow, ALoopMayHaveTwoEntries) {
  const auto results = run_body(R"(
      and.b32 %r1, %thread, 1; setp.eq.u32 %p0, %r1, 1;
      @%p0 bra second;
    first:
      add.u32 %r0, %r0, 10;
    second:
      add.u32 %r0, %r0, 1; setp.lt.u32 %p1, %r0, 30;
      @%p1 bra first;
      shfl.sync.bfly.b32 %r0, %r0, 1, 31, -1;)");
  EXPECT_EQ(results, make<std::uint32_t>(32, [](auto lane) { return lane % 2 == 0 ? 34 : 33; }));
}

TEST_F(ControlFlow, JumpTablesSplitTheWarp) {
  const auto results = run_body(R"(
      rem.u32 %r1, %thread, 3;
      table: .branchtargets zero, one, two;
      brx.idx %r1, table;
    two: add.u32 %r0, %r0, 100;
    zero: add.u32 %r0, %r0, 10;
    one: add.u32 %r0, %r0, 1;)",
                                {.threads = 4});
  EXPECT_THAT(results, ElementsAre(11, 1, 111, 11));
}

TEST_F(ControlFlow, InnerScopesHideRegistersAndLabels) {
  EXPECT_THAT(run_body(R"(
      mov.u32 %r1, 5;
      { .reg .b32 %r1; mov.u32 %r1, 1; bra skip; trap; skip: add.u32 %r0, %r0, %r1; }
      { bra skip; trap; skip: add.u32 %r0, %r0, %r1; })"),
              Each(6));
}

TEST_F(ControlFlow, NoOneWaitsForThreadsThatExited) {
  const auto results = run_body(R"(
      setp.ge.u32 %p0, %thread, 40;
      @%p0 ret;
      bar.sync 0;
      redux.sync.max.u32 %r0, %thread, -1;)",
                                {.threads = 128});
  EXPECT_EQ(results, make<std::uint32_t>(128, [](auto thread) {
              return thread < 32 ? 31 : (thread < 40 ? 39 : 0);
            }));
}

TEST_F(ControlFlow, ANamedBarrierHandsDataOver) {
  const auto results = run_body(R"(
      and.b32 %r1, %thread, 31; mad.lo.u32 %r1, %r1, 4, %shared;
      setp.lt.u32 %p0, %thread, 32; setp.ge.u32 %p1, %thread, 64;
      @%p1 st.shared.u32 [%r1], %thread;
      @%p1 bar.arrive 3, 64;
      @%p0 bar.sync 3, 64;
      @%p0 ld.shared.u32 %r0, [%r1];)",
                                {.threads = 96, .shared_bytes = 128});
  EXPECT_EQ(results,
            make<std::uint32_t>(96, [](auto thread) { return thread < 32 ? thread + 64 : 0; }));
}

TEST_F(ControlFlow, ASpinningWarpLetsTheOthersRun) {
  EXPECT_THAT(run_body(R"(
      setp.eq.u32 %p0, %thread, 63;
      @%p0 st.volatile.global.u32 [%buffer + 512], 7;
    spin:
      ld.volatile.global.u32 %r0, [%buffer + 512]; setp.eq.u32 %p1, %r0, 0;
      @%p1 bra spin;)",
                       {.threads = 64}),
              Each(7));
}

TEST_F(ControlFlow, TheEnvironmentChoosesTheOrderOfBlocksAndWarps) {
  // Each of 4 warps in 6 blocks takes a ticket, and writes its own number there.
  const auto visit_order = [&](const char* order) {
    set_variable("ATTNGEN_SIM_ORDER", order);
    return run_body(R"(
        and.b32 %r1, %thread, 31; setp.ne.u32 %p0, %r1, 0;
        @%p0 ret;
        atom.global.add.u32 %r1, [%buffer + 1024], 1; mad.wide.u32 %d0, %r1, 4, %buffer;
        shr.u32 %r2, %thread, 5; mad.lo.u32 %r2, %block, 4, %r2;
        st.global.u32 [%d0], %r2;
        ret;)",
                    {.grid = {6, 1, 1}, .threads = 128});
  };
  const auto forward =
      make<std::uint32_t>(128, [](auto ticket) { return ticket < 24 ? ticket : 0; });
  auto reverse = forward;
  std::reverse(reverse.begin(), reverse.begin() + 24);
  EXPECT_EQ(visit_order("forward"), forward);
  EXPECT_EQ(visit_order("reverse"), reverse);
  const auto seeded = visit_order("5");
  EXPECT_THAT(seeded, testing::UnorderedElementsAreArray(forward));
  EXPECT_EQ(seeded, visit_order("5"));
  EXPECT_NE(seeded, visit_order("6"));
}

TEST_F(ControlFlow, TheEnvironmentChoosesWhenACopyReadsItsSource) {
  const std::string body = R"(
      st.global.u32 [%buffer], 1;
      cp.async.ca.shared.global [%shared], [%buffer], 4;
      st.global.u32 [%buffer], 2;
      cp.async.wait_all;
      ld.shared.u32 %r0, [%shared];)";
  EXPECT_THAT(run_body(body, {.threads = 1, .shared_bytes = 4}), ElementsAre(2));
  set_variable("ATTNGEN_SIM_ASYNC", "early");
  EXPECT_THAT(run_body(body, {.threads = 1, .shared_bytes = 4}), ElementsAre(1));
}

}  // namespace
}  // namespace attngen::sim_test
