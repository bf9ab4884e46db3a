#include "dialect/layout/layout.h"

#include <gtest/gtest.h>

#include <set>

namespace attngen::layout {
namespace {

constexpr Coord r1{1, 0}, r2{2, 0}, r4{4, 0}, r8{8, 0};
constexpr Coord c1{0, 1}, c2{0, 2}, c4{0, 4}, c8{0, 8}, copy{};

Layout accumulator() { return {{c1, r8}, {c2, c4, r1, r2, r4}}; }

TEST(Layout, APositionIsTheSumOfItsRegistersAndLanesSteps) {
  const Layout layout = accumulator();
  EXPECT_EQ(position_of(layout.registers, 3) + position_of(layout.lanes, 6), (Coord{9, 5}));
}

TEST(Layout, EveryElementHasOneOwnerThoughTheShapeIsNoPowerOfTwo) {
  std::multiset<Coord> owned;
  for (int lane = 0; lane < 32; ++lane) {
    for (Coord position : accumulator().register_positions({48, 24})) {
      owned.insert(position + position_of(accumulator().lanes, lane));
    }
  }
  EXPECT_EQ(owned.size(), 48 * 24);
  EXPECT_EQ(std::set(owned.begin(), owned.end()).size(), owned.size());
  EXPECT_EQ(*owned.rbegin(), (Coord{47, 23}));
}

TEST(Layout, RegisterAtInvertsRegisterPositions) {
  const std::vector<Coord> positions = accumulator().register_positions({32, 24});
  for (int index = 0; index < std::ssize(positions); ++index) {
    EXPECT_EQ(accumulator().register_at({32, 24}, positions[index]), index);
  }
  EXPECT_EQ(accumulator().register_at({32, 24}, c2), -1);
  EXPECT_EQ(accumulator().register_at({32, 24}, {0, 24}), -1);
}

TEST(Layout, LanesThatSharedARowHoldCopiesOfItsStatistic) {
  EXPECT_EQ(accumulator().per_row(), (Layout{{r8}, {copy, copy, r1, r2, r4}}));
  EXPECT_EQ(accumulator().per_row_and_lane(), (Layout{{r8}, {c1, c2, r1, r2, r4}}));
}

TEST(Layout, ARowAndAColumnGiveBackTheTile) {
  EXPECT_EQ(Layout::outer(accumulator().per_row(), accumulator().per_column()), accumulator());
}

TEST(Layout, RenumberingColumnsGivesEachLaneALongerRun) {
  const Layout operand{{c1, c8}, {c2, c4, r1, r2, r4}};
  const Layout renumbered = operand.with_column_order(operand.register_columns_first());
  EXPECT_EQ(renumbered, (Layout{{c1, c2}, {c4, c8, r1, r2, r4}}));
  EXPECT_EQ(operand.run_length(), 2);
  EXPECT_EQ(renumbered.run_length(), 4);
}

TEST(Layout, AWaveMayHaveSixtyFourLanes) {
  EXPECT_EQ(Layout::row_major(8, 8, 64).atom(), (Coord{8, 64}));
}

TEST(Layout, BadStepsAndShapesAreNamed) {
  EXPECT_EQ(accumulator().problem_with({16, 96}), "");
  EXPECT_EQ(accumulator().problem_with({16, 12}),
            "the shape is no multiple of the layout's 16x8 atom");
  EXPECT_EQ((Layout{{c1}, {c1}}).problem_with({1, 2}), "a step repeats");
  EXPECT_EQ((Layout{{c1}, {c4}}).problem_with({1, 8}), "the steps leave a gap");
  EXPECT_EQ((Layout{{{0, 3}}, {}}).problem_with({1, 4}),
            "a step is not a power of two along one axis");
}

TEST(Swizzle, EightRowsOfOneChunkCoverEveryBank) {
  for (int row_bytes : {64, 128, 192, 256, 1152}) {
    for (int column = 0; column < row_bytes; column += 16) {
      std::set<int> banks;
      for (int row = 8; row < 16; ++row) {
        banks.insert(Swizzle{24, row_bytes}.offset_bytes(row, column) % 128);
      }
      EXPECT_EQ(banks.size(), 8) << row_bytes << " " << column;
    }
  }
}

TEST(Layout, KeysCanBeNumberedSoThatSumsAreAlreadyAnOperand) {
  const Layout operand{{c1, c2, c4}, {r1, {0, 8}, {0, 16}}};
  const Layout sums{{c1, c2}, {r1, c4, {0, 8}}};
  EXPECT_TRUE(operand.has_lane_axes_of(sums));
  EXPECT_EQ(operand.with_column_order(operand.lane_columns_as_in(sums)),
            (Layout{{c1, c2, {0, 16}}, sums.lanes}));
}

TEST(Layout, LanesWithCopiesCanTakeColumnsOfTheirOwn) {
  EXPECT_EQ((Layout{{}, {{}, {}, c1}}).without_copies(12), (Layout{{}, {c2, {}, c1}}));
}

TEST(Swizzle, SixteenRowsOfOneChunkCoverSixtyFourBanks) {
  for (int row_bytes : {64, 256}) {
    std::set<int> banks;
    for (int row = 16; row < 32; ++row)
      banks.insert(Swizzle{32, row_bytes, 64}.offset_bytes(row, 16) % 256);
    EXPECT_EQ(banks.size(), 16) << row_bytes;
  }
}

TEST(Swizzle, IsAPermutationOfTheBuffer) {
  const Swizzle swizzle{24, 192};
  std::set<int> offsets;
  for (int byte = 0; byte < swizzle.size_bytes(); ++byte) {
    offsets.insert(swizzle.offset_bytes(byte / 192, byte % 192));
  }
  EXPECT_EQ(offsets.size(), swizzle.size_bytes());
  EXPECT_EQ(*offsets.rbegin(), swizzle.size_bytes() - 1);
}

}  // namespace
}  // namespace attngen::layout
