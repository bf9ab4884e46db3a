// What a vendor supplies to turn tile operations into per-thread code. All values are scalars, and
// narrow floats travel packed in i32 words.
#pragma once

#include <array>

#include "codegen/builder/builder.h"

namespace attngen::codegen {

using Words = llvm::SmallVector<mlir::Value>;

inline constexpr int kGlobalSpace = 1;
inline constexpr int kSharedSpace = 3;

class Instructions {
 public:
  virtual ~Instructions() = default;

  virtual void mark_kernel(mlir::Operation* function, int threads) = 0;
  virtual mlir::Value thread_id() = 0;
  virtual mlir::Value block_id() = 0;
  virtual mlir::Value block_count() = 0;

  /// Another lane's i32. Lane numbers wrap.
  virtual mlir::Value read_lane(mlir::Value value, mlir::Value lane) = 0;
  virtual mlir::Value read_lane_xor(mlir::Value value, int bits) = 0;
  /// An i32 that all lanes share, in a form that tells the compiler so.
  virtual mlir::Value uniform(mlir::Value value) = 0;
  virtual mlir::Value any_lane(mlir::Value condition) = 0;

  virtual mlir::Value exp2(mlir::Value value) = 0;
  virtual mlir::Value log2(mlir::Value value) = 0;
  virtual mlir::Value tanh(mlir::Value value) = 0;

  /// The chip's matrix instruction.
  virtual Words mma(mlir::Type element, const Words& a, const Words& b, const Words& c) = 0;

  /// Bytes `order[0..3]` of a word of FP8 values as two words of f16, times 2 to the chip's
  /// widening exponent.
  virtual std::array<mlir::Value, 2> widen(mlir::Value word, std::array<int, 4> order,
                                           DType type) = 0;

  /// The word of `to` at the same position as a word of `from`, or null if no instruction does so.
  virtual mlir::Value exchange_word(mlir::Value word, const Layout& from, const Layout& to) = 0;

  /// The shared address of `position`, moved by the steps that the bits of the lane's number
  /// select.
  using SharedAddress = llvm::function_ref<mlir::Value(const std::vector<Coord>&, Coord position)>;
  /// A tile's words, from `column` on, by cooperative reads. Empty if its layout does not suit
  /// them.
  virtual Words read_matrices(const TileType& tile, int column, SharedAddress address) = 0;

  /// Copies `bytes` bytes if `valid`. Otherwise reads nothing and writes zeros.
  virtual void copy(mlir::Value to, mlir::Value from, int bytes, mlir::Value valid) = 0;
  virtual void commit() = 0;
  virtual void wait(int pending) = 0;
  virtual void barrier(tile::Scope scope) = 0;
};

}  // namespace attngen::codegen
