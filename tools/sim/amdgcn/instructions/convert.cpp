// Conversions between integers, floats and 8-bit floats.
#include <algorithm>
#include <cmath>
#include <limits>

#include "tools/sim/amdgcn/fp8.h"
#include "tools/sim/amdgcn/vector_alu.h"
#include "tools/sim/core/float_formats.h"

namespace attngen::sim::amdgcn {
namespace {

template <class To, class From>
constexpr auto kCast = [](From a) { return static_cast<To>(a); };

// Truncates and saturates. NaN gives zero.
template <class To, class From>
constexpr auto kToInteger = [](From a) {
  using Limits = std::numeric_limits<To>;
  const double wide = a;
  return static_cast<To>(std::isnan(wide) ? 0
                                          : std::clamp<double>(wide, Limits::min(), Limits::max()));
};

template <int kByte>
constexpr auto kFromByte = [](U32 a) { return static_cast<float>(a >> 8 * kByte & 0xFF); };

constexpr float kLargestHalf = 65504;

F16 to_half(float a, U32 mode) {
  const bool saturates = (mode & kModeSaturates) != 0 && std::isfinite(a);
  return static_cast<F16>(saturates ? std::clamp(a, -kLargestHalf, kLargestHalf) : a);
}

U32 half_toward_zero(float a) {
  const F16 nearest = static_cast<F16>(a);
  return std::bit_cast<U16>(nearest) - (std::abs(float{nearest}) > std::abs(a) ? 1 : 0);
}

U32 pack(F16 low, F16 high) {
  return std::bit_cast<U16>(low) | U32{std::bit_cast<U16>(high)} << 16;
}
U64 pack(float low, float high) {
  return std::bit_cast<U32>(low) | U64{std::bit_cast<U32>(high)} << 32;
}
template <class Format>
U32 pack_as(float low, float high) {
  return Format::narrow(low) | Format::narrow(high) << 16;
}

template <void (*kDecode)(Decoder&) = decode_vector>
void decode_with_mode(Decoder& decoder) {
  append_register(decoder, {kMode, 1});
  kDecode(decoder);
}

// Only the exponent of a scale counts.
float power_of(U32 scale) {
  const U32 exponent = scale & 0x7F800000;
  return exponent == 0 ? 0x1p-127F : exponent == 0x7F800000 ? NAN : std::bit_cast<float>(exponent);
}

// The result is one half of the destination, by the last entry of `op_sel`.
void decode_into_half(Decoder& decoder) {
  const auto sources = static_cast<int>(decoder.operands_left()) - 1;
  decode_with_mode(decoder);
  if (decoder.out.destination.keeps_other_bits) return;  // The operand has named its half.
  const U32 high = decoder.take_list("op_sel");
  decoder.require(high % (1 << sources) == 0);
  decoder.out.destination.field = {static_cast<std::uint8_t>(high != 0 ? 16 : 0), 16};
  decoder.out.destination.keeps_other_bits = true;
}

// `op_sel` counts the bytes or halves of the first source, and then picks a 16-bit result's half.
template <std::uint8_t kBits>
void decode_from_part(Decoder& decoder) {
  decode_vector(decoder);
  Instruction& out = decoder.out;
  if (out.sources[0].field.bits != 32) return;  // SDWA, or a named half.
  const U32 select = decoder.take_list("op_sel") + decoder.take_number("byte_sel");
  out.sources[0].field = {static_cast<std::uint8_t>(select * kBits % 32), kBits};
  if (out.operation->result != Type::kF16) return;
  out.destination.field = {static_cast<std::uint8_t>(select / 4 * 16), 16};
  out.destination.keeps_other_bits = true;
}

// The instructions for one 8-bit format. A scale multiplies on the way up, and divides on the way
// down.
template <class Format>
struct Fp8Rows {
  static U16 narrow(float low, float high, U32 mode) {
    const bool saturates = (mode & kModeSaturates) != 0;
    return Format::narrow(low, saturates) | Format::narrow(high, saturates) << 8;
  }
  static U16 narrow(float low, float high, U32 scale, U32 mode) {
    return narrow(low / power_of(scale), high / power_of(scale), mode);
  }
  static float widen(U32 bits, U32 scale) { return Format::widen(bits) * power_of(scale); }

  template <class Half>
  static constexpr auto kToHalves =
      [](U32 a, U32 scale) { return pack_as<Half>(widen(a, scale), widen(a >> 8, scale)); };
  template <class Half, class Pair>
  static constexpr auto kFromHalves = [](Pair pair, U32 scale, U32 mode) {
    const auto bits = static_cast<U32>(pair);
    return narrow(Half::widen(bits), Half::widen(bits >> 16), scale, mode);
  };

  // "8" stands for fp8 or bf8.
  static std::span<const Opcode> unscaled() {
    static constexpr Opcode kRows[] = {
        vector(
            "v_cvt_f32_8", [](U32 a) { return Format::widen(a); }, decode_from_part<8>),
        vector(
            "v_cvt_pk_f16_8",
            [](U32 a) { return pack_as<Float16>(Format::widen(a), Format::widen(a >> 8)); },
            decode_from_part<16>),
        vector(
            "v_cvt_pk_f32_8", [](U32 a) { return pack(Format::widen(a), Format::widen(a >> 8)); },
            decode_from_part<16>),
        vector(
            "v_cvt_pk_8_f32", [](float a, float b, U32 mode) { return narrow(a, b, mode); },
            decode_into_half),
    };
    return kRows;
  }

