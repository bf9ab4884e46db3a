// cvt: between integers, floating-point types and their packed pairs.
#include <algorithm>
#include <cmath>

#include "tools/sim/ptx/elementwise.h"
#include "tools/sim/ptx/instructions/float_values.h"
#include "tools/sim/ptx/opcodes.h"

namespace attngen::sim::ptx {
namespace {

using Word = std::uint32_t;
using Wide = __int128;  // Holds every signed and unsigned 64-bit value.

constexpr std::uint8_t kRoundsToInteger = 1;

Wide integer_of(Type type, std::uint64_t bits) {
  bits = extend(type, bits);
  return is_signed(type) ? Wide{static_cast<std::int64_t>(bits)} : Wide{bits};
}

std::uint64_t saturated(Type type, Wide value) {
  const Wide limit = Wide{1} << (bits_of(type) - (is_signed(type) ? 1 : 0));
  return static_cast<std::uint64_t>(std::clamp(value, is_signed(type) ? -limit : 0, limit - 1));
}

// In cvt, .ftz concerns f32 alone.
double source_value(const Mode& mode, std::uint64_t bits) {
  const double value =
      value_of(mode.source_type, bits, mode.flush_subnormals && mode.source_type == Type::kF32);
  return mode.variant == kRoundsToInteger ? round_to_integer(value, mode.rounding) : value;
}

std::uint64_t result_bits(const Mode& mode, double value) {
  if (mode.type == Type::kF64) return std::bit_cast<std::uint64_t>(clamped(mode, value));
  const Word bits = rounded_bits(mode, value, mode.flush_subnormals && mode.type == Type::kF32);
  return mode.type == Type::kTF32 ? bits << 13 : bits;
}

std::uint64_t integer_from_integer(const Mode& mode, std::uint64_t bits) {
  return extend(mode.type, extend(mode.source_type, bits));
}

std::uint64_t saturate_integer(const Mode& mode, std::uint64_t bits) {
  return saturated(mode.type, integer_of(mode.source_type, bits));
}

std::uint64_t integer_from_float(const Mode& mode, std::uint64_t bits) {
  const double value = source_value(mode, bits);
  if (!std::isnan(value)) {
    return saturated(mode.type, static_cast<Wide>(std::clamp(value, -0x1p64, 0x1p64)));
  }
  const bool any_64_bits = mode.source_type == Type::kF64 || bits_of(mode.type) == 64;
  return any_64_bits ? extend(mode.type, std::uint64_t{1} << (bits_of(mode.type) - 1)) : 0;
}

std::uint64_t float_from_integer(const Mode& mode, std::uint64_t bits) {
  // Two parts that doubles hold exactly.
  const Wide value = integer_of(mode.source_type, bits);
  const auto high = static_cast<double>(static_cast<std::int64_t>(value >> 32)) * 0x1p32;
  const auto low = static_cast<double>(static_cast<Word>(value));
  if (mode.type != Type::kF64) return result_bits(mode, add_to_odd(high, low));

  double result = high + low;
  const Wide excess = static_cast<Wide>(result) - value;
  const bool inward = mode.rounding == Rounding::kTowardZero;
  if (excess > 0 && (mode.rounding == Rounding::kDown || (inward && value > 0))) {
    result = std::nextafter(result, -HUGE_VAL);
  } else if (excess < 0 && (mode.rounding == Rounding::kUp || (inward && value < 0))) {
    result = std::nextafter(result, HUGE_VAL);
  }
  return result_bits(mode, result);
}

std::uint64_t float_from_float(const Mode& mode, std::uint64_t bits) {
  return result_bits(mode, source_value(mode, bits));
}

// The first source goes to the high half.
Word pair_from_floats(const Mode& mode, Word high, Word low) {
  return float_from_float(mode, high) << bits_of(mode.type) / 2 | float_from_float(mode, low);
}

Word pair_from_pair(const Mode& mode, Word pair) {
  return pair_from_floats(mode, pair >> bits_of(mode.source_type) / 2, pair);
}

template <class Half>
Word halves_from_floats(float high, float low) {
  return Half::narrow(high) << 16 | Half::narrow(low);
}

template <class Fp8>
Word halves_from_fp8(Word pair) {
  return halves_from_floats<Float16>(Fp8::widen(pair >> 8), Fp8::widen(pair));
}

float float_from_s32(std::int32_t value) { return static_cast<float>(value); }

template <auto kConversion, class To, class From>
To between_registers(const Mode& mode, From bits) {
  return static_cast<To>(kConversion(mode, bits));
}

// An integer may sit in a register that is wider than its type.
template <auto kConversion>
void bind_scalar(Decoder& decoder) {
  const auto is_wide = [&](std::size_t index, Type type) {
    return bits_of(type) == 64 ||
           decoder.register_storage(decoder.operand(index)) == Storage::kDouble;
  };
  const bool from_wide = is_wide(1, decoder.out.mode.source_type);
  const auto bind_to = [&]<class To>(To) {
    from_wide ? bind<between_registers<kConversion, To, std::uint64_t>>(decoder)
              : bind<between_registers<kConversion, To, Word>>(decoder);
  };
  is_wide(0, decoder.out.mode.type) ? bind_to(std::uint64_t{}) : bind_to(Word{});
}

// The conversions of inner loops, without modifiers, in forms that vectorise.
bool bind_fast(Decoder& decoder) {
  const auto is = [&](Type to, Type from) {
    return decoder.out.mode.type == to && decoder.out.mode.source_type == from;
  };
  if (is(Type::kF32, Type::kF16)) {
    bind<&Float16::widen>(decoder);
  } else if (is(Type::kF32, Type::kBF16)) {
    bind<&BFloat16::widen>(decoder);
  } else if (is(Type::kF16, Type::kF32)) {
    bind<&Float16::narrow>(decoder);
  } else if (is(Type::kBF16, Type::kF32)) {
    bind<&BFloat16::narrow>(decoder);
  } else if (is(Type::kF16x2, Type::kF32)) {
    bind<halves_from_floats<Float16>>(decoder);
  } else if (is(Type::kBF16x2, Type::kF32)) {
    bind<halves_from_floats<BFloat16>>(decoder);
  } else if (is(Type::kF16x2, Type::kE4M3x2)) {
    bind<halves_from_fp8<E4M3>>(decoder);
  } else if (is(Type::kF16x2, Type::kE5M2x2)) {
    bind<halves_from_fp8<E5M2>>(decoder);
  } else if (is(Type::kF32, Type::kS32)) {
    bind<float_from_s32>(decoder);
  } else {
    return false;
  }
  return true;
}

void check_types(Decoder& decoder) {
  const Mode& mode = decoder.out.mode;
  const Type to = mode.type;
  const Type from = mode.source_type;
  const bool pair_is_legal = from == Type::kF32 || (is_fp8(to) && from == Type::kF16x2) ||
                             (to == Type::kF16x2 && is_fp8(from) && is_pair(from));
  const bool scalar_is_legal = !is_pair(from) && !is_fp8(from) && !is_fp8(to) &&
                               from != Type::kTF32 && from != Type::kPred && to != Type::kPred;
  if (!(is_pair(to) ? pair_is_legal : scalar_is_legal)) decoder.unsupported();
  if (to == Type::kF32x2 || from == Type::kF32x2) decoder.unsupported();
  if (is_fp8(to) || is_fp8(from)) decoder.require_sm(89);
  if (is_fp8(to) && !mode.saturate_finite) decoder.refuse("needs .satfinite");
  if ((is_bfloat(to) && from != Type::kF32) || (is_bfloat(from) && to != Type::kF32)) {
    decoder.require_sm(90);
  }
}

Word halves_from_nibbles(Word byte) {
  return halves_from_floats<Float16>(widen_e2m1(byte >> 4), widen_e2m1(byte));
}

void decode_from_nibbles(Decoder& decoder) {
  decoder.require_sm(100);
  if (decoder.target().suffix == 0) decoder.refuse("needs a target that ends in 'a' or 'f'");
  if (!decoder.take("rn")) decoder.refuse("needs .rn");
  decoder.take_type({Type::kF16x2});
  bind<halves_from_nibbles>(decoder);
}

void decode_convert(Decoder& decoder) {
  if (decoder.take("e2m1x2")) return decode_from_nibbles(decoder);
  Mode& mode = decoder.out.mode;
  mode.type = decoder.take_type();
  mode.source_type = decoder.take_type();
  if (const auto rounding = decoder.take_one_of({"rni", "rzi", "rmi", "rpi"})) {
    mode.rounding = static_cast<Rounding>(*rounding);
    mode.variant = kRoundsToInteger;
  } else if (!decoder.take_rounding() && decoder.take("rna")) {
    mode.rounding = Rounding::kNearestAway;
  }
  mode.flush_subnormals = decoder.take("ftz");
  mode.saturate = decoder.take("sat");
  mode.saturate_finite = decoder.take("satfinite");
  mode.relu = decoder.take("relu");
  check_types(decoder);

  const bool plain = mode.rounding == Rounding::kNearestEven && mode.variant == 0 &&
                     !mode.flush_subnormals && !mode.saturate && !mode.saturate_finite &&
                     !mode.relu;
  if (plain && decoder.register_storage(decoder.operand(1)) != Storage::kDouble &&
      bind_fast(decoder)) {
    return;
  }
  if (is_pair(mode.source_type)) return bind<pair_from_pair>(decoder);
  if (is_pair(mode.type)) return bind<pair_from_floats>(decoder);
  if (is_float(mode.type)) {
    return is_float(mode.source_type) ? bind_scalar<float_from_float>(decoder)
                                      : bind_scalar<float_from_integer>(decoder);
  }
  if (is_float(mode.source_type)) {
    if (mode.variant != kRoundsToInteger) decoder.refuse("needs an integer rounding mode");
    return bind_scalar<integer_from_float>(decoder);
  }
  mode.saturate ? bind_scalar<saturate_integer>(decoder)
                : bind_scalar<integer_from_integer>(decoder);
}

constexpr auto kOpcodes = std::to_array<Opcode>({{"cvt", decode_convert}});

}  // namespace

std::span<const Opcode> convert_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::ptx
