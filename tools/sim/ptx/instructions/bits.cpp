// Logic, shifts, bit fields and byte permutations.
#include <algorithm>
#include <functional>

#include "tools/sim/ptx/elementwise.h"
#include "tools/sim/ptx/opcodes.h"

namespace attngen::sim::ptx {
namespace {

using Word = std::uint32_t;

template <class T>
constexpr Word kBits = 8 * sizeof(T);

template <class Operator, class T>
T logic(T a, T b) {
  return Operator{}(a, b);
}

template <class Operator>
void predicate_logic(const Instruction& instruction, Warp& warp, Mask active) {
  const auto& slots = instruction.operands;
  write_predicate(warp, slots[0], Operator{}(warp.predicate(slots[1]), warp.predicate(slots[2])),
                  active);
}

template <class Operator>
void decode_logic(Decoder& decoder) {
  const Type type = decoder.take_type({Type::kPred, Type::kB16, Type::kB32, Type::kB64});
  if (type == Type::kPred) {
    constexpr std::array kOperands{Storage::kPredicate, Storage::kPredicate, Storage::kPredicate};
    return bind_operands(decoder, predicate_logic<Operator>, kOperands);
  }
  with_stored_type(type, [&]<class T>(T) { bind<logic<Operator, T>>(decoder); });
}

template <class T>
T complement(T a) {
  return ~a;
}

bool opposite(bool a) { return !a; }

void decode_not(Decoder& decoder) {
  const Type type = decoder.take_type({Type::kPred, Type::kB16, Type::kB32, Type::kB64});
  if (type == Type::kPred) return bind<opposite>(decoder);
  with_stored_type(type, [&]<class T>(T) { bind<complement<T>>(decoder); });
}

template <class T>
T is_zero(T a) {
  return a == 0 ? 1 : 0;
}

// Bit 4a + 2b + c of the table is the result for those input bits.
Word look_up(Word a, Word b, Word c, Word table) {
  Word result = 0;
#pragma GCC unroll 8
  for (int row = 0; row < 8; ++row) {
    const Word match =
        ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
    result |= match & -(table >> row & 1);
  }
  return result;
}

// Shifts by the width or more are defined, unlike C's.
template <class T>
T shift_left(T a, Word count) {
  return count < kBits<T> ? a << count : 0;
}

template <class T>
T shift_right(T a, Word count) {
  if (std::is_signed_v<T>) return a >> std::min(count, kBits<T> - 1);
  return count < kBits<T> ? a >> count : 0;
}

template <bool kLeft>
Word funnel_shift(const Mode& mode, Word low, Word high, Word count) {
  count = mode.saturate ? std::min(count, 32U) : count & 31;
  return (std::uint64_t{high} << 32 | low) >> (kLeft ? 32 - count : count);
}

void decode_funnel_shift(Decoder& decoder) {
  const bool left = decoder.require_one_of({"l", "r"}) == 0;
  decoder.out.mode.saturate = decoder.require_one_of({"clamp", "wrap"}) == 0;
  decoder.take_type({Type::kB32});
  left ? bind<funnel_shift<true>>(decoder) : bind<funnel_shift<false>>(decoder);
}

template <class T>
T low_bits(Word count) {
  return ~shift_left(~T{0}, count);
}

template <class T>
Stored<T> extract_field(T a, Word position, Word length) {
  length &= 0xFF;
  const Stored<T> shifted = shift_right(a, position & 0xFF);
  const auto mask = low_bits<Stored<T>>(length);
  const bool negative = std::is_signed_v<T> && (shifted & (mask ^ mask >> 1)) != 0;
  return negative ? shifted | ~mask : shifted & mask;
}

template <class T>
T insert_field(T field, T into, Word position, Word length) {
  const T mask = shift_left(low_bits<T>(length & 0xFF), position & 0xFF);
  return (into & ~mask) | (shift_left(field, position & 0xFF) & mask);
}

template <class T>
Word count_ones(T a) {
  return std::popcount(a);
}

template <class T>
Word count_leading_zeros(T a) {
  return std::countl_zero(a);
}

template <class T>
T reverse_bits(T a) {
  T result = 0;
  for (const int bit : Bits(a)) result |= T{1} << (kBits<T> - 1 - bit);
  return result;
}

template <class T>
Word find_top_bit(const Mode& mode, T a) {
  const Stored<T> bits = a < 0 ? ~a : a;
  if (bits == 0) return ~Word{0};
  return mode.variant != 0 ? std::countl_zero(bits) : std::bit_width(bits) - 1;
}

void decode_find_top_bit(Decoder& decoder) {
  decoder.out.mode.variant = decoder.take("shiftamt") ? 1 : 0;
  with_integer_type(decoder, [&]<class T>(T) { bind<find_top_bit<T>>(decoder); });
}

template <class T>
Word extend_field(const Mode& mode, T a, Word length) {
  return extract_field(a, 0, mode.saturate ? std::min(length, 32U) : length & 31);
}

void decode_extend_field(Decoder& decoder) {
  decoder.out.mode.saturate = decoder.require_one_of({"clamp", "wrap"}) == 0;
  const bool sign = decoder.take_type({Type::kU32, Type::kS32}) == Type::kS32;
  sign ? bind<extend_field<std::int32_t>>(decoder) : bind<extend_field<Word>>(decoder);
}

Word field_mask(const Mode& mode, Word position, Word length) {
  const Word wrap = mode.saturate ? ~Word{0} : 31;
  return shift_left(low_bits<Word>(length & wrap), position & wrap);
}

void decode_field_mask(Decoder& decoder) {
  decoder.out.mode.saturate = decoder.require_one_of({"clamp", "wrap"}) == 0;
  decoder.take_type({Type::kB32});
  bind<field_mask>(decoder);
}

// Each nibble picks one of the eight bytes, and its top bit asks for that byte's sign instead.
Word permute(Word a, Word b, Word selectors) {
  Word result = 0;
  for (int index = 0; index < 4; ++index) {
    const Word selector = selectors >> 4 * index;
    Word byte = ((selector & 4) != 0 ? b : a) >> 8 * (selector & 3) & 0xFF;
    if ((selector & 8) != 0) byte = (byte >> 7) * 0xFF;
    result |= byte << 8 * index;
  }
  return result;
}

Word permute_by_mode(const Mode& mode, Word a, Word b, Word choice) {
  constexpr std::array<std::array<Word, 4>, 6> kSelectors{{
      {0x3210, 0x4321, 0x5432, 0x6543},  // f4e
      {0x5670, 0x6701, 0x7012, 0x0123},  // b4e
      {0x0000, 0x1111, 0x2222, 0x3333},  // rc8
      {0x3210, 0x3211, 0x3222, 0x3333},  // ecl
      {0x0000, 0x1110, 0x2210, 0x3210},  // ecr
      {0x1010, 0x3232, 0x1010, 0x3232},  // rc16
  }};
  return permute(a, b, kSelectors[mode.variant][choice & 3]);
}

void decode_permute(Decoder& decoder) {
  decoder.take_type({Type::kB32});
  const auto mode = decoder.take_one_of({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"});
  decoder.out.mode.variant = mode.value_or(0);
  mode ? bind<permute_by_mode>(decoder) : bind<permute>(decoder);
}

template <auto kNarrow, auto kWide>
void decode_32_or_64(Decoder& decoder) {
  const bool wide = decoder.take_type({Type::kB32, Type::kB64}) == Type::kB64;
  wide ? bind<kWide>(decoder) : bind<kNarrow>(decoder);
}

void decode_look_up(Decoder& decoder) {
  decoder.take_type({Type::kB32});
  bind<look_up>(decoder);
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"and", decode_logic<std::bit_and<>>},
    {"or", decode_logic<std::bit_or<>>},
    {"xor", decode_logic<std::bit_xor<>>},
    {"not", decode_not},
    {"lop3", decode_look_up},
    {"cnot", [](Decoder& d) { with_integer_type(d, [&]<class T>(T) { bind<is_zero<T>>(d); }); }},
    {"shl",
     [](Decoder& d) { with_integer_type(d, [&]<class T>(T) { bind<shift_left<Stored<T>>>(d); }); }},
    {"shr", [](Decoder& d) { with_integer_type(d, [&]<class T>(T) { bind<shift_right<T>>(d); }); }},
    {"bfe",
     [](Decoder& d) { with_integer_type(d, [&]<class T>(T) { bind<extract_field<T>>(d); }); }},
    {"shf", decode_funnel_shift},
    {"bfi", decode_32_or_64<insert_field<Word>, insert_field<std::uint64_t>>},
    {"popc", decode_32_or_64<count_ones<Word>, count_ones<std::uint64_t>>},
    {"clz", decode_32_or_64<count_leading_zeros<Word>, count_leading_zeros<std::uint64_t>>},
    {"brev", decode_32_or_64<reverse_bits<Word>, reverse_bits<std::uint64_t>>},
    {"bfind", decode_find_top_bit},
    {"szext", decode_extend_field},
    {"bmsk", decode_field_mask},
    {"prmt", decode_permute},
});

}  // namespace

std::span<const Opcode> bit_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::ptx
