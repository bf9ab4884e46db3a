// The parts of Instructions that need no vendor's help.
#include "codegen/threads/instructions.h"

#include <cmath>

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

#include "codegen/format/decode.h"
#include "codegen/format/encode.h"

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
  const Fp8Format format = fp8_format(type);
  Expr word = b_.i32(0);
  for (auto [byte, value] : llvm::enumerate(values)) {
    const Expr x(b_, value);
    Expr code = round_magnitude(x, format).code;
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
  return {to_bf16(low, {factor, factor}), to_bf16(high, {factor, factor})};
}

Words Instructions::widen_all(ArrayRef<Bytes> words, DType type) {
  Words halves;
  for (const auto& [word, order] : words) {
    llvm::append_range(
        halves, type == DType::INT8 ? widen_integers(word, order) : widen(word, order, type));
  }
  return halves;
}

Words Instructions::unpack_all(const Words& words, const Words& scales,
                               const Layout& /*scale_layout*/, int exponent) {
  Words halves;
  for (auto [word, scale] : llvm::zip_equal(words, scales))
    llvm::append_range(halves, unpack(word, scale, exponent));
  return halves;
}

// With its sign flipped, a byte is the last bits of an f16 from 1024 on.
std::array<Value, 2> Instructions::widen_integers(Value word, std::array<int, 4> order) {
  constexpr int kFiller = 4;
  constexpr unsigned k1152 = 0x6480;
  const Value biased = (Expr(b_, word) ^ twice(0x8080)).value();
  const auto pair = [&](int low, int high) {
    const Value bits = permute(biased, constant(twice(0x6464)), {low, kFiller, high, kFiller});
    return bitcast(
        LLVM::FSubOp::create(b_, bitcast(bits, halves_), bitcast(constant(twice(k1152)), halves_)),
        i32_);
  };
  return {pair(order[0], order[1]), pair(order[2], order[3])};
}

Value Instructions::unpack_nibbles(const Nibbles& nibbles, Type element, int exponent,
                                   const Chip& chip) {
  const auto& [low, high, have_powers] = nibbles;
  const int left = chip.widening_exponent(chip.target, DType::NVFP4);
  const Value codes = widen_nibbles(nibbles);
  if (element.isBF16()) {
    return to_bf16(codes, {scale_of(low, have_powers) * std::ldexp(1.0, -left),
                           scale_of(high, have_powers) * std::ldexp(1.0, -left)});
  }
  const auto shifted = [&](Value halves, int by) {
    constexpr int kBias = 15, kFractionBits = 10;
    return by == 0 ? halves
                   : multiply(halves, constant(twice((kBias + by) << kFractionBits)), element);
  };
  const auto widened = [&](Value word, int pair) {
    return shifted(widen(word, {0, 1, 2, 3}, DType::E4M3)[pair],
                   -chip.widening_exponent(chip.target, DType::E4M3));
  };
  Value scales;
  if (have_powers) {
    scales = narrow(scale_of(low, true).value(), scale_of(high, true).value(), element, false);
  } else if (nibbles.share_scale()) {
    // A product takes either half of a register for both of its own, at no cost.
    const Value pair = bitcast(widened(low.scale, low.scale_byte / 2), halves_);
    const Value half = element_of(b_, pair, low.scale_byte % 2);
    scales = vector_of(b_, {half, half});
  } else {
    const int second = 4 + high.scale_byte;
    scales = widened(permute(low.scale, high.scale, {low.scale_byte, second, 0, 0}), 0);
  }
  return multiply(shifted(codes, exponent - left), scales, element);
}

Expr Instructions::raised(const Nibble& nibble) {
  return Expr(b_, nibble.word) * (nibble.index % 2 == 0 ? 16 : 1);
}

Expr Instructions::in_one_byte(const Nibbles& nibbles) {
  const Expr lowered = Expr(b_, nibbles.low.word) >> nibbles.low.index % 2 * 4;
  return (lowered & twice(0x0F0F)) | (raised(nibbles.high) & twice(0xF0F0));
}

Expr Instructions::scale_of(const Nibble& nibble, bool is_power) {
  const Expr byte = Expr(b_, nibble.scale) >> 8 * nibble.scale_byte;
  if (is_power) return scale_of_exponent(byte & 0xFF);
  return codegen::bitcast((byte & 0x7F) * (1 << 20) | (byte & 0x80) * (1 << 24)) * 0x1p120;
}

Value Instructions::multiply(Value a, Value b, Type element) {
  const Type pair = VectorType::get(2, element);
  return bitcast(LLVM::FMulOp::create(b_, bitcast(a, pair), bitcast(b, pair)), i32_);
}

Value Instructions::to_bf16(Value halves, std::array<Expr, 2> factors) {
  const auto product = [&](int index) {
    const Value half = element_of(b_, bitcast(halves, halves_), index);
    const Expr value(b_, LLVM::FPExtOp::create(b_, b_.getF32Type(), half));
    // An FMA, unlike a product, may widen its own operand.
    return (factors[index] ? fma(value, factors[index], 0) : value).value();
  };
  const Value low = product(0);
  // The product is exact, so its low half is zeros.
  const auto bits = [&](Value value) { return bitcast(value, b_.getI32Type()); };
  return permute(bits(low), bits(product(1)), {2, 3, 6, 7});
}

Value Instructions::load_or_skip(const GlobalRead& from, Type type) {
  Expr data(b_, LLVM::ZeroOp::create(b_, type));
  b_.when(from.valid, {&data}, [&] {
    const Value pointer = advance(b_, global_pointer(from.row()), from.column_bytes);
    data = {b_, LLVM::LoadOp::create(b_, type, pointer, from.alignment())};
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
