// Vector moves, integer arithmetic and bit operations.
#include <algorithm>
#include <limits>

#include "tools/sim/amdgcn/instructions/bit_fields.h"

namespace attngen::sim::amdgcn {
namespace {

constexpr auto kMove = [](U32 a) { return a; };
template <class T>
constexpr auto kMin = [](T a, T b) { return std::min(a, b); };
template <class T>
constexpr auto kMax = [](T a, T b) { return std::max(a, b); };
template <class T>
constexpr auto kMin3 = [](T a, T b, T c) { return std::min(std::min(a, b), c); };
template <class T>
constexpr auto kMax3 = [](T a, T b, T c) { return std::max(std::max(a, b), c); };
template <class T>
constexpr auto kMinMax = [](T a, T b, T c) { return std::max(std::min(a, b), c); };
template <class T>
constexpr auto kMaxMin = [](T a, T b, T c) { return std::min(std::max(a, b), c); };
template <class T>
constexpr auto kMedian =
    [](T a, T b, T c) { return std::max(std::min(a, b), std::min(std::max(a, b), c)); };

// The count comes first.
template <class T, class Count = U32>
constexpr auto kShiftLeft = [](Count count, T a) -> T { return a << count % kWidth<T>; };
template <class T, class Count = U32>
constexpr auto kShiftRight = [](Count count, T a) -> T { return a >> count % kWidth<T>; };

template <class T, bool kSaturates>
T fit(I64 exact) {
  using Limits = std::numeric_limits<T>;
  return kSaturates ? std::clamp<I64>(exact, Limits::min(), Limits::max()) : exact;
}

// `kSignA * a + kSignB * b`, which the clamp modifier makes saturate.
template <class T, int kSignA, int kSignB, void (*kDecode)(Decoder&) = decode_vector>
void decode_sum(Decoder& decoder) {
  decoder.out.operation =
      decoder.take_flag("clamp")
          ? &operation_of([](T a, T b) { return fit<T, true>(kSignA * I64{a} + kSignB * I64{b}); })
          : &operation_of(
                [](T a, T b) { return fit<T, false>(kSignA * I64{a} + kSignB * I64{b}); });
  kDecode(decoder);
}

Carried<U32> carried(U64 wide) { return {static_cast<U32>(wide), wide >> 32 != 0}; }

U32 low_24(U32 a) { return a & 0xFFFFFF; }
I64 signed_24(I32 a) { return extract_field(a, 0, 24); }

constexpr auto kMultiplyLow16 = [](U16 a, U16 b) -> U16 { return U32{a} * b; };
constexpr auto kMultiplyAdd16 = [](U16 a, U16 b, U16 c) -> U16 { return U32{a} * b + c; };

constexpr auto kMultiplyAddWide = [](U32 a, U32 b, U64 c) {
  const U64 sum = U64{a} * b + c;
  return Carried<U64>{sum, sum < c};
};

// The carry is bit 64 of the signed sum.
constexpr auto kMultiplyAddWideSigned = [](I32 a, I32 b, I64 c) {
  const __int128 sum = static_cast<__int128>(I64{a} * b) + c;
  return Carried<U64>{static_cast<U64>(sum), sum < 0};
};

constexpr auto kPermuteBytes = [](U32 high, U32 low, U32 selectors) {
  U32 result = 0;
#pragma GCC unroll 4
  for (int shift = 0; shift < 32; shift += 8) {
    const U32 selector = selectors >> shift & 0xFF;
    const U32 byte = ((selector & 4) != 0 ? high : low) >> 8 * (selector & 3);
    const U32 sign = ((selector & 2) != 0 ? high : low) >> (15 + 16 * (selector & 1)) & 1;
    const U32 chosen = selector < 8 ? byte : selector < 12 ? -sign : selector == 12 ? 0 : ~0U;
    result |= (chosen & 0xFF) << shift;
  }
  return result;
};

template <class T>
constexpr auto kLookUpBits = [](T a, T b, T c, U32 table) {
  const auto entry = [&](int index) { return -(table >> index & 1); };
  const auto by_c = [&](int index) { return (c & entry(index + 1)) | (~c & entry(index)); };
  const auto by_b = [&](int index) { return (b & by_c(index + 2)) | (~b & by_c(index)); };
  return static_cast<T>((a & by_b(4)) | (~a & by_b(0)));
};

template <void (*kDecode)(Decoder&)>
void decode_with_table(Decoder& decoder) {
  append_constant(decoder, decoder.take_number("bitop3"));
  kDecode(decoder);
}

// Two moves. `op_sel` alone picks the half of each source.
void decode_packed_move(Decoder& decoder) {
  const U32 high = decoder.take_list("op_sel");
  decoder.take_modifier("op_sel_hi");
  decoder.out.operation = &operation_of([](U32 a, U32 b) { return U64{b} << 32 | a; });
  const Register destination = decoder.peek_operand().registers.first;
  decoder.take_vectors(2);
  std::array operands{decoder.take_operand(), decoder.take_operand()};
  append_register(decoder, {destination, 2});
  for (int index = 0; index < 2; ++index) {
    Operand& operand = operands[index];
    const bool second = (high >> index & 1) != 0;
    operand.registers = {static_cast<Register>(operand.registers.first + second), 1};
    if (second) operand = {operand.kind, operand.registers, operand.integer >> 32};
    decoder.append_operand(operand);
  }
  decode_vector(decoder);
}

template <class T, int kBits>
constexpr auto kDot = [](T a, T b, U32 sum) {
  for (U32 offset = 0; offset < 32; offset += kBits) {
    sum += static_cast<U32>(extract_field(a, offset, kBits)) * extract_field(b, offset, kBits);
  }
  return sum;
};

template <class T>
constexpr auto kShiftAndPack = [](I32 a, I32 b, U32 count) -> U16 {
  return (fit<T, true>(a >> count % 32) & 0xFF) | fit<T, true>(b >> count % 32) << 8;
};

template <class Narrow, class Wide>
constexpr auto kPackSaturated = [](Wide a, Wide b) -> U32 {
  return static_cast<U16>(fit<Narrow, true>(a)) | static_cast<U32>(fit<Narrow, true>(b)) << 16;
};

constexpr Opcode kOpcodes[] = {
    vector("v_mov_b32", kMove),
    vector("v_mov_b16", [](U16 a) { return a; }),
    vector("v_mov_b64", [](U64 a) { return a; }),
    vector("v_accvgpr_read_b32", kMove),
    vector("v_accvgpr_write_b32", kMove),
    vector("v_accvgpr_mov_b32", kMove),
    {"v_pk_mov_b32", decode_packed_move},
    vector("v_cndmask_b32", [](U32 a, U32 b, bool takes_b) { return takes_b ? b : a; }),
    vector("v_cndmask_b16", [](F16 a, F16 b, bool takes_b) { return takes_b ? b : a; }),

    vector("v_add_u64", [](U64 a, U64 b) { return a + b; }),
    vector("v_sub_u64", [](U64 a, U64 b) { return a - b; }),
    {"v_add_u32", decode_sum<U32, 1, 1>},
    {"v_sub_u32", decode_sum<U32, 1, -1>},
    {"v_subrev_u32", decode_sum<U32, -1, 1>},
    {"v_add_i32", decode_sum<I32, 1, 1>},
    {"v_sub_i32", decode_sum<I32, 1, -1>},
    {"v_add_u16", decode_sum<U16, 1, 1>},
    {"v_sub_u16", decode_sum<U16, 1, -1>},
    {"v_subrev_u16", decode_sum<U16, -1, 1>},
    {"v_add_i16", decode_sum<I16, 1, 1, decode_selecting>},
    {"v_sub_i16", decode_sum<I16, 1, -1, decode_selecting>},
    {"v_pk_add_u16", decode_sum<U16, 1, 1, decode_packed>},
    {"v_pk_sub_u16", decode_sum<U16, 1, -1, decode_packed>},
    {"v_pk_add_i16", decode_sum<I16, 1, 1, decode_packed>},
    {"v_pk_sub_i16", decode_sum<I16, 1, -1, decode_packed>},
    vector("v_add_co_u32", [](U32 a, U32 b) { return carried(U64{a} + b); }),
    vector("v_sub_co_u32", [](U32 a, U32 b) { return carried(U64{a} - b); }),
    vector("v_subrev_co_u32", [](U32 a, U32 b) { return carried(U64{b} - a); }),
    vector("v_addc_co_u32", [](U32 a, U32 b, bool c) { return carried(U64{a} + b + c); }),
    vector("v_subb_co_u32", [](U32 a, U32 b, bool c) { return carried(U64{a} - b - c); }),
    vector("v_subbrev_co_u32", [](U32 a, U32 b, bool c) { return carried(U64{b} - a - c); }),
    vector("v_add3_u32", [](U32 a, U32 b, U32 c) { return a + b + c; }),
    vector("v_xad_u32", [](U32 a, U32 b, U32 c) { return (a ^ b) + c; }),
    vector("v_sad_u32", [](U32 a, U32 b, U32 c) { return std::max(a, b) - std::min(a, b) + c; }),
    vector("v_add_lshl_u32", [](U32 a, U32 b, U32 count) { return (a + b) << count % 32; }),
    vector("v_lshl_add_u32", [](U32 a, U32 count, U32 c) { return (a << count % 32) + c; }),
    vector("v_lshl_add_u64", [](U64 a, U32 count, U64 c) { return (a << count % 8) + c; }),

    vector("v_mul_lo_u32", [](U32 a, U32 b) { return a * b; }),
    vector("v_mul_u64", [](U64 a, U64 b) { return a * b; }),
    vector("v_mad_u32", [](U32 a, U32 b, U32 c) { return a * b + c; }),
    vector("v_mad_nc_u64_u32", [](U32 a, U32 b, U64 c) { return kMultiplyAddWide(a, b, c).value; }),
    vector("v_mad_nc_i64_i32",
           [](I32 a, I32 b, I64 c) { return kMultiplyAddWideSigned(a, b, c).value; }),
    vector("v_mul_hi_u32", kMultiplyHigh),
    vector("v_mul_hi_i32", kMultiplyHighSigned),
    vector("v_mul_u32_u24", [](U32 a, U32 b) { return low_24(a) * low_24(b); }),
    vector("v_mul_i32_i24", [](I32 a, I32 b) -> U32 { return signed_24(a) * signed_24(b); }),
    vector("v_mul_hi_u32_u24", [](U32 a, U32 b) { return kMultiplyHigh(low_24(a), low_24(b)); }),
    vector("v_mul_hi_i32_i24",
           [](I32 a, I32 b) -> U32 { return signed_24(a) * signed_24(b) >> 32; }),
    vector("v_mad_u32_u24", [](U32 a, U32 b, U32 c) { return low_24(a) * low_24(b) + c; }),
    vector("v_mad_i32_i24",
           [](I32 a, I32 b, I32 c) -> U32 { return signed_24(a) * signed_24(b) + c; }),
    vector("v_mad_u64_u32", kMultiplyAddWide),
    vector("v_mad_i64_i32", kMultiplyAddWideSigned),
    vector(
        "v_mad_u32_u16", [](U16 a, U16 b, U32 c) { return U32{a} * b + c; }, decode_selecting),
    vector(
        "v_mad_i32_i16", [](I16 a, I16 b, U32 c) { return a * b + c; }, decode_selecting),
    vector("v_mul_lo_u16", kMultiplyLow16),
    vector("v_pk_mul_lo_u16", kMultiplyLow16, decode_packed),
    vector("v_mad_legacy_u16", kMultiplyAdd16),
    vector("v_mad_legacy_i16", kMultiplyAdd16),
    vector("v_mad_u16", kMultiplyAdd16, decode_selecting),
    vector("v_mad_i16", kMultiplyAdd16, decode_selecting),
    vector("v_pk_mad_u16", kMultiplyAdd16, decode_packed),
    vector("v_pk_mad_i16", kMultiplyAdd16, decode_packed),
    vector("v_dot2_u32_u16", kDot<U32, 16>),
    vector("v_dot2_i32_i16", kDot<I32, 16>),
    vector("v_dot4_u32_u8", kDot<U32, 8>),
    vector("v_dot4_i32_i8", kDot<I32, 8>),
    vector("v_dot2c_i32_i16", kDot<I32, 16>, decode_accumulating),
    vector("v_dot4c_i32_i8", kDot<I32, 8>, decode_accumulating),

    vector("v_min_i32", kMin<I32>),
    vector("v_min_u32", kMin<U32>),
    vector("v_min_i16", kMin<I16>),
    vector("v_min_u16", kMin<U16>),
    vector("v_max_i32", kMax<I32>),
    vector("v_max_u32", kMax<U32>),
    vector("v_max_i16", kMax<I16>),
    vector("v_max_u16", kMax<U16>),
    vector("v_min_i64", kMin<I64>),
    vector("v_min_u64", kMin<U64>),
    vector("v_max_i64", kMax<I64>),
    vector("v_max_u64", kMax<U64>),
    vector("v_minmax_i32", kMinMax<I32>),
    vector("v_minmax_u32", kMinMax<U32>),
    vector("v_maxmin_i32", kMaxMin<I32>),
    vector("v_maxmin_u32", kMaxMin<U32>),
    vector("v_pk_min_i16", kMin<I16>, decode_packed),
    vector("v_pk_min_u16", kMin<U16>, decode_packed),
    vector("v_pk_max_i16", kMax<I16>, decode_packed),
    vector("v_pk_max_u16", kMax<U16>, decode_packed),
    vector("v_min3_i32", kMin3<I32>),
    vector("v_min3_u32", kMin3<U32>),
    vector("v_max3_i32", kMax3<I32>),
    vector("v_max3_u32", kMax3<U32>),
    vector("v_med3_i32", kMedian<I32>),
    vector("v_med3_u32", kMedian<U32>),
    vector("v_min3_i16", kMin3<I16>, decode_selecting),
    vector("v_min3_u16", kMin3<U16>, decode_selecting),
    vector("v_max3_i16", kMax3<I16>, decode_selecting),
    vector("v_max3_u16", kMax3<U16>, decode_selecting),
    vector("v_med3_i16", kMedian<I16>, decode_selecting),
    vector("v_med3_u16", kMedian<U16>, decode_selecting),

    vector("v_and_b32", [](U32 a, U32 b) { return a & b; }),
    vector("v_or_b32", [](U32 a, U32 b) { return a | b; }),
    vector("v_xor_b32", [](U32 a, U32 b) { return a ^ b; }),
    vector("v_xnor_b32", [](U32 a, U32 b) { return ~(a ^ b); }),
    vector("v_not_b32", [](U32 a) { return ~a; }),
    vector("v_and_b16", [](U16 a, U16 b) -> U16 { return a & b; }),
    vector("v_or_b16", [](U16 a, U16 b) -> U16 { return a | b; }),
    vector("v_xor_b16", [](U16 a, U16 b) -> U16 { return a ^ b; }),
    vector("v_not_b16", [](U16 a) -> U16 { return ~a; }),
    vector("v_xor3_b32", [](U32 a, U32 b, U32 c) { return a ^ b ^ c; }),
    vector("v_or3_b32", [](U32 a, U32 b, U32 c) { return a | b | c; }),
    vector("v_and_or_b32", [](U32 a, U32 b, U32 c) { return (a & b) | c; }),
    vector("v_lshl_or_b32", [](U32 a, U32 count, U32 c) { return a << count % 32 | c; }),
    vector("v_bitop3_b32", kLookUpBits<U32>, decode_with_table<decode_vector>),
    vector("v_bitop3_b16", kLookUpBits<U16>, decode_with_table<decode_selecting>),

    vector("v_lshlrev_b16", kShiftLeft<U16, U16>),
    vector("v_lshlrev_b32", kShiftLeft<U32>),
    vector("v_lshlrev_b64", kShiftLeft<U64>),
    vector("v_lshrrev_b16", kShiftRight<U16, U16>),
    vector("v_lshrrev_b32", kShiftRight<U32>),
    vector("v_lshrrev_b64", kShiftRight<U64>),
    vector("v_ashrrev_i16", kShiftRight<I16, U16>),
    vector("v_ashrrev_i32", kShiftRight<I32>),
    vector("v_ashrrev_i64", kShiftRight<I64>),
    vector("v_pk_lshlrev_b16", kShiftLeft<U16, U16>, decode_packed),
    vector("v_pk_lshrrev_b16", kShiftRight<U16, U16>, decode_packed),
    vector("v_pk_ashrrev_i16", kShiftRight<I16, U16>, decode_packed),
    vector("v_alignbit_b32",
           [](U32 a, U32 b, U32 by) -> U32 { return (U64{a} << 32 | b) >> by % 32; }),
    vector("v_alignbyte_b32",
           [](U32 a, U32 b, U32 by) -> U32 { return (U64{a} << 32 | b) >> by % 4 * 8; }),

    vector("v_bfe_u32",
           [](U32 a, U32 offset, U32 width) { return extract_field(a, offset, width % 32); }),
    vector("v_bfe_i32",
           [](I32 a, U32 offset, U32 width) { return extract_field(a, offset, width % 32); }),
    vector("v_bfi_b32", [](U32 mask, U32 a, U32 b) { return (mask & a) | (~mask & b); }),
    vector("v_bfm_b32", kFieldMask<U32>),
    vector("v_bfrev_b32", kReverseBits<U32>),
    vector("v_bcnt_u32_b32", [](U32 a, U32 sum) { return std::popcount(a) + sum; }),
    vector("v_ffbl_b32", kLowestOne<U32>),
    vector("v_ffbh_u32", kHighestOne<U32>),
    vector("v_ffbh_i32", kHighestUnlikeSign<I32>),
    vector("v_perm_b32", kPermuteBytes),
    vector("v_cvt_pk_u16_u32", kPackSaturated<U16, U32>),
    vector("v_cvt_pk_i16_i32", kPackSaturated<I16, I32>),
    vector("v_ashr_pk_i8_i32", kShiftAndPack<std::int8_t>, decode_selecting),
    vector("v_ashr_pk_u8_i32", kShiftAndPack<std::uint8_t>, decode_selecting),
};

}  // namespace

std::span<const Opcode> integer_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::amdgcn
