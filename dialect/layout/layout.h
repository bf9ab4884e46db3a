// Which lane of a warp holds which element of a tile, and in which register.
//
// Each bit of a lane's number, and each low bit of a register's, adds a fixed step to the element's
// position. The accumulator of a 16 x 8 matrix instruction is
//
//   registers = [c1, r8], lanes = [c2, c4, r1, r2, r4]
//
// so register 3 (bits 0 and 1) of lane 6 (bits 1 and 2) holds c1 + r8 + c4 + r1: row 9, column 5.
// Steps are distinct powers of two, which makes this a linear map over GF(2). A lane step of 0
// means that lanes differing in that bit hold copies.
//
// The steps span one *atom*. A tile is a whole number of atoms each way, so 96 columns need no
// padding. Further atoms take further registers, left to right and then downwards.
#pragma once

#include <compare>
#include <string>
#include <vector>

namespace attngen::layout {

/// A position, a step or a shape.
struct Coord {
  int row = 0;
  int column = 0;

  Coord operator+(Coord other) const { return {row + other.row, column + other.column}; }
  Coord operator-(Coord other) const { return {row - other.row, column - other.column}; }
  Coord transposed() const { return {column, row}; }
  auto operator<=>(const Coord&) const = default;
};

constexpr Coord row_step(int rows) { return {rows, 0}; }
constexpr Coord column_step(int columns) { return {0, columns}; }

/// The sum of the steps that the bits of `index` select.
Coord position_of(const std::vector<Coord>& steps, int index);

struct Layout {
  std::vector<Coord> registers;
  std::vector<Coord> lanes;

  /// `run` neighbouring columns in each lane, `lanes_per_row` lanes along a row, the rest below.
  static Layout row_major(int run, int lanes_per_row, int lane_count);

  /// Why this is no layout of a tile of that shape, or "".
  std::string problem_with(Coord shape) const;

  Coord atom() const;

  /// The positions that lane 0 holds, in register order.
  std::vector<Coord> register_positions(Coord shape) const;

  /// The register of lane 0 that holds `position`, or -1.
  int register_at(Coord shape, Coord position) const;

  /// How many neighbouring columns a lane holds: the widest vector that it can access.
  int run_length() const;

  /// How many lanes share a row, copies aside.
  int lanes_per_row() const;

  /// How many lanes hold each element.
  int copies() const;

  /// The fewest leading rows, as a power of two, that hold the first element of every lane.
  int lane_rows() const;

  /// Whether each bit of a lane's number moves along the same axis in both.
  bool has_lane_axes_of(const Layout& other) const;

  Layout transposed() const;

  /// The layout of one value per row, or per column.
  Layout per_row() const;
  Layout per_column() const;

  /// The layout of one value per row and lane: what is left when each lane reduces its own columns.
  Layout per_row_and_lane() const;

  /// The layout of one value for each `columns` neighbouring columns.
  Layout grouped(int columns) const;
  /// The inverse, in which a lane holds whole groups.
  Layout ungrouped(int columns) const;

  /// The inverse of per_row and per_column, with sorted registers.
  static Layout outer(const Layout& rows, const Layout& columns);

  /// Register order matters only for packed types. Other tiles keep this one, so that they match.
  Layout sorted() const;

  /// Moves the given register steps to the front, which packs them into one word.
  Layout packing(const std::vector<Coord>& steps) const;

  /// Widens the atom with register steps.
  Layout widened_to(int columns) const;

  /// Of one row that has this many columns: lanes that held copies take columns of their own.
  Layout without_copies(int columns) const;

  /// Renumbers columns: the step `order[i]` becomes 2^i.
  Layout with_column_order(const std::vector<int>& order) const;

  /// The column order that gives each lane neighbouring columns.
  std::vector<int> register_columns_first() const;

  /// The column order that gives the lanes the columns that they have in `other`.
  std::vector<int> lane_columns_as_in(const Layout& other) const;

  bool operator==(const Layout&) const = default;
};

/// A matrix instruction: c[m, n] += sum over k of a[m, k] * b[n, k].
struct MatrixInstruction {
  Layout a, b, c;
};

/// How many columns share a scale in a block-scaled instruction. The lanes that share a row
/// supply one scale each.
inline constexpr int kScaledBlock = 32;

/// Shared memory holds a tile as slabs of 128 or 64 bytes a row. Within a slab, the 16-byte chunks
/// of a row are permuted by XOR with the row's *twist*, so that a column of chunks and a row of
/// them both cover every bank.
struct Swizzle {
  static constexpr int kChunkBytes = 16;
  static constexpr int kMaxSlabBytes = 128;
  static constexpr int kMinSlabBytes = 64;
  /// The shortest period. Fewer rows than this are not worth a copy of their own.
  static constexpr int kLeastRows = 8;
  /// The offsets of two positions with no bit in common combine by XOR in these bits, else by sum.
  static constexpr int kXorBits = kMaxSlabBytes - kChunkBytes;

  int rows = 0;
  int row_bytes = 0;
  int banks = 32;  ///< Of 4 bytes each: 32 or 64.

  int slab_bytes() const { return row_bytes % kMaxSlabBytes == 0 ? kMaxSlabBytes : kMinSlabBytes; }
  int size_bytes() const { return rows * row_bytes; }
  /// What each bit of a row's number adds to its twist by XOR, in bytes.
  std::vector<int> twist_steps() const;
  int period_rows() const { return 1 << twist_steps().size(); }
  int offset_bytes(int row, int column_bytes) const;
};

/// The bytes that a lane copies at a time from rows of that size.
constexpr int copy_piece_bytes(int row_bytes) { return row_bytes % 16 == 0 ? 16 : 8; }

}  // namespace attngen::layout
