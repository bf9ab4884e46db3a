// Floating-point arithmetic in f16, f32 and f64. Approximate functions get full precision.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "tools/sim/amdgcn/vector_alu.h"
#include "tools/sim/core/float_formats.h"

namespace attngen::sim::amdgcn {
namespace {

// The type in which the standard library computes for T.
template <class T>
using Wide = std::conditional_t<std::is_same_v<T, F16>, float, T>;

F16 fuse_to_half(float a, float b, float c) {
  return static_cast<F16>(narrow_to_odd(add_to_odd(double{a} * b, c)));
}

template <class T>
constexpr auto kAdd = [](T a, T b) -> T { return a + b; };
template <class T>
constexpr auto kSubtract = [](T a, T b) -> T { return a - b; };
template <class T>
constexpr auto kSubtractFrom = [](T a, T b) -> T { return b - a; };
template <class T>
constexpr auto kMultiply = [](T a, T b) -> T { return a * b; };
template <class T>
constexpr auto kFma = [](T a, T b, T c) -> T {
  if constexpr (std::is_same_v<T, F16>) {
    return fuse_to_half(a, b, c);
  } else {
    return std::fma(a, b, c);
  }
};

// Negative zero is the lesser zero. These pass over a NaN.
template <class T, bool kGreater>
constexpr auto kPick = [](T a, T b) -> T {
  const Wide<T> x = a;
  const Wide<T> y = b;
  const bool a_is_less = x < y || (x == y && std::signbit(x));
  return std::isnan(y) || (!std::isnan(x) && a_is_less != kGreater) ? a : b;
};
template <class T>
constexpr auto kMin = kPick<T, false>;
template <class T>
constexpr auto kMax = kPick<T, true>;
template <class T, bool kGreater>
constexpr auto kPickOf3 =
    [](T a, T b, T c) { return kPick<T, kGreater>(kPick<T, kGreater>(a, b), c); };

template <class T>
bool has_nan(T a, T b, T c) {
  return std::isunordered(Wide<T>{a}, Wide<T>{b}) || std::isnan(Wide<T>{c});
}

template <class T, bool kGreater>
constexpr auto kPickOf3OrNan = [](T a, T b, T c) {
  return has_nan(a, b, c) ? static_cast<T>(NAN) : kPickOf3<T, kGreater>(a, b, c);
};
template <class T, bool kGreater>
constexpr auto kPickOrNan = [](T a, T b) { return kPickOf3OrNan<T, kGreater>(a, b, b); };
template <class T, bool kGreaterFirst>
constexpr auto kPickBothWays =
    [](T a, T b, T c) { return kPick<T, !kGreaterFirst>(kPick<T, kGreaterFirst>(a, b), c); };
template <class T>
constexpr auto kMedian = [](T a, T b, T c) {
  return has_nan(a, b, c) ? kPickOf3<T, false>(a, b, c)
                          : kMax<T>(kMin<T>(a, b), kMin<T>(kMax<T>(a, b), c));
};

template <class T, auto kFunction>
constexpr auto kUnary = [](T a) { return static_cast<T>(kFunction(Wide<T>{a})); };

// In f32 these neither read nor write subnormals, whatever MODE says.
template <auto kFunction>
constexpr auto kFlushing = [](float a) {
  const auto flush = [](float x) {
    return std::abs(x) < std::numeric_limits<float>::min() ? std::copysign(0.0F, x) : x;
  };
  return flush(kFunction(flush(a)));
};

constexpr auto kReciprocal = [](auto a) { return 1 / a; };
constexpr auto kRoot = [](auto a) { return std::sqrt(a); };
constexpr auto kInverseRoot = [](auto a) -> decltype(a) { return 1 / std::sqrt(double{a}); };
constexpr auto kExp2 = [](float a) { return std::exp2(a); };
constexpr auto kLog2 = [](float a) { return std::log2(a); };
// Of a number of turns.
constexpr auto kSine = [](double a) { return std::sin(2 * std::numbers::pi * std::fmod(a, 1)); };
constexpr auto kCosine = [](double a) { return std::cos(2 * std::numbers::pi * std::fmod(a, 1)); };
constexpr auto kFloor = [](auto a) { return std::floor(a); };
constexpr auto kCeil = [](auto a) { return std::ceil(a); };
constexpr auto kTruncate = [](auto a) { return std::trunc(a); };
constexpr auto kNearest = [](auto a) { return std::nearbyint(a); };
constexpr auto kFraction = [](auto a) {
  return std::min(a - std::floor(a), 1 - std::numeric_limits<decltype(a)>::epsilon() / 2);
};
constexpr auto kMantissa = [](auto a) {
  int exponent = 0;
  return std::frexp(a, &exponent);
};
template <class T, class Result = I32>
constexpr auto kExponent = [](T a) -> Result {
  int exponent = 0;
  if (std::isfinite(Wide<T>{a})) std::frexp(Wide<T>{a}, &exponent);
  return exponent;
};
template <class T, class Power = I32>
constexpr auto kScale =
    [](T a, Power power) { return static_cast<T>(std::ldexp(Wide<T>{a}, power)); };

// A division is Newton's method on operands that v_div_scale has moved away from the ends of the
// range. v_div_fmas takes the last step and moves the quotient back, and v_div_fixup handles the
// special values.
template <class T>
constexpr int kDivisionShift = sizeof(T) == 4 ? 64 : 128;

template <class T>
constexpr auto kDivideScale = [](T value, T denominator, T numerator) -> Carried<T> {
  using Limits = std::numeric_limits<T>;
  const auto exponent = [](T x) -> int {
    return std::bit_cast<BitsOf<T>>(std::abs(x)) >> (Limits::digits - 1);
  };
  const auto is_tiny = [](T x) { return std::abs(x) < Limits::min(); };
  const T up = std::ldexp(value, kDivisionShift<T>);
  const T down = std::ldexp(value, -kDivisionShift<T>);
  if (numerator == 0 || denominator == 0) return {Limits::quiet_NaN(), false};
  if (exponent(numerator) - exponent(denominator) >= Limits::max_exponent * 3 / 4) {
    return {value == denominator ? up : value, true};
  }
  if (is_tiny(denominator)) return {up, false};
  const bool tiny_quotient = is_tiny(numerator / denominator);
  if (is_tiny(1 / denominator)) {
    return {!tiny_quotient || value == denominator ? down : value, tiny_quotient};
  }
  if (tiny_quotient) return {value == numerator ? up : value, true};
  return {exponent(numerator) <= (sizeof(T) == 4 ? 23 : 53) ? up : value, false};
};

template <class T>
constexpr auto kDivideStep = [](T a, T b, T quotient, bool was_scaled) -> T {
  if (!was_scaled) return std::fma(a, b, quotient);
  const int shift = std::abs(quotient) >= 1 ? kDivisionShift<T> : -kDivisionShift<T>;
  using Wider = std::conditional_t<sizeof(T) == 4, double, long double>;
  return std::ldexp(std::fma(Wider{a}, Wider{b}, Wider{quotient}), shift);
};

void decode_divide_step(Decoder& decoder) {
  append_register(decoder, {kVcc, decoder.chip.mask_registers()});
  decode_vector(decoder);
}

template <class T>
constexpr auto kDivideFixup = [](T quotient, T denominator, T numerator) {
  const Wide<T> exact = Wide<T>{numerator} / denominator;
  // Special operands, and quotients that overflow or vanish, all give one of these.
  const bool is_special = !std::isfinite(exact) || exact == 0;
  return static_cast<T>(is_special ? exact : std::copysign(Wide<T>{quotient}, exact));
};

template <class Format, class Pair>
constexpr auto kDot = [](Pair a, Pair b, float sum) -> float {
  const auto product = [&](int shift) {
    return double{Format::widen(static_cast<U32>(a) >> shift)} *
           Format::widen(static_cast<U32>(b) >> shift);
  };
  return product(0) + product(16) + sum;
};

constexpr auto kFmaToHalf = [](float a, float b, float c) { return fuse_to_half(a, b, c); };

float widen(BF16 a) { return BFloat16::widen(static_cast<U32>(a)); }
BF16 fuse_to_bfloat(float a, float b, float c) {
  return static_cast<BF16>(BFloat16::narrow(narrow_to_odd(add_to_odd(double{a} * b, c))));
}
constexpr auto kFmaToBFloat = [](float a, float b, float c) { return fuse_to_bfloat(a, b, c); };

constexpr Opcode kOpcodes[] = {
    vector("v_add_f16", kAdd<F16>),
    vector("v_add_f32", kAdd<float>),
    vector("v_add_f64", kAdd<double>),
    vector("v_sub_f16", kSubtract<F16>),
    vector("v_sub_f32", kSubtract<float>),
    vector("v_subrev_f16", kSubtractFrom<F16>),
    vector("v_subrev_f32", kSubtractFrom<float>),
    vector("v_mul_f16", kMultiply<F16>),
    vector("v_mul_f32", kMultiply<float>),
    vector("v_mul_f64", kMultiply<double>),
    vector("v_fma_f16", kFma<F16>, decode_selecting),
    vector("v_fma_f32", kFma<float>),
    vector("v_fma_f64", kFma<double>),
    vector("v_fma_legacy_f16", kFma<F16>),
    vector("v_fmac_f32", kFma<float>, decode_accumulating),
    vector("v_fmac_f64", kFma<double>, decode_accumulating),
    vector("v_fmac_f16", kFma<F16>, decode_accumulating),
    vector("v_fmaak_f16", kFma<F16>),
    vector("v_fmamk_f16", kFma<F16>),
    vector("v_fmaak_f64", kFma<double>),
    vector("v_fmamk_f64", kFma<double>),
    vector("v_fmaak_f32", kFma<float>),
    vector("v_fmamk_f32", kFma<float>),
    vector("v_fma_mix_f32", kFma<float>, decode_mixed),
    vector("v_fma_mixlo_f16", kFmaToHalf, decode_mixed),
    vector("v_fma_mixhi_f16", kFmaToHalf, decode_mixed),
    vector("v_fma_mix_f32_bf16", kFma<float>, decode_mixed),
    vector("v_fma_mixlo_bf16", kFmaToBFloat, decode_mixed),
    vector("v_fma_mixhi_bf16", kFmaToBFloat, decode_mixed),
    vector(
        "v_pk_add_bf16", [](BF16 a, BF16 b) { return fuse_to_bfloat(widen(a), 1, widen(b)); },
        decode_packed),
    vector(
        "v_pk_mul_bf16", [](BF16 a, BF16 b) { return fuse_to_bfloat(widen(a), widen(b), -0.0F); },
        decode_packed),
    vector("v_pk_add_f16", kAdd<F16>, decode_packed),
    vector("v_pk_add_f32", kAdd<float>, decode_packed),
    vector("v_pk_mul_f16", kMultiply<F16>, decode_packed),
    vector("v_pk_mul_f32", kMultiply<float>, decode_packed),
    vector("v_pk_fma_f16", kFma<F16>, decode_packed),
    vector("v_pk_fma_f32", kFma<float>, decode_packed),
    vector("v_dot2_f32_f16", kDot<Float16, HalfPair>),
    vector("v_dot2c_f32_f16", kDot<Float16, HalfPair>, decode_accumulating),
    vector("v_dot2_f32_bf16", kDot<BFloat16, BFloatPair>),
    vector("v_dot2c_f32_bf16", kDot<BFloat16, BFloatPair>, decode_accumulating),

    vector("v_min_f16", kMin<F16>),
    vector("v_min_f32", kMin<float>),
    vector("v_min_f64", kMin<double>),
    vector("v_pk_min_f16", kMin<F16>, decode_packed),
    vector("v_min3_f16", kPickOf3<F16, false>, decode_selecting),
    vector("v_min3_f32", kPickOf3<float, false>),
    vector("v_minimum3_f32", kPickOf3OrNan<float, false>),
    vector("v_pk_minimum3_f16", kPickOf3OrNan<F16, false>, decode_packed),
    vector("v_max_f16", kMax<F16>),
    vector("v_max_f32", kMax<float>),
    vector("v_max_f64", kMax<double>),
    vector("v_pk_max_f16", kMax<F16>, decode_packed),
    vector("v_max3_f16", kPickOf3<F16, true>, decode_selecting),
    vector("v_max3_f32", kPickOf3<float, true>),
    vector("v_maximum3_f32", kPickOf3OrNan<float, true>),
    vector("v_pk_maximum3_f16", kPickOf3OrNan<F16, true>, decode_packed),
    vector("v_minimum_f16", kPickOrNan<F16, false>),
    vector("v_minimum_f32", kPickOrNan<float, false>),
    vector("v_minimum_f64", kPickOrNan<double, false>),
    vector("v_maximum_f16", kPickOrNan<F16, true>),
    vector("v_maximum_f32", kPickOrNan<float, true>),
    vector("v_maximum_f64", kPickOrNan<double, true>),
    vector("v_minmax_f32", kPickBothWays<float, false>),
    vector("v_maxmin_f32", kPickBothWays<float, true>),
    vector("v_med3_f16", kMedian<F16>, decode_selecting),
    vector("v_med3_f32", kMedian<float>),

    vector("v_rcp_f16", kUnary<F16, kReciprocal>),
    vector("v_rcp_f32", kFlushing<kReciprocal>),
    vector("v_rcp_f64", kUnary<double, kReciprocal>),
    vector("v_sqrt_f16", kUnary<F16, kRoot>),
    vector("v_sqrt_f32", kFlushing<kRoot>),
    vector("v_sqrt_f64", kUnary<double, kRoot>),
    vector("v_rsq_f16", kUnary<F16, kInverseRoot>),
    vector("v_rsq_f32", kFlushing<kInverseRoot>),
    vector("v_rsq_f64", kUnary<double, kInverseRoot>),
    vector("v_exp_f16", kUnary<F16, kExp2>),
    vector("v_exp_f32", kFlushing<kExp2>),
    vector("v_log_f16", kUnary<F16, kLog2>),
    vector("v_log_f32", kFlushing<kLog2>),
    vector("v_rcp_iflag_f32", kFlushing<kReciprocal>),
    vector("v_sin_f32", kUnary<float, kSine>),
    vector("v_cos_f32", kUnary<float, kCosine>),

    vector("v_floor_f16", kUnary<F16, kFloor>),
    vector("v_floor_f32", kUnary<float, kFloor>),
    vector("v_floor_f64", kUnary<double, kFloor>),
    vector("v_ceil_f16", kUnary<F16, kCeil>),
    vector("v_ceil_f32", kUnary<float, kCeil>),
    vector("v_ceil_f64", kUnary<double, kCeil>),
    vector("v_trunc_f16", kUnary<F16, kTruncate>),
    vector("v_trunc_f32", kUnary<float, kTruncate>),
    vector("v_trunc_f64", kUnary<double, kTruncate>),
    vector("v_rndne_f16", kUnary<F16, kNearest>),
    vector("v_rndne_f32", kUnary<float, kNearest>),
    vector("v_rndne_f64", kUnary<double, kNearest>),
    vector("v_frexp_mant_f16", kUnary<F16, kMantissa>),
    vector("v_frexp_mant_f32", kUnary<float, kMantissa>),
    vector("v_frexp_mant_f64", kUnary<double, kMantissa>),
    vector("v_fract_f32", kUnary<float, kFraction>),
    vector("v_fract_f64", kUnary<double, kFraction>),
    vector("v_frexp_exp_i16_f16", kExponent<F16, I16>),
    vector("v_frexp_exp_i32_f32", kExponent<float>),
    vector("v_frexp_exp_i32_f64", kExponent<double>),
    vector("v_ldexp_f16", kScale<F16, I16>),
    vector("v_ldexp_f32", kScale<float>),
    vector("v_ldexp_f64", kScale<double>),
    vector("v_div_scale_f32", kDivideScale<float>),
    vector("v_div_scale_f64", kDivideScale<double>),
    vector("v_div_fmas_f32", kDivideStep<float>, decode_divide_step),
    vector("v_div_fmas_f64", kDivideStep<double>, decode_divide_step),
    vector("v_div_fixup_f16", kDivideFixup<F16>, decode_selecting),
    vector("v_div_fixup_f32", kDivideFixup<float>),
    vector("v_div_fixup_f64", kDivideFixup<double>),
};

}  // namespace

std::span<const Opcode> float_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::amdgcn
