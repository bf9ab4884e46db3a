// One thread's view of a kernel: its place in the warp, and its share of each tile.
#pragma once

#include <map>

#include "codegen/threads/instructions.h"

namespace attngen::codegen {

/// The elements of a tile that one lane holds, in register order.
struct Fragment {
  /// Numbers narrower than 32 bits share an i32. Every other element has a value of its own.
  int per_word() const {
    return type.element.isInteger(1) ? 1 : std::max(1, 32 / type.element_bits());
  }
  std::vector<Coord> positions() const { return type.layout.register_positions(type.shape); }
  int word_count() const { return static_cast<int>(positions().size()) / per_word(); }

  /// An axis of size 1 matches any position, so a row or a column reads like the whole tile.
  int index_of(Coord position) const {
    return type.layout.register_at(type.shape, {type.shape.row > 1 ? position.row : 0,
                                                type.shape.column > 1 ? position.column : 0});
  }
  /// Of a tile that has one element for each group of the `columns` of another.
  mlir::Value group_at(Coord position, int columns) const {
    return word_at({position.row, position.column / (columns / type.shape.column)});
  }
  mlir::Value& word_at(Coord position) { return words[index_of(position) / per_word()]; }
  mlir::Value word_at(Coord position) const { return words[index_of(position) / per_word()]; }

  TileType type;
  Words words;
};

/// Each bit of `number` times its step. Bits whose steps double share a term.
llvm::SmallVector<Expr> bit_terms(Expr number, const std::vector<int>& steps);

class Thread {
 public:
  /// The builder must be at the start of a kernel.
  Thread(Builder& b, Instructions& instructions, const Chip& chip);

  /// Makes `lane` a value that no compiler can relate to the earlier one.
  void forget();

  /// The bits of the lane's number, each times its step, summed.
  Expr lane_sum(const std::vector<int>& steps);
  Expr lane_row(const std::vector<Coord>& steps);
  Expr lane_column(const std::vector<Coord>& steps);

  /// Whether this lane comes first among those that hold the same elements.
  Expr is_first_copy(const Layout& layout);

  /// One word that holds the given elements, in that order. One narrow element comes as an integer.
  mlir::Value pack(const Fragment& fragment, llvm::ArrayRef<Coord> positions);

  /// The elements of `run` neighbouring columns as one value to store, and the reverse.
  mlir::Value join_run(const Fragment& fragment, Coord first, int run);
  void split_run(mlir::Value loaded, Fragment& fragment, Coord first, int run);
  mlir::Type run_type(const Fragment& fragment, int run) const;

  mlir::Value vector_of(llvm::ArrayRef<mlir::Value> parts) { return codegen::vector_of(b, parts); }
  mlir::Value element_of(mlir::Value vector, int i) { return codegen::element_of(b, vector, i); }
  mlir::Value bitcast(mlir::Value value, mlir::Type type);
  Expr operator()(mlir::Value value) const { return {b, value}; }

  /// Whether arithmetic on such a tile takes two columns at a time.
  bool takes_pairs(const TileType& type) const {
    return pairs_floats && type.element.isF32() && type.layout.run_length() > 1;
  }

  Builder& b;
  Instructions& instructions;
  const Chip& chip;
  Expr lane, warp;
  /// On a chip with roles only in one: its other warps lack the registers to keep each pair
  /// aligned.
  bool pairs_floats;

 private:
  std::map<std::vector<int>, Expr> lane_sums_;
};

// Each of these lowers one operation. An empty result means that an error was emitted.

Words lower(Thread& thread, tile::IotaOp op);
Words lower(Thread& thread, tile::ConvertOp op, const Fragment& source);
Words lower(Thread& thread, tile::UnpackOp op, const Fragment& codes, const Fragment& scales);
Words lower(Thread& thread, tile::UnpackNibblesOp op, const Fragment& words,
            const Fragment& scales);
Words repeat_words(const TileType& result, const Fragment& source);
Words lower(Thread& thread, tile::ExchangeOp op, const Fragment& source);
Words lower(Thread& thread, tile::ReduceOp op, const Fragment& source);
Words lower(Thread& thread, tile::ScanOp op, const Fragment& source);
Words lower(Thread& thread, tile::MmaOp op, const Fragment& lhs, const Fragment& rhs,
            const Fragment& sum);
Words lower(Thread& thread, tile::ScaledMmaOp op, llvm::ArrayRef<Fragment> operands);
/// For broadcasts and slices: the source's words at the result's positions, moved by `shift`.
Words select_words(const TileType& result, const Fragment& source, Coord shift);
Words join_words(const TileType& result, llvm::ArrayRef<Fragment> sources);

Words lower(Thread& thread, tile::LoadOp op, const Fragment& address);
Words lower(Thread& thread, tile::FetchOp op, llvm::ArrayRef<Fragment> addresses, Expr stride_bytes,
            const Fragment& mask);
void lower(Thread& thread, tile::StoreOp op, const Fragment& value, const Fragment& address,
           const Fragment* mask);
Words lower(Thread& thread, tile::GatherOp op, llvm::ArrayRef<Fragment> addresses,
            const Fragment& offsets, const Fragment& mask);
void lower(Thread& thread, tile::ScatterOp op, const Fragment& value, const Fragment& address,
           const Fragment& mask);
void count(Thread& thread, Expr amount, Expr address);

/// A shared tile's address is its offset in bytes.
struct SharedPlace {
  mlir::Value memory;
  Expr offset_bytes;
  Expr row;
};
Words lower(Thread& thread, tile::LoadSharedOp op, const SharedPlace& place);
void lower(Thread& thread, tile::StoreSharedOp op, const Fragment& value, const SharedPlace& place);
mlir::LogicalResult lower(Thread& thread, tile::CopyOp op, const Fragment& address,
                          Expr stride_bytes, const Fragment& mask, const SharedPlace& place);
void park(Thread& thread, const Fragment& value, bool as_operand, const SharedPlace& place);
Words unpark(Thread& thread, const TileType& type, const SharedPlace& place);

}  // namespace attngen::codegen
