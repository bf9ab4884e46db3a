// The parts of Instructions that need no vendor's help.
#include "codegen/threads/instructions.h"

#include <cmath>

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace attngen::codegen {

using namespace mlir;

Value global_pointer(Expr address) {
  Builder& b = address.builder();
  return LLVM::IntToPtrOp::create(b, LLVM::LLVMPointerType::get(b.getContext(), kGlobalSpace),
                                  address.value());
}

Value advance(Builder& b, Value pointer, Expr bytes) {
  const Value offset = bytes ? bytes.value() : b.i32(static_cast<int>(bytes.number())).value();
  return LLVM::GEPOp::create(b, pointer.getType(), b.getI8Type(), pointer, ValueRange{offset},
                             LLVM::GEPNoWrapFlags::none);
}

Value vector_of(Builder& b, ArrayRef<Value> elements) {
  if (elements.size() == 1) return elements[0];
  Value vector = LLVM::PoisonOp::create(
      b, VectorType::get(static_cast<std::int64_t>(elements.size()), elements[0].getType()));
  for (auto [index, element] : llvm::enumerate(elements)) {
    vector = LLVM::InsertElementOp::create(b, vector, element, b.i32(index).value());
  }
  return vector;
}

Value element_of(Builder& b, Value vector, int index) {
  if (!isa<VectorType>(vector.getType())) return vector;
  return LLVM::ExtractElementOp::create(b, vector, b.i32(index).value());
}

Value Instructions::narrow(Value low, Value high, Type element, bool /*roughly*/) {
  return bitcast(
      LLVM::FPTruncOp::create(b_, VectorType::get(2, element), vector_of(b_, {low, high})), i32_);
}

Value Instructions::quantise(std::array<Value, 4> values, DType type, bool /*roughly*/) {
  constexpr int kFractionBits = 23;
  constexpr int kExponentMask = 0xFF << kFractionBits;
  const Fp8Format format = fp8_format(type);
  const int dropped_bits = kFractionBits - format.fraction_bits;
  const int least_normal = (128 - format.bias) << kFractionBits;
  Expr word = b_.i32(0);
  for (auto [byte, value] : llvm::enumerate(values)) {
    const Expr x(b_, value);
    const Expr size = min(abs(x), format.largest);
    // Adding a float whose last bit is worth one FP8 step rounds to a whole number of steps.
    const Expr binade = max(codegen::bitcast(size) & kExponentMask, least_normal);
    const Expr rounder = binade + (dropped_bits << kFractionBits);
    const Expr steps = codegen::bitcast(size + codegen::bitcast(rounder)) - rounder;
    Expr code = steps + (binade - least_normal) / (1 << dropped_bits);
    const Expr sign = codegen::bitcast(x) / (1 << 24) & 0x80;
    code = format.has_negative_zero ? code | sign : select(equal(code, 0), code, code | sign);
    code = select(equal(x, x), code, format.has_negative_zero ? 0x7F : 0x80);
    word = word | code * (1 << 8 * byte);
  }
  return word.value();
}

std::array<Value, 2> Instructions::unpack(Value word, Value scale, int exponent) {
  const Expr factor = Expr(b_, scale) * std::ldexp(1.0, -exponent);
  const auto [low, high] = widen(word, {0, 1, 2, 3}, DType::E4M3);
  return {to_bf16(low, factor), to_bf16(high, factor)};
}

Value Instructions::to_bf16(Value halves, Expr factor) {
  const auto product = [&](int index) {
    const Value half = element_of(b_, bitcast(halves, halves_), index);
    return (Expr(b_, LLVM::FPExtOp::create(b_, b_.getF32Type(), half)) * factor).value();
  };
  const Value low = product(0);
  // A code times a power of two is exact, so its low half is zeros.
  const auto bits = [&](Value value) { return bitcast(value, b_.getI32Type()); };
  return permute(bits(low), bits(product(1)), {2, 3, 6, 7});
}

Value Instructions::load_or_skip(const GlobalRead& from, Type type) {
  Expr data(b_, LLVM::ZeroOp::create(b_, type));
  b_.when(from.valid, {&data}, [&] {
    const Value pointer = advance(b_, global_pointer(from.row()), from.column_bytes);
    data = {b_, LLVM::LoadOp::create(b_, type, pointer, from.bytes)};
  });
  return data.value();
}

Value Instructions::bitcast(Value value, Type type) {
  return value.getType() == type ? value : LLVM::BitcastOp::create(b_, type, value);
}

Value Instructions::intrinsic(StringRef name, ValueRange operands, Type result) {
  return LLVM::CallIntrinsicOp::create(b_, result ? result : operands[0].getType(),
                                       b_.getStringAttr(name), operands)
      .getResult(0);
}

Expr Instructions::spread(Value word, int low, int high) {
  constexpr int kZero = 4;
  return {b_, permute(word, constant(0), {kZero, low, kZero, high})};
}

Value Instructions::widen_e5m2(Value word, int low, int high, DType type) {
  const Expr bits = spread(word, low, high);
  if (type == DType::E5M2) return bits.value();

  // As an f16, an FNUZ code is twice its value, but its largest exponent means infinity there.
  // So lower that exponent by one, and halve all the others.
  constexpr unsigned kExponentOne = 0x0400;
  const Expr largest =
      (((bits & twice(0x7C00)) + twice(kExponentOne)) / (1 << 5)) & twice(kExponentOne);
  const Value half_or_one = bitcast((largest + twice(0x3800)).value(), halves_);
  return bitcast(LLVM::FMulOp::create(b_, bitcast((bits - largest).value(), halves_), half_or_one),
                 i32_);
}

}  // namespace attngen::codegen
