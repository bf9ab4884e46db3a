// Inline PTX, for the instructions of warp groups.
#pragma once

#include <fmt/format.h>

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

#include "codegen/threads/groups.h"

namespace attngen::codegen::nvidia {

inline constexpr const char* kElect = ".reg .pred one; elect.sync _|one, 0xffffffff;\n";

/// One statement of inline PTX, which no access to memory moves across.
class Assembly {
 public:
  /// `outputs` float32 registers come first. The first inputs may be `tied` to them.
  explicit Assembly(Builder& b, int outputs = 0, const Words& tied = {})
      : b_(b), outputs_(outputs), inputs_(tied) {
    // A sum without a first value is written before the last input is read.
    for (int i = 0; i < outputs; ++i) constraints_ += tied.empty() ? "=&f," : "=f,";
    for (std::size_t i = 0; i < tied.size(); ++i) constraints_ += std::to_string(i) + ",";
  }

  /// Gives the operand's name.
  std::string input(mlir::Value value) {
    const auto pointer = llvm::dyn_cast<mlir::LLVM::LLVMPointerType>(value.getType());
    const bool wide = pointer && pointer.getAddressSpace() != kSharedSpace;
    if (pointer && !wide) value = mlir::LLVM::PtrToIntOp::create(b_, b_.getI32Type(), value);
    inputs_.push_back(value);
    constraints_ += wide ? "l," : value.getType().isF32() ? "f," : "r,";
    return fmt::format("${}", outputs_ + inputs_.size() - 1);
  }

  Words run(const std::string& text) {
    llvm::SmallVector<mlir::Type, 1> result;
    if (outputs_ > 0) {
      result.push_back(outputs_ == 1 ? mlir::Type(b_.getF32Type())
                                     : mlir::LLVM::LLVMStructType::getLiteral(
                                           b_.getContext(), llvm::SmallVector<mlir::Type>(
                                                                outputs_, b_.getF32Type())));
    }
    auto op = mlir::LLVM::InlineAsmOp::create(
        b_, result, inputs_,
        llvm::ArrayRef{
            b_.getNamedAttr("asm_string", b_.getStringAttr("{\n" + text + "\n}")),
            b_.getNamedAttr("constraints", b_.getStringAttr(constraints_ + "~{memory}"))});
    op.setHasSideEffects(true);
    if (outputs_ == 1) return {op.getRes()};
    return llvm::map_to_vector(llvm::seq<std::int64_t>(outputs_),
                               [&](std::int64_t i) -> mlir::Value {
                                 return mlir::LLVM::ExtractValueOp::create(b_, op.getRes(), i);
                               });
  }

 private:
  Builder& b_;
  int outputs_;
  Words inputs_;
  std::string constraints_;
};

/// A matrix descriptor. Its low word holds the start, and so is all that changes from step to step.
class Descriptor {
 public:
  Descriptor(Builder& b, Assembly& assembly, const SharedFactor& factor, const char* name,
             unsigned flags = 0)
      : factor_(factor), name_(name) {
    constexpr int kBlockBytes = 128;  // 8 rows of 16 bytes
    const int swizzle = factor.swizzle_bytes;
    const int leading_bytes =
        swizzle > 0 && factor.depth_runs_along_rows ? 16 : factor.slab_size_bytes;
    const int stride_bytes = swizzle > 0 ? 8 * swizzle : kBlockBytes;
    high_ = stride_bytes / 16 | (swizzle == 128 ? 1U : swizzle == 64 ? 2U : 0U) << 30 | flags;
    const Expr start(b, mlir::LLVM::PtrToIntOp::create(b, b.getI32Type(), factor.start));
    low_ = assembly.input(((start & 0x3FFFF) / 16 | leading_bytes / 16 << 16).value());
  }

  std::string set_to(std::size_t step) const {
    return fmt::format("add.u32 low, {}, {}; mov.b32 high, {:#x}; mov.b64 {}, {{low, high}};\n",
                       low_, factor_.step_offsets_bytes[step] / 16, high_, name_);
  }

 private:
  const SharedFactor& factor_;
  const char* name_;
  std::string low_;
  unsigned high_;
};

}  // namespace attngen::codegen::nvidia