  static std::span<const Opcode> scaled() {
    static constexpr Opcode kRows[] = {
        vector(
            "v_cvt_scalef32_f32_8", [](U32 a, U32 scale) { return widen(a, scale); },
            decode_from_part<8>),
        vector(
            "v_cvt_scalef32_f16_8",
            [](U32 a, U32 scale) { return static_cast<F16>(widen(a, scale)); },
            decode_from_part<8>),
        vector(
            "v_cvt_scalef32_pk_f32_8",
            [](U32 a, U32 scale) { return pack(widen(a, scale), widen(a >> 8, scale)); },
            decode_from_part<16>),
        vector("v_cvt_scalef32_pk_f16_8", kToHalves<Float16>, decode_from_part<16>),
        vector("v_cvt_scalef32_pk_bf16_8", kToHalves<BFloat16>, decode_from_part<16>),
        vector(
            "v_cvt_scalef32_pk_8_f32",
            [](float a, float b, U32 scale, U32 mode) { return narrow(a, b, scale, mode); },
            decode_into_half),
        vector("v_cvt_scalef32_pk_8_f16", kFromHalves<Float16, HalfPair>, decode_into_half),
        vector("v_cvt_scalef32_pk_8_bf16", kFromHalves<BFloat16, BFloatPair>, decode_into_half),
    };
    return kRows;
  }
};

template <template <bool> class Format>
std::span<const Opcode> fp8_rows(const Decoder& decoder) {
  if (decoder.chip.is(Family::kCdna3)) return Fp8Rows<Format<true>>::unscaled();
  using Rows = Fp8Rows<Format<false>>;
  return decoder.mentions("scalef32") ? Rows::scaled() : Rows::unscaled();
}

void decode_fp8(Decoder& decoder) {
  const bool is_e5m2 = decoder.mentions("bf8");
  decoder.require(is_e5m2 || decoder.mentions("fp8"));
  std::string name(decoder.mnemonic());
  name.erase(name.find(is_e5m2 ? "bf8" : "fp8"), 2);
  const std::span<const Opcode> rows = is_e5m2 ? fp8_rows<E5m2>(decoder) : fp8_rows<E4m3>(decoder);
  const auto row = std::ranges::find(rows, name, &Opcode::name);
  decoder.require(row != rows.end());
  decoder.out.operation = &row->operation;
  row->decode(decoder);
}

template <class Half>
constexpr auto kFromNibbles = [](U32 a, U32 scale) {
  return pack_as<Half>(widen_e2m1(a) * power_of(scale), widen_e2m1(a >> 4) * power_of(scale));
};

constexpr Opcode kOpcodes[] = {
    vector("v_cvt_f32_i32", kCast<float, I32>),
    vector("v_cvt_f32_u32", kCast<float, U32>),
    vector("v_cvt_f64_i32", kCast<double, I32>),
    vector("v_cvt_f64_u32", kCast<double, U32>),
    vector("v_cvt_f16_i16", [](I16 a) { return static_cast<F16>(static_cast<float>(a)); }),
    vector("v_cvt_f16_u16", [](U16 a) { return static_cast<F16>(static_cast<float>(a)); }),
    vector("v_cvt_f32_ubyte0", kFromByte<0>),
    vector("v_cvt_f32_ubyte1", kFromByte<1>),
    vector("v_cvt_f32_ubyte2", kFromByte<2>),
    vector("v_cvt_f32_ubyte3", kFromByte<3>),
    vector("v_cvt_i32_f32", kToInteger<I32, float>),
    vector("v_cvt_u32_f32", kToInteger<U32, float>),
    vector("v_cvt_i32_f64", kToInteger<I32, double>),
    vector("v_cvt_u32_f64", kToInteger<U32, double>),
    vector("v_cvt_i16_f16", kToInteger<I16, F16>),
    vector("v_cvt_u16_f16", kToInteger<U16, F16>),
    vector("v_cvt_i32_i16", kCast<I32, I16>),
    vector("v_cvt_u32_u16", kCast<U32, U16>),
    vector("v_cvt_flr_i32_f32", [](float a) { return kToInteger<I32, float>(std::floor(a)); }),
    vector("v_cvt_rpi_i32_f32",
           [](float a) { return kToInteger<I32, double>(std::floor(a + 0.5)); }),

    vector("v_cvt_f32_f64", kCast<float, double>),
    vector("v_cvt_f64_f32", kCast<double, float>),
    vector("v_cvt_f32_f16", kCast<float, F16>),
    vector(
        "v_cvt_f32_bf16", [](BF16 a) { return BFloat16::widen(static_cast<U32>(a)); },
        decode_selecting),
    vector(
        "v_cvt_f16_f32", [](float a, U32 mode) { return to_half(a, mode); }, decode_with_mode),
    vector(
        "v_cvt_pk_f16_f32",
        [](float a, float b, U32 mode) { return pack(to_half(a, mode), to_half(b, mode)); },
        decode_with_mode),
    vector("v_cvt_pkrtz_f16_f32",
           [](float a, float b) { return half_toward_zero(a) | half_toward_zero(b) << 16; }),
    vector("v_cvt_pk_bf16_f32", [](float a, float b) { return pack_as<BFloat16>(a, b); }),
    vector(
        "v_pack_b32_f16", [](F16 a, F16 b) { return pack(a, b); }, decode_selecting),
    vector("v_cvt_scalef32_pk_f16_fp4", kFromNibbles<Float16>, decode_from_part<8>),
    vector("v_cvt_scalef32_pk_bf16_fp4", kFromNibbles<BFloat16>, decode_from_part<8>),
    {"v_cvt_*", decode_fp8},
};

}  // namespace

std::span<const Opcode> convert_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::amdgcn
