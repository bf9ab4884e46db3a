// What a vendor supplies to turn tile operations into per-thread code. All values are scalars, and
// narrow floats travel packed in i32 words.
#pragma once

#include <array>

#include "codegen/builder/builder.h"

namespace attngen::codegen {

using Words = llvm::SmallVector<mlir::Value>;

inline constexpr int kGlobalSpace = 1;
inline constexpr int kSharedSpace = 3;

/// One lane's share of a masked read. Its address is the sum of the first four.
struct GlobalRead {
  Expr base;         ///< An i64, which all lanes share unless the read `gathers`.
  Expr lane_bytes;   ///< An i64 of this lane's own.
  Expr row_bytes;    ///< An i64 that all lanes share.
  int column_bytes;  ///< At most a row's size.
  bool gathers;
  int bytes;
  Expr valid;  ///< Otherwise nothing is read, and the data is zeros.
  bool is_word_aligned = false;

  int alignment() const { return is_word_aligned ? 4 : bytes; }
  Expr row() const { return base + lane_bytes + row_bytes; }
};

mlir::Value global_pointer(Expr address);
mlir::Value advance(Builder& b, mlir::Value pointer, Expr bytes);

class GroupInstructions;

class Instructions {
 public:
  explicit Instructions(Builder& builder) : b_(builder) {}
  virtual ~Instructions() = default;

  /// Once the kernel's body is complete.
  virtual void finish_kernel(mlir::Operation* function, int threads) = 0;
  virtual mlir::Value thread_id() = 0;
  virtual mlir::Value block_id() = 0;
  virtual mlir::Value block_count() = 0;

  /// The lane's number in its low bits, as a value that no compiler can relate to an earlier one.
  virtual mlir::Value fresh_lane() {
    const mlir::Value id = thread_id();
    return read_lane(id, id);
  }

  /// Another lane's i32. Lane numbers wrap.
  virtual mlir::Value read_lane(mlir::Value value, mlir::Value lane) = 0;
  virtual mlir::Value read_lane_xor(mlir::Value value, int bits) = 0;
  /// The i32 of one lane among this lane's 16, or null if that is no cheaper than `read_lane`.
  virtual mlir::Value read_lane_of_16(mlir::Value /*value*/, int /*lane*/) { return {}; }
  /// An i32 that all lanes share, in a form that tells the compiler so.
  virtual mlir::Value uniform(mlir::Value value) = 0;
  /// The value of lane `lane` among each four. Empty if the chip has nothing better than read_lane.
  virtual mlir::Value read_lane_of_4(mlir::Value /*value*/, int /*lane*/) { return {}; }
  /// See tile.together.
  virtual Words together(const Words& scalars) { return scalars; }
  virtual mlir::Value any_lane(mlir::Value condition) = 0;

  virtual mlir::Value exp2(mlir::Value value) = 0;
  virtual mlir::Value log2(mlir::Value value) = 0;
  virtual mlir::Value tanh(mlir::Value value) = 0;

  struct Factor {
    DType type;
    Words words;
    mlir::Value scale;  ///< Only for Factors::Blocks.
  };
  /// One of the chip's instructions for a single warp.
  virtual Words mma(const Matrix& matrix, const Factor& a, const Factor& b, const Words& c) = 0;

  /// Null if the chip has no warp groups.
  virtual GroupInstructions* groups() { return nullptr; }

  /// Four bytes of two words. Those of `low` are 0 to 3, and those of `high` 4 to 7.
  virtual mlir::Value permute(mlir::Value low, mlir::Value high, std::array<int, 4> bytes) = 0;

  /// Two f32 as one word of 16-bit floats. See tile.convert for `roughly`.
  virtual mlir::Value narrow(mlir::Value low, mlir::Value high, mlir::Type element, bool roughly);

  /// Four f32 as one word of FP8. Overflow and infinity saturate, and NaN stays NaN; but `roughly`
  /// allows none of them.
  virtual mlir::Value quantise(std::array<mlir::Value, 4> values, DType type, bool roughly);

  /// Bytes `order[0..3]` of a word of FP8 values as two words of f16, times 2 to the chip's
  /// widening exponent.
  virtual std::array<mlir::Value, 2> widen(mlir::Value word, std::array<int, 4> order,
                                           DType type) = 0;

  /// A word of OCP's e4m3 times a power of two, as two words of bf16. `exponent` is that of
  /// `widen`.
  virtual std::array<mlir::Value, 2> unpack(mlir::Value word, mlir::Value scale, int exponent);

