// Scalar arithmetic, comparisons, and the instructions that save and change EXEC.
#include <algorithm>
#include <functional>

#include "tools/sim/amdgcn/instructions/bit_fields.h"
#include "tools/sim/amdgcn/wave.h"

namespace attngen::sim::amdgcn {
namespace {

// A function has one or two operands, and may then take SCC by reference. If it returns bool,
// that is the new SCC and there is no destination.
template <class Function, bool kTestsResult, class Signature = decltype(+Function())>
struct OnScalars;

template <class Function, bool kTestsResult, class Result, class... Arguments>
struct OnScalars<Function, kTestsResult, Result (*)(Arguments...)> {
  static constexpr bool kTakesScc = (std::is_reference_v<Arguments> || ...);

  static U64 run(U64 a, U64 b, bool& scc) {
    Result result{};
    if constexpr (kTakesScc) {
      result = Function()(a, b, scc);
    } else if constexpr (sizeof...(Arguments) == 2) {
      result = Function()(a, b);
    } else {
      result = Function()(a);
    }
    if (kTestsResult || std::is_same_v<Result, bool>) scc = result != 0;
    return result;
  }

  static constexpr Operation kOperation{.on_scalars = run,
                                        .result = type_of<Result>(),
                                        .source_count = sizeof...(Arguments) - kTakesScc,
                                        .sources = {type_of<Arguments>()...}};
};

void run_scalar(const Instruction& instruction, Wave& wave) {
  const Operation& operation = *instruction.operation;
  const U64 result = operation.on_scalars(wave.uniform(instruction.sources[0]),
                                          wave.uniform(instruction.sources[1]), wave.scc);
  if (operation.result == Type::kLaneMask) return;
  if (registers_of(operation.result) == 2)
    return wave.set_pair(instruction.destination.index, result);
  wave.scalar(instruction.destination.index) = result;
}

void decode_scalar(Decoder& decoder) {
  const Operation& operation = *decoder.out.operation;
  decoder.out.run = run_scalar;
  if (operation.result != Type::kLaneMask) {
    decoder.out.destination.index = decoder.take_scalars(registers_of(operation.result));
  }
  for (int index = 0; index < operation.source_count; ++index) {
    decoder.take_source(operation.sources[index]);
  }
}

void decode_updating(Decoder& decoder) {
  append_register(decoder, decoder.peek_operand().registers);
  decode_scalar(decoder);
}

// The 16-bit constant of these is signed, unless they compare unsigned numbers.
template <void (*kDecode)(Decoder&), int kSource>
void decode_short(Decoder& decoder) {
  kDecode(decoder);
  U64& constant = decoder.out.sources[kSource].constant;
  if (!decoder.mentions("_u32")) constant = I64{static_cast<I16>(constant)};
}

void run_saving_exec(const Instruction& instruction, Wave& wave) {
  const LaneMask old = wave.exec();
  wave.set_mask(kExec, instruction.operation->on_scalars(wave.uniform(instruction.sources[0]), old,
                                                         wave.scc));
  wave.set_mask(instruction.destination.index, old);
}

void decode_saving_exec(Decoder& decoder) {
  append_register(decoder, {kExec, decoder.chip.mask_registers()});
  decode_scalar(decoder);
  decoder.out.run = run_saving_exec;
}

template <class Function>
constexpr Opcode scalar(std::string_view name, Function /*function*/,
                        void (*decode)(Decoder&) = decode_scalar) {
  return {name, decode, OnScalars<Function, false>::kOperation};
}

// Also sets SCC to whether the result is nonzero.
template <class Function>
constexpr Opcode tested(std::string_view name, Function /*function*/,
                        void (*decode)(Decoder&) = decode_scalar) {
  return {name, decode, OnScalars<Function, true>::kOperation};
}

template <class T, class Function>
constexpr auto kBinary = [](T a, T b) { return Function()(a, b); };
template <class T>
constexpr auto kAnd = kBinary<T, std::bit_and<T>>;
template <class T>
constexpr auto kOr = kBinary<T, std::bit_or<T>>;
template <class T>
constexpr auto kXor = kBinary<T, std::bit_xor<T>>;
template <class T>
constexpr auto kAndNot = [](T a, T b) { return a & ~b; };
template <class T>
constexpr auto kOrNot = [](T a, T b) { return a | ~b; };
template <class T>
constexpr auto kShiftRight = [](T a, U32 b) { return a >> b % kWidth<T>; };
template <class T>
constexpr auto kExtract = [](T a, U32 b) { return extract_field(a, b, b >> 16 & 0x7F); };
template <class T>
constexpr auto kSelect = [](T a, T b, bool& scc) { return scc ? a : b; };
template <class T, class Function>
constexpr auto kPick = [](T a, T b, bool& scc) { return (scc = Function()(a, b)) ? a : b; };
template <class T, bool kOne>
constexpr auto kHasBit = [](T a, U32 bit) { return (a >> bit % kWidth<T> & 1) == kOne; };
template <class T, bool kOne>
constexpr auto kSetBit = [](U32 bit, T old) {
  const T mask = T{1} << bit % kWidth<T>;
  return kOne ? old | mask : old & ~mask;
};

constexpr U32 with_carry(U64 wide, bool& scc) {
  scc = wide >> 32 != 0;
  return wide;
}

constexpr I32 with_overflow(I64 wide, bool& scc) {
  scc = wide != static_cast<I32>(wide);
  return wide;
}

template <int kShift>
constexpr auto kShiftAdd =
    [](U32 a, U32 b, bool& scc) { return with_carry((U64{a} << kShift) + b, scc); };
constexpr auto kAddSigned = [](I32 a, I32 b, bool& scc) { return with_overflow(I64{a} + b, scc); };
constexpr auto kMultiply = kBinary<U32, std::multiplies<U32>>;
constexpr auto kMove = [](U32 a) { return a; };
constexpr U32 magnitude(I32 a) { return a < 0 ? 0U - a : a; }

template <class Relation>
const Operation& comparison(Decoder& decoder) {
  const auto of = []<class T>(T) -> const Operation& {
    return OnScalars<decltype(kBinary<T, Relation>), false>::kOperation;
  };
  return decoder.mentions("_i32") ? of(I32{}) : decoder.mentions("_u32") ? of(U32{}) : of(U64{});
}

void decode_comparison(Decoder& decoder) {
  if (decoder.mentions("_f")) return decode_on_scalars(decoder);
  decoder.out.operation = decoder.mentions("_eq_")   ? &comparison<std::equal_to<>>(decoder)
                          : decoder.mentions("_lg_") ? &comparison<std::not_equal_to<>>(decoder)
                          : decoder.mentions("_lt_") ? &comparison<std::less<>>(decoder)
                          : decoder.mentions("_le_") ? &comparison<std::less_equal<>>(decoder)
                          : decoder.mentions("_gt_") ? &comparison<std::greater<>>(decoder)
                                                     : &comparison<std::greater_equal<>>(decoder);
  decode_scalar(decoder);
}

constexpr Opcode kOpcodes[] = {
    scalar("s_mov_b32", kMove),
    scalar("s_mov_b64", [](U64 a) { return a; }),
    scalar("s_movk_i32", kMove, decode_short<decode_scalar, 0>),
    scalar("s_cmov_b32", kSelect<U32>, decode_updating),
    scalar("s_cmov_b64", kSelect<U64>, decode_updating),
    scalar("s_cmovk_i32", kSelect<U32>, decode_short<decode_updating, 0>),
    scalar("s_cselect_b32", kSelect<U32>),
    scalar("s_cselect_b64", kSelect<U64>),

    scalar("s_add_u32", kShiftAdd<0>),
    scalar("s_add_i32", kAddSigned),
    scalar("s_addk_i32", kAddSigned, decode_short<decode_updating, 0>),
    scalar("s_addc_u32", [](U32 a, U32 b, bool& scc) { return with_carry(U64{a} + b + scc, scc); }),
    scalar("s_sub_u32", [](U32 a, U32 b, bool& scc) { return with_carry(U64{a} - b, scc); }),
    scalar("s_sub_i32", [](I32 a, I32 b, bool& scc) { return with_overflow(I64{a} - b, scc); }),
    scalar("s_subb_u32", [](U32 a, U32 b, bool& scc) { return with_carry(U64{a} - b - scc, scc); }),
    scalar("s_lshl1_add_u32", kShiftAdd<1>),
    scalar("s_lshl2_add_u32", kShiftAdd<2>),
    scalar("s_lshl3_add_u32", kShiftAdd<3>),
    scalar("s_lshl4_add_u32", kShiftAdd<4>),
    scalar("s_add_u64", kBinary<U64, std::plus<U64>>),
    scalar("s_sub_u64", kBinary<U64, std::minus<U64>>),
    scalar("s_mul_u64", kBinary<U64, std::multiplies<U64>>),
    scalar("s_mul_i32", kMultiply),
    scalar("s_mulk_i32", kMultiply, decode_short<decode_updating, 0>),
    scalar("s_mul_hi_u32", kMultiplyHigh),
    scalar("s_mul_hi_i32", kMultiplyHighSigned),
    scalar("s_min_i32", kPick<I32, std::less<>>),
    scalar("s_min_u32", kPick<U32, std::less<>>),
    scalar("s_max_i32", kPick<I32, std::greater_equal<>>),
    scalar("s_max_u32", kPick<U32, std::greater_equal<>>),
    tested("s_abs_i32", [](I32 a) { return magnitude(a); }),
    tested("s_absdiff_i32", [](U32 a, U32 b) { return magnitude(a - b); }),

    tested("s_and_b32", kAnd<U32>),
    tested("s_and_b64", kAnd<U64>),
    tested("s_or_b32", kOr<U32>),
    tested("s_or_b64", kOr<U64>),
    tested("s_xor_b32", kXor<U32>),
    tested("s_xor_b64", kXor<U64>),
    tested("s_andn2_b32", kAndNot<U32>),
    tested("s_andn2_b64", kAndNot<U64>),
    tested("s_orn2_b32", kOrNot<U32>),
    tested("s_orn2_b64", kOrNot<U64>),
    tested("s_nand_b32", [](U32 a, U32 b) { return ~(a & b); }),
    tested("s_nand_b64", [](U64 a, U64 b) { return ~(a & b); }),
    tested("s_nor_b32", [](U32 a, U32 b) { return ~(a | b); }),
    tested("s_nor_b64", [](U64 a, U64 b) { return ~(a | b); }),
    tested("s_xnor_b32", [](U32 a, U32 b) { return ~(a ^ b); }),
    tested("s_xnor_b64", [](U64 a, U64 b) { return ~(a ^ b); }),
    tested("s_not_b32", [](U32 a) { return ~a; }),
    tested("s_not_b64", [](U64 a) { return ~a; }),
    tested("s_and_saveexec_b32", kAnd<U32>, decode_saving_exec),
    tested("s_or_saveexec_b32", kOr<U32>, decode_saving_exec),
    tested("s_xor_saveexec_b32", kXor<U32>, decode_saving_exec),
    tested("s_andn2_saveexec_b32", kAndNot<U32>, decode_saving_exec),
    tested("s_orn2_saveexec_b32", kOrNot<U32>, decode_saving_exec),
    tested("s_and_saveexec_b64", kAnd<U64>, decode_saving_exec),
    tested("s_or_saveexec_b64", kOr<U64>, decode_saving_exec),
    tested("s_xor_saveexec_b64", kXor<U64>, decode_saving_exec),
    tested("s_andn2_saveexec_b64", kAndNot<U64>, decode_saving_exec),
    tested("s_orn2_saveexec_b64", kOrNot<U64>, decode_saving_exec),

    tested("s_lshl_b32", [](U32 a, U32 b) { return a << b % 32; }),
    tested("s_lshl_b64", [](U64 a, U32 b) { return a << b % 64; }),
    tested("s_lshr_b32", kShiftRight<U32>),
    tested("s_lshr_b64", kShiftRight<U64>),
    tested("s_ashr_i32", kShiftRight<I32>),
    tested("s_ashr_i64", kShiftRight<I64>),
    tested("s_bfe_u32", kExtract<U32>),
    tested("s_bfe_i32", kExtract<I32>),
    tested("s_bfe_u64", kExtract<U64>),
    tested("s_bfe_i64", kExtract<I64>),
    scalar("s_bfm_b32", kFieldMask<U32>),
    scalar("s_bfm_b64", kFieldMask<U64>),
    scalar("s_brev_b32", kReverseBits<U32>),
    scalar("s_brev_b64", kReverseBits<U64>),
    tested("s_bcnt0_i32_b32", [](U32 a) { return std::popcount(~a); }),
    tested("s_bcnt0_i32_b64", [](U64 a) { return std::popcount(~a); }),
    tested("s_bcnt1_i32_b32", [](U32 a) { return std::popcount(a); }),
    tested("s_bcnt1_i32_b64", [](U64 a) { return std::popcount(a); }),
    scalar("s_ff1_i32_b32", kLowestOne<U32>),
    scalar("s_ff1_i32_b64", kLowestOne<U64>),
    scalar("s_flbit_i32_b32", kHighestOne<U32>),
    scalar("s_flbit_i32_b64", kHighestOne<U64>),
    scalar("s_flbit_i32", kHighestUnlikeSign<I32>),
    scalar("s_flbit_i32_i64", kHighestUnlikeSign<I64>),
    scalar("s_bitset0_b32", kSetBit<U32, false>, decode_updating),
    scalar("s_bitset0_b64", kSetBit<U64, false>, decode_updating),
    scalar("s_bitset1_b32", kSetBit<U32, true>, decode_updating),
    scalar("s_bitset1_b64", kSetBit<U64, true>, decode_updating),
    scalar("s_sext_i32_i8", [](I32 a) { return extract_field(a, 0, 8); }),
    scalar("s_sext_i32_i16", [](I32 a) { return extract_field(a, 0, 16); }),
    scalar("s_pack_ll_b32_b16", [](U32 a, U32 b) { return (a & 0xFFFF) | b << 16; }),
    scalar("s_pack_lh_b32_b16", [](U32 a, U32 b) { return (a & 0xFFFF) | (b & 0xFFFF0000); }),
    scalar("s_pack_hl_b32_b16", [](U32 a, U32 b) { return a >> 16 | b << 16; }),
    scalar("s_pack_hh_b32_b16", [](U32 a, U32 b) { return a >> 16 | (b & 0xFFFF0000); }),

    {"s_*", decode_on_scalars},
    {"v_s_*", decode_on_scalars},
    {"s_cmp_*", decode_comparison},
    {"s_cmpk_*", decode_short<decode_comparison, 1>},
    scalar("s_bitcmp0_b32", kHasBit<U32, false>),
    scalar("s_bitcmp0_b64", kHasBit<U64, false>),
    scalar("s_bitcmp1_b32", kHasBit<U32, true>),
    scalar("s_bitcmp1_b64", kHasBit<U64, true>),
};

}  // namespace

std::span<const Opcode> scalar_alu_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::amdgcn
