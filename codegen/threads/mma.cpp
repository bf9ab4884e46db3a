// Lowers tile.mma, by matching its layouts against the chip's matrix instruction.
#include "codegen/threads/thread.h"

namespace attngen::codegen {
namespace {

using namespace mlir;

/// How one of the instruction's axes runs through the tiles: each step's size in them.
using AxisMap = std::map<int, int>;

int map_offset(const AxisMap& axis, int offset) {
  int mapped = 0;
  for (auto [from, to] : axis) mapped += (offset & from) != 0 ? to : 0;
  return mapped;
}

/// A tile in the role of an operand, whose two axes are `rows` and `columns`.
struct Operand {
  Layout layout() const { return transposed ? tile.type.layout.transposed() : tile.type.layout; }
  Coord shape() const { return transposed ? tile.type.shape.transposed() : tile.type.shape; }

  Coord map(Coord step) const {
    return {map_offset(rows, step.row), map_offset(columns, step.column)};
  }

  /// Lanes cannot be renumbered, so they fix most steps.
  void bind_lanes() const {
    for (auto [wanted, held] : llvm::zip(expected.lanes, layout().lanes)) {
      if (wanted.row != 0) rows.try_emplace(wanted.row, held.row);
      if (wanted.column != 0) columns.try_emplace(wanted.column, held.column);
    }
  }

  /// The other steps are the tile's first register steps that are still free.
  void bind_registers() const {
    const auto bind = [](AxisMap& axis, int wanted, int held) {
      if (wanted == 0 || held == 0 || llvm::is_contained(llvm::make_second_range(axis), held))
        return;
      axis.try_emplace(wanted, held);
    };
    for (Coord wanted : expected.registers) {
      for (Coord held : layout().registers) {
        bind(rows, wanted.row, held.row);
        bind(columns, wanted.column, held.column);
      }
    }
  }

  bool matches() const {
    const Layout held = layout();
    return llvm::equal(llvm::map_range(expected.lanes, [&](Coord step) { return map(step); }),
                       held.lanes) &&
           llvm::all_of(expected.registers,
                        [&](Coord step) { return llvm::is_contained(held.registers, map(step)); });
  }

  /// The elements of the instruction at `origin`, in the order of its registers.
  SmallVector<Coord> elements(Coord origin) const {
    SmallVector<Coord> positions;
    for (int index = 0; index < 1 << expected.registers.size(); ++index) {
      const Coord position = origin + map(layout::position_of(expected.registers, index));
      positions.push_back(transposed ? position.transposed() : position);
    }
    return positions;
  }

  Words words(Thread& thread, Coord origin) const {
    const SmallVector<Coord> positions = elements(origin);
    Words words;
    for (std::size_t i = 0; i < positions.size(); i += tile.per_word()) {
      words.push_back(thread.pack(tile, ArrayRef(positions).slice(i, tile.per_word())));
    }
    return words;
  }

  const Fragment& tile;
  bool transposed;
  const Layout& expected;
  AxisMap& rows;
  AxisMap& columns;
};

/// Where instructions begin along an axis.
SmallVector<int> origins(const AxisMap& axis, int size) {
  const int covered = map_offset(axis, ~0);
  return llvm::filter_to_vector(llvm::seq(size), [&](int at) { return (at & covered) == 0; });
}

struct Tiles {
  const Fragment &lhs, &rhs, &sum;
};

/// Empty if the layouts do not match.
Words multiply(Thread& thread, tile::MmaOp op, Tiles tiles, const Matrix& matrix, bool swapped) {
  const auto& [lhs, rhs, sum] = tiles;
  AxisMap m, n, k;
  Fragment result = sum;
  const Operand a{swapped ? rhs : lhs, swapped && !op.getTransposed(), matrix.a, m, k};
  const Operand b{swapped ? lhs : rhs, !swapped && !op.getTransposed(), matrix.b, n, k};
  const Operand c{result, swapped, matrix.c, m, n};
  for (const Operand* operand : {&a, &b, &c}) operand->bind_lanes();
  for (const Operand* operand : {&a, &b, &c}) operand->bind_registers();
  if (!a.matches() || !b.matches() || !c.matches()) return {};

  for (int depth : origins(k, a.shape().column)) {
    for (int column : origins(n, c.shape().column)) {
      for (int row : origins(m, c.shape().row)) {
        const Words a_words = a.words(thread, {row, depth});
        const Words b_words = b.words(thread, {column, depth});
        const Words sums = thread.instructions.mma(
            matrix, {*dtype_of(a.tile.type.element), a_words},
            {*dtype_of(b.tile.type.element), b_words}, c.words(thread, {row, column}));
        for (auto [position, value] : llvm::zip_equal(c.elements({row, column}), sums)) {
          result.word_at(position) = value;
        }
      }
    }
  }
  return result.words;
}

}  // namespace

Words lower(Thread& thread, tile::MmaOp op, const Fragment& lhs, const Fragment& rhs,
            const Fragment& sum) {
  const Chip& chip = thread.chip;
  const bool fp8 = lhs.per_word() == 4;
  for (const Fragment* factor : {&lhs, &rhs}) {
    const std::optional<DType> type = dtype_of(factor->type.element);
    if (type && (!fp8 || chip.multiplies_as_fp8(*type))) continue;
    op.emitOpError("has a factor of a type that the target does not multiply");
    return {};
  }
  const std::vector matrices = chip.matrices_for(factors_of(*dtype_of(lhs.type.element)));
  // The largest instruction that fits is the fastest.
  for (const Matrix* matrix : llvm::reverse(matrices)) {
    for (const bool swapped : {false, true}) {
      Words words = multiply(thread, op, {lhs, rhs, sum}, *matrix, swapped);
      if (!words.empty()) return words;
    }
  }
  op.emitOpError("has layouts that do not match the target's matrix instruction");
  return {};
}

Words lower(Thread& thread, tile::ScaledMmaOp op, ArrayRef<Fragment> operands) {
  const auto& [lhs, lhs_scales, rhs, rhs_scales] =
      std::tie(operands[0], operands[1], operands[2], operands[3]);
  Fragment result = operands[4];
  const Matrix* matrix = thread.chip.scaled_matrix();
  if (matrix == nullptr || lhs.type.layout != matrix->b || rhs.type.layout != matrix->a ||
      lhs.type.shape.column != matrix->b.atom().column ||
      result.type.layout != matrix->c.transposed().sorted() ||
      lhs_scales.type.layout != matrix->a.per_row_and_lane() ||
      rhs_scales.type.layout != matrix->a.per_row_and_lane()) {
    op.emitOpError("has layouts that match no block-scaled instruction of the target");
    return {};
  }
  const Coord atom = result.type.layout.atom();
  const auto words_from = [](const Fragment& tile, Coord origin) {
    const std::size_t count =
        (std::size_t{1} << tile.type.layout.registers.size()) / tile.per_word();
    return Words(ArrayRef(tile.words).slice(tile.index_of(origin) / tile.per_word(), count));
  };
  for (int row = 0; row < result.type.shape.row; row += atom.row) {
    for (int column = 0; column < result.type.shape.column; column += atom.column) {
      llvm::copy(
          thread.instructions.mma(
              *matrix, {DType::E4M3, words_from(rhs, {column, 0}), rhs_scales.word_at({column, 0})},
              {DType::E4M3, words_from(lhs, {row, 0}), lhs_scales.word_at({row, 0})},
              words_from(result, {row, column})),
          &result.word_at({row, column}));
    }
  }
  return result.words;
}

}  // namespace attngen::codegen
