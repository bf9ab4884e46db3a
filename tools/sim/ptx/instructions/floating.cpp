// Floating-point arithmetic. An operation is written once, on doubles, for every type and modifier.
// The few that fill inner loops also have a form that vectorises.
#include <cfenv>
#include <cmath>
#include <limits>
#include <tuple>

#include "tools/sim/ptx/elementwise.h"
#include "tools/sim/ptx/instructions/float_values.h"
#include "tools/sim/ptx/opcodes.h"

namespace attngen::sim::ptx {
namespace {

using Word = std::uint32_t;

// Operations on values of 32 bits or fewer. Each result is exact, or rounds as the exact one would.
double add(const Mode& mode, double a, double b) {
  // An exact zero sum of opposite signs is -0 when rounding down, and +0 otherwise.
  return mode.rounding == Rounding::kDown ? -add_to_odd(-a, -b) : add_to_odd(a, b);
}
double subtract(const Mode& mode, double a, double b) { return add(mode, a, -b); }
double multiply(const Mode& /*mode*/, double a, double b) { return a * b; }
double fused(const Mode& mode, double a, double b, double c) { return add(mode, a * b, c); }
double divide(const Mode& /*mode*/, double a, double b) { return a / b; }
double divide_fast(const Mode& /*mode*/, double a, double b) {
  return std::abs(b) > 0x1p126 ? a * std::copysign(0.0, b) : a / b;  // 1 / b is flushed.
}
double reciprocal(const Mode& /*mode*/, double a) { return 1 / a; }
double root(const Mode& /*mode*/, double a) { return std::sqrt(a); }
double inverse_root(const Mode& /*mode*/, double a) { return 1 / std::sqrt(a); }
double sine(const Mode& /*mode*/, double a) { return std::sin(a); }
double cosine(const Mode& /*mode*/, double a) { return std::cos(a); }
double logarithm(const Mode& /*mode*/, double a) { return std::log2(a); }
double exponential(const Mode& /*mode*/, double a) { return std::exp2(a); }
double hyperbolic_tangent(const Mode& /*mode*/, double a) { return std::tanh(a); }
double magnitude(const Mode& /*mode*/, double a) { return std::abs(a); }
double negate(const Mode& /*mode*/, double a) { return -a; }

template <bool kMaximum>
double extreme_of_two(const Mode& mode, double a, double b) {
  return extreme_with_flags<kMaximum>(mode.variant, a, b);
}

template <bool kMaximum>
double extreme_of_three(const Mode& mode, double a, double b, double c) {
  return extreme_of_two<kMaximum>(mode, extreme_of_two<kMaximum>(mode, a, b), c);
}

template <class>
using AsWord = Word;
template <class>
using AsDouble = std::uint64_t;

template <auto kOperation, class = decltype(kOperation)>
struct OnBits;

template <auto kOperation, class... Values>
struct OnBits<kOperation, double (*)(const Mode&, Values...)> {
  [[gnu::noinline]] static Word one(const Mode& mode, AsWord<Values>... words) {
    const bool flush = mode.flush_subnormals;
    return rounded_bits(mode, kOperation(mode, value_of(mode.type, words, flush)...), flush);
  }
  static Word apply(const Mode& mode, AsWord<Values>... words) {
    const Word low = one(mode, words...);
    return is_pair(mode.type) ? low | one(mode, (words >> 16)...) << 16 : low;
  }
  static std::uint64_t apply_to_f32x2(const Mode& mode, AsDouble<Values>... pairs) {
    return one(mode, pairs...) | std::uint64_t{one(mode, (pairs >> 32)...)} << 32;
  }
};

template <auto kOperation>
void bind_general(Decoder& decoder) {
  bind<&OnBits<kOperation>::apply>(decoder);
}

// Nothing wider than f64 is at hand, so the host's own rounding modes serve it.
template <class Compute>
double with_rounding(Rounding rounding, Compute compute) {
  constexpr std::array kHostModes{FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
  if (rounding == Rounding::kNearestEven) return compute(1.0);
  std::fesetround(kHostModes[static_cast<int>(rounding)]);
  // A volatile input and output keep the operation between the two changes of mode.
  const volatile double one = 1.0;
  const volatile double result = compute(one);
  std::fesetround(FE_TONEAREST);
  return result;
}

double add_f64(const Mode& mode, double a, double b) {
  return with_rounding(mode.rounding, [&](double one) { return a * one + b; });
}
double subtract_f64(const Mode& mode, double a, double b) { return add_f64(mode, a, -b); }
double multiply_f64(const Mode& mode, double a, double b) {
  return with_rounding(mode.rounding, [&](double one) { return a * one * b; });
}
double fused_f64(const Mode& mode, double a, double b, double c) {
  return with_rounding(mode.rounding, [&](double one) { return std::fma(a * one, b, c); });
}
double divide_f64(const Mode& mode, double a, double b) {
  return with_rounding(mode.rounding, [&](double one) { return a * one / b; });
}
double reciprocal_f64(const Mode& mode, double a) { return divide_f64(mode, 1, a); }
double root_f64(const Mode& mode, double a) {
  return with_rounding(mode.rounding, [&](double one) { return std::sqrt(a * one); });
}

float add_f32(float a, float b) { return canonical(a + b); }
float subtract_f32(float a, float b) { return canonical(a - b); }
float multiply_f32(float a, float b) { return canonical(a * b); }
float fused_f32(float a, float b, float c) { return canonical(std::fma(a, b, c)); }
float fused_to_odd(float a, float b, float c) {
  return narrow_to_odd(add_to_odd(double{a} * b, c));
}

template <bool kMaximum>
float extreme_f32(float a, float b) {
  return canonical(extreme<kMaximum>(a, b));
}

template <bool kMaximum>
float extreme_of_three_f32(float a, float b, float c) {
  return extreme_f32<kMaximum>(extreme<kMaximum>(a, b), c);
}

float exponential_f32(const Mode& mode, float a) {
  return mode.flush_subnormals && a < -126 ? 0.0F : canonical(std::exp2(a));
}

// Float has over twice the bits of a half, so rounding a sum or product twice does no harm.
template <class Half, auto kOperation, class = decltype(kOperation)>
struct OnHalves;

template <class Half, auto kOperation, class... Values>
struct OnHalves<Half, kOperation, float (*)(Values...)> {
  static Word apply(AsWord<Values>... words) {
    return Half::narrow(kOperation(Half::widen(words)...)) |
           Half::narrow(kOperation(Half::widen(words >> 16)...)) << 16;
  }
};

template <auto kOperation, class = decltype(kOperation)>
struct OnFloats;

template <auto kOperation, class... Values>
struct OnFloats<kOperation, float (*)(Values...)> {
  static std::uint64_t apply_to_pairs(AsDouble<Values>... pairs) {
    const auto one = [&](int shift) -> std::uint64_t {
      return std::bit_cast<Word>(
          kOperation(std::bit_cast<float>(static_cast<Word>(pairs >> shift))...));
    };
    return one(0) | one(32) << 32;
  }

  // All operands but the last have 16 bits.
  template <class Half>
  static float apply_to_mixed(AsWord<Values>... words) {
    std::size_t left = sizeof...(words);
    const std::array values{(--left > 0 ? Half::widen(words) : std::bit_cast<float>(words))...};
    return std::apply(kOperation, values);
  }
};

// Returns whether no modifier changes the plain, nearest-even result.
bool take_modifiers(Decoder& decoder) {
  Mode& mode = decoder.out.mode;
  mode.type = decoder.take_type(
      {Type::kF16, Type::kF16x2, Type::kBF16, Type::kBF16x2, Type::kF32, Type::kF64});
  decoder.take_rounding();
  mode.flush_subnormals = decoder.take("ftz");
  mode.saturate = mode.type != Type::kF64 && decoder.take("sat");
  mode.relu = is_half(mode.type) && decoder.take("relu");
  return mode.rounding == Rounding::kNearestEven && !mode.flush_subnormals && !mode.saturate &&
         !mode.relu;
}

template <auto kGeneral, auto kF64, auto kF32, auto kForHalves = kF32, int kBFloatSm = 90>
void decode_arithmetic(Decoder& decoder) {
  if (decoder.take("f32x2")) {
    decoder.require_sm(100);
    decoder.take_rounding();
    decoder.out.mode.flush_subnormals = decoder.take("ftz");
    decoder.out.mode.type = Type::kF32;
    if (decoder.out.mode.rounding == Rounding::kNearestEven && !decoder.out.mode.flush_subnormals)
      return bind<&OnFloats<kF32>::apply_to_pairs>(decoder);
    return bind<&OnBits<kGeneral>::apply_to_f32x2>(decoder);
  }
  const bool plain = take_modifiers(decoder);
  const Type type = decoder.out.mode.type;
  if (const auto half =
          type == Type::kF32 && plain ? decoder.take_one_of({"f16", "bf16"}) : std::nullopt) {
    decoder.require_sm(100);
    return half == 0 ? bind<&OnFloats<kF32>::template apply_to_mixed<Float16>>(decoder)
                     : bind<&OnFloats<kF32>::template apply_to_mixed<BFloat16>>(decoder);
  }
  if (is_bfloat(type)) decoder.require_sm(kBFloatSm);
  if (type == Type::kF64) return bind<kF64>(decoder);
  if (!plain) return bind_general<kGeneral>(decoder);
  if (type == Type::kF32) return bind<kF32>(decoder);
  if (is_bfloat(type)) return bind<&OnHalves<BFloat16, kForHalves>::apply>(decoder);
  bind<&OnHalves<Float16, kForHalves>::apply>(decoder);
}

template <auto kGeneral, auto kF64 = kGeneral>
void decode_function(Decoder& decoder) {
  decoder.take("approx");
  take_modifiers(decoder);
  if (decoder.out.mode.type == Type::kF64) return bind<kF64>(decoder);
  bind_general<kGeneral>(decoder);
}

void decode_divide(Decoder& decoder) {
  if (decoder.take("approx")) return decode_function<divide_fast>(decoder);
  decoder.take("full");
  decode_function<divide, divide_f64>(decoder);
}

// The approximate functions are computed to full precision: their errors are not published.
template <auto kGeneral>
void decode_approximation(Decoder& decoder) {
  decoder.require("approx");
  take_modifiers(decoder);
  if (decoder.out.mode.type == Type::kF64) decoder.unsupported();
  if (is_bfloat(decoder.out.mode.type)) decoder.require_sm(90);
  bind_general<kGeneral>(decoder);
}

void decode_exponential(Decoder& decoder) {
  decode_approximation<exponential>(decoder);
  if (decoder.out.mode.type == Type::kF32) bind<exponential_f32>(decoder);
}

template <bool kMaximum>
void decode_extreme(Decoder& decoder) {
  Mode& mode = decoder.out.mode;
  const bool plain = take_modifiers(decoder);
  mode.variant = (decoder.take("NaN") ? kKeepsNaN : 0) | (decoder.take("abs") ? kOfMagnitudes : 0) |
                 (decoder.take("xorsign") ? kXorsSigns : 0);
  if ((mode.variant & kXorsSigns) != 0) decoder.require_sm(86);
  if (mode.type == Type::kF64) return bind<extreme_of_two<kMaximum>>(decoder);
  if (mode.type == Type::kF32 && decoder.operand_count() == 4) {
    decoder.require_sm(100);
    if (plain && mode.variant == 0) return bind<extreme_of_three_f32<kMaximum>>(decoder);
    return bind_general<extreme_of_three<kMaximum>>(decoder);
  }
  if (mode.type == Type::kF32 && plain && mode.variant == 0) {
    return bind<extreme_f32<kMaximum>>(decoder);
  }
  bind_general<extreme_of_two<kMaximum>>(decoder);
}

template <class T>
T with_sign_of(T sign, T value) {
  return std::copysign(value, sign);
}

void decode_copysign(Decoder& decoder) {
  const bool wide = decoder.take_type({Type::kF32, Type::kF64}) == Type::kF64;
  wide ? bind<with_sign_of<double>>(decoder) : bind<with_sign_of<float>>(decoder);
}

template <class T>
bool test_property(const Mode& mode, T value) {
  const int kind = std::fpclassify(value);
  // In the order of the modifiers below. Zero counts as normal.
  const std::array holds{std::isfinite(value),
                         kind == FP_INFINITE,
                         kind != FP_NAN,
                         kind == FP_NAN,
                         kind == FP_NORMAL || kind == FP_ZERO,
                         kind == FP_SUBNORMAL};
  return holds[mode.variant];
}

void decode_test(Decoder& decoder) {
  decoder.out.mode.variant =
      decoder.require_one_of({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
  const bool wide = decoder.take_type({Type::kF32, Type::kF64}) == Type::kF64;
  wide ? bind<test_property<double>>(decoder) : bind<test_property<float>>(decoder);
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"add", decode_arithmetic<add, add_f64, add_f32>},
    {"sub", decode_arithmetic<subtract, subtract_f64, subtract_f32>},
    {"mul", decode_arithmetic<multiply, multiply_f64, multiply_f32>},
    {"fma", decode_arithmetic<fused, fused_f64, fused_f32, fused_to_odd, 80>},
    {"mad", decode_arithmetic<fused, fused_f64, fused_f32, fused_to_odd, 80>},
    {"div", decode_divide},
    {"rcp", decode_function<reciprocal, reciprocal_f64>},
    {"sqrt", decode_function<root, root_f64>},
    {"rsqrt", decode_function<inverse_root>},
    {"abs", decode_function<magnitude>},
    {"neg", decode_function<negate>},
    {"sin", decode_approximation<sine>},
    {"cos", decode_approximation<cosine>},
    {"lg2", decode_approximation<logarithm>},
    {"tanh", decode_approximation<hyperbolic_tangent>},
    {"ex2", decode_exponential},
    {"min", decode_extreme<false>},
    {"max", decode_extreme<true>},
    {"copysign", decode_copysign},
    {"testp", decode_test},
});

}  // namespace

std::span<const Opcode> float_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::ptx
