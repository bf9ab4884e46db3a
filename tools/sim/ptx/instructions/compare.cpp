// Comparison and selection.
#include "tools/sim/ptx/elementwise.h"
#include "tools/sim/ptx/instructions/float_values.h"
#include "tools/sim/ptx/opcodes.h"

namespace attngen::sim::ptx {
namespace {

using Word = std::uint32_t;

// A comparison is the set of relations for which it holds.
enum Relation : std::uint8_t { kLess = 1, kEqual = 2, kGreater = 4, kUnordered = 8 };
enum Combination : std::uint8_t { kAnd, kOr, kXor };
enum CompareOperand { kFirstResult, kSecondResult, kLeft, kRight, kCombined };
constexpr int kCombinationShift = 4;  // Within `variant`, above the relations.

std::uint8_t take_relations(Decoder& decoder) {
  // The position of each name, plus one, is its set.
  if (const auto position = decoder.take_one_of({"lt", "eq", "le", "gt", "ne", "ge", "num", "nan",
                                                 "ltu", "equ", "leu", "gtu", "neu", "geu"})) {
    return *position + 1;
  }
  constexpr std::array<std::uint8_t, 4> kUnsigned{kLess, kLess | kEqual, kGreater,
                                                  kGreater | kEqual};
  return kUnsigned[decoder.require_one_of({"lo", "ls", "hi", "hs"})];
}

template <class Read>
Mask compare(const Instruction& instruction, Warp& warp, Read read) {
  const Word* left = warp.words(instruction.operands[kLeft]);
  const Word* right = warp.words(instruction.operands[kRight]);
  const Mask less = lanes_where([&](int lane) { return read(left, lane) < read(right, lane); });
  const Mask equal = lanes_where([&](int lane) { return read(left, lane) == read(right, lane); });
  const Mask greater = lanes_where([&](int lane) { return read(left, lane) > read(right, lane); });
  const auto when = [&](Relation relation, Mask lanes) {
    return (instruction.mode.variant & relation) != 0 ? lanes : 0;
  };
  return when(kLess, less) | when(kEqual, equal) | when(kGreater, greater) |
         when(kUnordered, ~(less | equal | greater));
}

void write_results(const Instruction& instruction, Warp& warp, Mask active, Mask first,
                   Mask second) {
  const Mask other = warp.predicate(instruction.operands[kCombined]);
  const int combination = instruction.mode.variant >> kCombinationShift;
  const auto combine = [&](Mask lanes) {
    if (combination == kAnd) return lanes & other;
    return combination == kOr ? lanes | other : lanes ^ other;
  };
  write_predicate(warp, instruction.operands[kFirstResult], combine(first), active);
  write_predicate(warp, instruction.operands[kSecondResult], combine(second), active);
}

template <class T>
void set_predicates(const Instruction& instruction, Warp& warp, Mask active) {
  const Mask result = compare(instruction, warp,
                              [](const Word* row, int lane) { return lane_value<T>(row, lane); });
  write_results(instruction, warp, active, result, ~result);
}

// For halves, and for f32 under .ftz. The second result of a pair is that of its high half.
void set_predicates_of_any_float(const Instruction& instruction, Warp& warp, Mask active) {
  const Mode& mode = instruction.mode;
  const auto compare_at = [&](int shift) {
    return compare(instruction, warp, [&](const Word* row, int lane) {
      return value_of(mode.type, row[lane] >> shift, mode.flush_subnormals);
    });
  };
  const Mask low = compare_at(0);
  write_results(instruction, warp, active, low, is_pair(mode.type) ? compare_at(16) : ~low);
}

// Binds all but the results.
void bind_comparison(Decoder& decoder) {
  Instruction& out = decoder.out;
  const std::optional<int> combination = decoder.take_one_of({"and", "or", "xor"});
  out.mode.variant = take_relations(decoder) | combination.value_or(kAnd) << kCombinationShift;
  out.mode.flush_subnormals = decoder.take("ftz");
  if (const auto choice = decoder.take_one_of({"f16", "f16x2", "bf16", "bf16x2"})) {
    out.mode.type = static_cast<Type>(static_cast<int>(Type::kF16) + *choice);
    out.run = set_predicates_of_any_float;
    if (is_bfloat(out.mode.type)) decoder.require_sm(90);
  } else if (decoder.take("f32")) {
    out.mode.type = Type::kF32;
    out.run = out.mode.flush_subnormals ? set_predicates_of_any_float : set_predicates<float>;
  } else if (decoder.take("f64")) {
    out.mode.type = Type::kF64;
    out.run = set_predicates<double>;
  } else {
    with_integer_type(decoder, [&]<class T>(T) { out.run = set_predicates<T>; });
  }
  decoder.require_operands(combination ? 4 : 3);
  out.operands[kLeft] = decoder.source(decoder.operand(1), storage_of(out.mode.type));
  out.operands[kRight] = decoder.source(decoder.operand(2), storage_of(out.mode.type));
  out.operands[kCombined] = combination ? decoder.source(decoder.operand(3), Storage::kPredicate)
                                        : decoder.constant(Storage::kPredicate, kAllLanes);
}

void decode_set_predicate(Decoder& decoder) {
  bind_comparison(decoder);
  decoder.bind_destination_pair(Storage::kPredicate);
}

Word truth_values(bool first, bool second, Word first_bits, Word second_bits) {
  return (first ? first_bits : 0) | (second ? second_bits : 0);
}

// True is 1.0 in a floating-point result, and all ones in an integer.
void decode_set(Decoder& decoder) {
  Instruction& out = decoder.out;
  const Type type = decoder.take_type();
  if (storage_of(type) != Storage::kWord) decoder.unsupported();
  bind_comparison(decoder);
  const Slot first = out.operands[kFirstResult] = decoder.temporary(Storage::kPredicate);
  const Slot second = out.operands[kSecondResult] = decoder.temporary(Storage::kPredicate);
  decoder.emit_step(out);

  const Word truth =
      is_float(type) ? encode_float(format_of(type), 1, Rounding::kNearestEven) : ~0U;
  const bool pair = is_pair(out.mode.type);
  out.run = Elementwise<truth_values>::run;
  out.operands = {decoder.destination(decoder.operand(0), Storage::kWord), first, second,
                  decoder.constant(Storage::kWord, pair ? truth & 0xFFFF : truth),
                  decoder.constant(Storage::kWord, pair ? truth << 16 : 0)};
}

template <class T>
T select(T a, T b, bool take_a) {
  return take_a ? a : b;
}

void decode_select(Decoder& decoder) {
  with_stored_type(decoder.take_type(), [&]<class T>(T) { bind<select<T>>(decoder); });
}

template <class T, class Sign>
T select_by_sign(T a, T b, Sign sign) {
  return sign >= 0 ? a : b;
}

void decode_select_by_sign(Decoder& decoder) {
  with_stored_type(decoder.take_type(), [&]<class T>(T) {
    const bool floating = decoder.take_type({Type::kS32, Type::kF32}) == Type::kF32;
    floating ? bind<select_by_sign<T, float>>(decoder)
             : bind<select_by_sign<T, std::int32_t>>(decoder);
  });
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"setp", decode_set_predicate},
    {"set", decode_set},
    {"selp", decode_select},
    {"slct", decode_select_by_sign},
});

}  // namespace

std::span<const Opcode> compare_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::ptx