  /// `widen` of each word, for a chip that takes several at once.
  struct Bytes {
    mlir::Value word;
    std::array<int, 4> order;
  };
  virtual Words widen_all(llvm::ArrayRef<Bytes> words, DType type);
  /// Likewise `unpack`. `scale_layout` tells which lanes have the same scales.
  virtual Words unpack_all(const Words& words, const Words& scales, const Layout& scale_layout,
                           int exponent);

  /// As `widen`, for int8.
  std::array<mlir::Value, 2> widen_integers(mlir::Value word, std::array<int, 4> order);

  /// One of a word's E2M1 codes, and a word whose low byte is its scale.
  struct Nibble {
    mlir::Value word;
    int index;
    mlir::Value scale;
    int scale_byte;
  };
  /// They lie in the same byte of their words.
  struct Nibbles {
    bool share_scale() const {
      return low.scale == high.scale && low.scale_byte == high.scale_byte;
    }

    Nibble low, high;
    bool have_powers;
  };
  /// One word of the result of tile.unpack_nibbles.
  virtual mlir::Value unpack_nibbles(const Nibbles& nibbles, mlir::Type element, int exponent,
                                     const Chip& chip);

  /// The word of `to` at the same position as a word of `from`, or null if no instruction does so.
  virtual mlir::Value exchange_word(mlir::Value word, const Layout& from, const Layout& to) = 0;

  /// The shared address of `position`, moved by the steps that the bits of the lane's number
  /// select.
  using SharedAddress = llvm::function_ref<mlir::Value(const std::vector<Coord>&, Coord position)>;
  /// A tile's words, from `column` on, by cooperative reads. Empty if its layout does not suit
  /// them.
  virtual Words read_matrices(const TileType& tile, int column, SharedAddress address) = 0;

  /// `type` is an i32 or a vector of them.
  mlir::Value load_or_skip(const GlobalRead& from, mlir::Type type);
  virtual mlir::Value fetch(const GlobalRead& from, mlir::Type type) {
    return load_or_skip(from, type);
  }

  /// On a chip that copies in lane order, `to` is where the first lane writes.
  virtual void copy(mlir::Value to, const GlobalRead& from) = 0;
  /// Of a load whose memory the block itself has written.
  virtual void mark_own(mlir::Operation* /*load*/) {}
  /// See tile.follow.
  virtual void follow() {}
  virtual void commit() = 0;
  virtual void wait(int pending) = 0;
  virtual void barrier(tile::Scope scope) = 0;
  /// See tile.phase.
  virtual void phase(bool /*multiplies*/) { barrier(tile::Scope::Block); }

 protected:
  mlir::Value constant(int value) { return b_.i32(value).value(); }
  mlir::Value bitcast(mlir::Value value, mlir::Type type);
  mlir::Value intrinsic(llvm::StringRef name, mlir::ValueRange operands, mlir::Type result = {});

  /// The codes as a word of f16, times 2 to the chip's widening exponent.
  virtual mlir::Value widen_nibbles(const Nibbles& nibbles) = 0;
  /// A word in which the code is the upper half of its byte, and one in which both share that byte.
  Expr raised(const Nibble& nibble);
  Expr in_one_byte(const Nibbles& nibbles);
  Expr scale_of(const Nibble& nibble, bool is_power);
  /// Of two words of 16-bit floats.
  mlir::Value multiply(mlir::Value a, mlir::Value b, mlir::Type element);

  /// A word of f16 values, times any factors, that leave each at most 8 bits, as a word of bf16.
  mlir::Value to_bf16(mlir::Value halves, std::array<Expr, 2> factors);
  /// Bytes `low` and `high` of a word, as the upper bytes of its two halves.
  Expr spread(mlir::Value word, int low, int high);
  /// Widens two values of either type that has five exponent bits.
  mlir::Value widen_e5m2(mlir::Value word, int low, int high, DType type);
  static constexpr int twice(unsigned half) { return static_cast<int>(half << 16 | half); }

  Builder& b_;
  mlir::Type i32_ = b_.getI32Type();
  mlir::Type halves_ = mlir::VectorType::get(2, b_.getF16Type());
};

mlir::Value vector_of(Builder& b, llvm::ArrayRef<mlir::Value> elements);
mlir::Value element_of(Builder& b, mlir::Value vector, int index);

}  // namespace attngen::codegen
