// What all of AMD's chips do alike. cdna.cpp and wave32.cpp add the rest.
#pragma once

#include <memory>

#include "llvm/ADT/DenseSet.h"

#include "codegen/amd/chips.h"
#include "codegen/threads/instructions.h"

namespace attngen::codegen::amd {

void register_rocdl(mlir::DialectRegistry& registry);
std::unique_ptr<Instructions> make_cdna_instructions(Builder& builder, const AmdChip& chip);
std::unique_ptr<Instructions> make_wave32_instructions(Builder& builder, const AmdChip& chip);

class AmdInstructions : public Instructions {
 public:
  using Value = mlir::Value;
  using Type = mlir::Type;

  void finish_kernel(mlir::Operation* function, int threads) override;
  Value thread_id() override;
  Value block_id() override;
  Value block_count() override;

  Value read_lane(Value value, Value lane) override;
  Value read_lane_of_16(Value value, int lane) override;
  Value uniform(Value value) override;
  Value any_lane(Value condition) override;
  Words together(const Words& scalars) override;

  Value exp2(Value value) override;
  Value log2(Value value) override;
  Value tanh(Value value) override;

  Value permute(Value low, Value high, std::array<int, 4> bytes) override;
  Value narrow(Value low, Value high, Type element, bool roughly) override;
  Value quantise(std::array<Value, 4> values, DType type, bool roughly) override;
  std::array<Value, 2> widen(Value word, std::array<int, 4> order, DType type) override;
  Value exchange_word(Value /*word*/, const Layout& /*from*/, const Layout& /*to*/) override {
    return {};
  }

  Value fetch(const GlobalRead& from, Type type) override;
  void mark_own(mlir::Operation* load) override { own_loads_.insert(load); }
  void commit() override;

 protected:
  /// The most that a counter of loads can tell.
  static constexpr int kMostLoads = 63;

  /// `buffer_flags` are the last word of a raw buffer's descriptor.
  AmdInstructions(Builder& b, const AmdChip& chip, int buffer_flags);

  /// The lower or upper two FP8 values of a word, as f16.
  virtual Value convert_pair(Value word, bool upper, DType type);
  Value widen_nibbles(const Nibbles& nibbles) override;
  /// Moves values within each 16 lanes.
  Value move_in_row(Value value, int control);
  Words elements(Value vector);
  Value assembly(Type result, llvm::StringRef text, llvm::StringRef constraints,
                 mlir::ValueRange operands, bool is_volatile = false);

  void hold_order();
  /// Counts a copy into shared memory, and gives where it must be told to write.
  Value begin_copy(Value to, const GlobalRead& from);
  /// The instructions in so many groups of copies, at the least.
  int copies_in(int groups) const {
    return std::min(groups * least_copies_.value_or(0), kMostLoads);
  }
  Value buffer(const GlobalRead& from);
  static Expr lane_offset(const GlobalRead& from);
  Value row_or_zeros(const GlobalRead& from);

  const AmdChip& chip_;
  Type f32_ = b_.getF32Type();
  /// Reads of shared memory claim not to alias the copies. Otherwise LLVM would wait for all copies
  /// before each read, and not only for those that the schedule names.
  mlir::ArrayAttr copies_;

 private:
  Expr shifted_right(Value word, int bits);
  Value widen_by_bits(Value word, int low, int high, DType type);
  Type pointer(int space);
  void request_code_object_v5(mlir::ModuleOp module);
  void open_group();

  int buffer_flags_;
  llvm::DenseSet<mlir::Operation*> own_loads_;
  bool group_is_open_ = false;
  int group_copies_ = 0;
  std::optional<int> least_copies_;
};

}  // namespace attngen::codegen::amd
