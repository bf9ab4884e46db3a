// Integer arithmetic.
#include <algorithm>
#include <limits>

#include "tools/sim/ptx/elementwise.h"
#include "tools/sim/ptx/opcodes.h"

namespace attngen::sim::ptx {
namespace {

using Word = std::uint32_t;

// An integer with twice the bits of T, and the same signedness.
template <class T>
using Doubled = std::conditional_t<
    sizeof(T) == 8, std::conditional_t<std::is_signed_v<T>, __int128, unsigned __int128>,
    std::conditional_t<sizeof(T) == 4,
                       std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>,
                       std::conditional_t<std::is_signed_v<T>, std::int32_t, std::uint32_t>>>;

template <class T>
T add(T a, T b) {
  return a + b;
}

template <class T>
T subtract(T a, T b) {
  return a - b;
}

template <int kSign>
std::int32_t add_saturating(std::int32_t a, std::int32_t b) {
  return std::clamp<std::int64_t>(a + kSign * std::int64_t{b}, INT32_MIN, INT32_MAX);
}

template <class T>
T multiply_low(T a, T b) {
  return a * b;
}

template <class T>
Doubled<T> multiply_wide(T a, T b) {
  return Doubled<T>{a} * Doubled<T>{b};
}

template <class T>
Stored<T> multiply_high(T a, T b) {
  return multiply_wide(a, b) >> 8 * sizeof(T);
}

template <auto kProduct, class T, class Sum>
Sum multiply_add(T a, T b, Sum c) {
  return static_cast<Sum>(kProduct(a, b)) + c;
}

// The manual leaves division by zero to the machine, which gives all ones.
template <class T>
T divide(T a, T b) {
  if (b == 0) return static_cast<T>(-1);
  return std::is_signed_v<T> && b == static_cast<T>(-1) ? -static_cast<Stored<T>>(a) : a / b;
}

template <class T>
T modulo(T a, T b) {
  if (b == 0) return static_cast<T>(-1);
  return std::is_signed_v<T> && b == static_cast<T>(-1) ? 0 : a % b;
}

template <class T>
T negate(T a) {
  return -a;
}

template <class T>
Stored<T> magnitude(T a) {
  return a < 0 ? -static_cast<Stored<T>>(a) : a;
}

template <class T>
Stored<T> add_difference(T a, T b, Stored<T> c) {
  return c + static_cast<Stored<T>>(std::max(a, b)) - static_cast<Stored<T>>(std::min(a, b));
}

std::uint64_t extend_bits(bool is_signed, std::uint64_t value, int bits) {
  const std::uint64_t sign = is_signed ? std::uint64_t{1} << (bits - 1) : 0;
  return ((value & ((std::uint64_t{1} << bits) - 1)) ^ sign) - sign;
}

// The product has 48 bits, of which `variant` 1 asks for the highest 32.
Word multiply_24(const Mode& mode, Word a, Word b) {
  const bool sign = is_signed(mode.type);
  return extend_bits(sign, a, 24) * extend_bits(sign, b, 24) >> 16 * mode.variant;
}

Word multiply_add_24(const Mode& mode, Word a, Word b, Word c) {
  return multiply_24(mode, a, b) + c;
}

// `count` parts of a, times as many bytes of b, from its half that `variant` names.
Word dot_product(const Mode& mode, Word a, Word b, Word c) {
  const int part_bits = 32 / mode.count;
  for (int part = 0; part < mode.count; ++part) {
    c += extend_bits(is_signed(mode.type), a >> part * part_bits, part_bits) *
         extend_bits(is_signed(mode.source_type), b >> (16 * mode.variant + 8 * part), 8);
  }
  return c;
}

// d = a + b + carry, or a - b - borrow. Operands: d, a, b, the flag to read, the flag to write.
template <class T, bool kSubtracts>
void add_with_carry(const Instruction& instruction, Warp& warp, Mask active) {
  const auto& slots = instruction.operands;
  Mask carries = 0;
  write_each(warp, slots[0], active, [&](int lane) {
    const Doubled<T> a = lane_value<T>(warp.words(slots[1]), lane);
    const Doubled<T> b = Doubled<T>{lane_value<T>(warp.words(slots[2]), lane)} +
                         (warp.predicate(slots[3]) >> lane & 1);
    const Doubled<T> result = kSubtracts ? a - b : a + b;
    carries |= static_cast<Mask>(result >> 8 * sizeof(T) & 1) << lane;
    return static_cast<T>(result);
  });
  write_predicate(warp, slots[4], carries, active);
}

template <bool kSubtracts>
void bind_carry(Decoder& decoder, bool reads_carry, bool writes_carry) {
  with_stored_type(decoder.out.mode.type,
                   [&]<class T>(T) { decoder.out.run = add_with_carry<T, kSubtracts>; });
  decoder.out.operands[3] =
      reads_carry ? decoder.carry() : decoder.constant(Storage::kPredicate, 0);
  decoder.out.operands[4] = writes_carry ? decoder.carry() : decoder.temporary(Storage::kPredicate);
}

template <bool kSubtracts, bool kReadsCarry>
void decode_add(Decoder& decoder) {
  if (decoder.take("sat")) {
    decoder.take_type({Type::kS32});
    return bind<add_saturating<kSubtracts ? -1 : 1>>(decoder);
  }
  with_integer_type(decoder, [&]<class T>(T) {
    kSubtracts ? bind<subtract<Stored<T>>>(decoder) : bind<add<Stored<T>>>(decoder);
  });
  const bool writes_carry = decoder.take("cc");
  if (kReadsCarry || writes_carry) bind_carry<kSubtracts>(decoder, kReadsCarry, writes_carry);
}

enum ProductPart { kLow, kHigh, kWide };

void decode_multiply(Decoder& decoder) {
  const int part = decoder.require_one_of({"lo", "hi", "wide"});
  with_integer_type(decoder, [&]<class T>(T) {
    if (part == kLow) return bind<multiply_low<Stored<T>>>(decoder);
    if (part == kHigh) return bind<multiply_high<T>>(decoder);
    if constexpr (sizeof(T) < 8) return bind<multiply_wide<T>>(decoder);
    decoder.unsupported();
  });
}

template <bool kReadsCarry>
void decode_multiply_add(Decoder& decoder) {
  const int part = decoder.require_one_of({"lo", "hi", "wide"});
  with_integer_type(decoder, [&]<class T>(T) {
    using Sum = Stored<T>;
    if (part == kLow) return bind<multiply_add<multiply_low<Sum>, Sum, Sum>>(decoder);
    if (part == kHigh) return bind<multiply_add<multiply_high<T>, T, Sum>>(decoder);
    if constexpr (sizeof(T) < 8) {
      return bind<multiply_add<multiply_wide<T>, T, Stored<Doubled<T>>>>(decoder);
    }
    decoder.unsupported();
  });
  const bool writes_carry = decoder.take("cc");
  if (!kReadsCarry && !writes_carry) return;
  if (part == kWide) decoder.unsupported();

  // The product on its own, and then an addition with carry.
  auto& slots = decoder.out.operands;
  const Storage storage = storage_of(decoder.out.mode.type);
  const Slot product = decoder.temporary(storage);
  decoder.emit_step({.run = decoder.out.run,
                     .operands = {product, slots[1], slots[2], decoder.constant(storage, 0)}});
  slots = {slots[0], product, slots[3]};
  bind_carry<false>(decoder, kReadsCarry, writes_carry);
}

template <auto kFunction>
void decode_24(Decoder& decoder) {
  decoder.out.mode.variant = decoder.require_one_of({"lo", "hi"});
  decoder.out.mode.type = decoder.take_type({Type::kU32, Type::kS32});
  bind<kFunction>(decoder);
}

template <int kParts>
void decode_dot_product(Decoder& decoder) {
  Mode& mode = decoder.out.mode;
  mode.count = kParts;
  mode.variant = kParts == 2 ? decoder.require_one_of({"lo", "hi"}) : 0;
  mode.type = decoder.take_type({Type::kU32, Type::kS32});
  mode.source_type = decoder.take_type({Type::kU32, Type::kS32});
  bind<dot_product>(decoder);
}

template <bool kMaximum, class T>
T extreme(T a, T b) {
  return kMaximum ? std::max(a, b) : std::min(a, b);
}

template <bool kMaximum, class Half>
Word extreme_of_pairs(Word a, Word b) {
  const auto half = [&](int shift) {
    return Word{static_cast<std::uint16_t>(extreme<kMaximum, Half>(a >> shift, b >> shift))}
           << shift;
  };
  return half(0) | half(16);
}

template <bool kMaximum>
std::int32_t extreme_or_zero(std::int32_t a, std::int32_t b) {
  return std::max(extreme<kMaximum>(a, b), 0);
}

template <bool kMaximum>
void decode_extreme(Decoder& decoder) {
  if (const std::optional<int> pair = decoder.take_one_of({"u16x2", "s16x2"})) {
    decoder.require_sm(90);
    return *pair == 0 ? bind<extreme_of_pairs<kMaximum, std::uint16_t>>(decoder)
                      : bind<extreme_of_pairs<kMaximum, std::int16_t>>(decoder);
  }
  if (decoder.take("relu")) {
    decoder.require_sm(90);
    decoder.take_type({Type::kS32});
    return bind<extreme_or_zero<kMaximum>>(decoder);
  }
  with_integer_type(decoder, [&]<class T>(T) { bind<extreme<kMaximum, T>>(decoder); });
}

Word add_pairs(Word a, Word b) { return ((a + b) & 0xFFFF) | ((a >> 16) + (b >> 16)) << 16; }

void decode_plain_add(Decoder& decoder) {
  if (!decoder.take_one_of({"u16x2", "s16x2"})) return decode_add<false, false>(decoder);
  decoder.require_sm(90);
  bind<add_pairs>(decoder);
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"add", decode_plain_add},
    {"addc", decode_add<false, true>},
    {"sub", decode_add<true, false>},
    {"subc", decode_add<true, true>},
    {"mul", decode_multiply},
    {"mad", decode_multiply_add<false>},
    {"madc", decode_multiply_add<true>},
    {"mul24", decode_24<multiply_24>},
    {"mad24", decode_24<multiply_add_24>},
    {"dp4a", decode_dot_product<4>},
    {"dp2a", decode_dot_product<2>},
    {"min", decode_extreme<false>},
    {"max", decode_extreme<true>},
    {"div", [](Decoder& d) { with_integer_type(d, [&]<class T>(T) { bind<divide<T>>(d); }); }},
    {"rem", [](Decoder& d) { with_integer_type(d, [&]<class T>(T) { bind<modulo<T>>(d); }); }},
    {"abs", [](Decoder& d) { with_integer_type(d, [&]<class T>(T) { bind<magnitude<T>>(d); }); }},
    {"neg",
     [](Decoder& d) { with_integer_type(d, [&]<class T>(T) { bind<negate<Stored<T>>>(d); }); }},
    {"sad",
     [](Decoder& d) { with_integer_type(d, [&]<class T>(T) { bind<add_difference<T>>(d); }); }},
});

}  // namespace

std::span<const Opcode> integer_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::ptx
