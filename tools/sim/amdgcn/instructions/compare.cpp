// Vector comparisons and class tests.
#include <algorithm>
#include <cmath>
#include <limits>

#include "tools/sim/amdgcn/vector_alu.h"
#include "tools/sim/amdgcn/vector_run.h"
#include "tools/sim/amdgcn/wave.h"

namespace attngen::sim::amdgcn {
namespace {

// The bits of a condition's index are the outcomes that it accepts: less, equal, greater,
// unordered.
constexpr std::array<std::string_view, 16> kConditions{"f",   "lt",  "eq",  "le",  "gt",  "lg",
                                                       "ge",  "o",   "u",   "nge", "nlg", "ngt",
                                                       "nle", "neq", "nlt", "tru"};

template <class T>
constexpr auto kCompare = [](T a, T b, U32 accepted) {
  const U32 outcome = a < b ? 1 : a == b ? 2 : a > b ? 4 : 8;
  return (accepted & outcome) != 0;
};

// The classes are: signalling and quiet NaN, then from negative infinity up to positive infinity.
template <class T, int kFractionBits>
constexpr auto kIsInClass = [](T a, U32 classes) {
  constexpr U64 kSign = U64{1} << (8 * sizeof(T) - 1);
  constexpr U64 kLeastNormal = U64{1} << kFractionBits;
  constexpr U64 kInfinity = kSign - kLeastNormal;
  const U64 bits = std::bit_cast<BitsOf<T>>(a);
  const U64 magnitude = bits & (kSign - 1);
  const int size = (magnitude > 0) + (magnitude >= kLeastNormal) + (magnitude == kInfinity);
  const int index = magnitude > kInfinity ? magnitude >> (kFractionBits - 1) & 1
                    : bits >= kSign       ? 5 - size
                                          : 6 + size;
  return (classes >> index & 1) != 0;
};

struct Compared {
  std::string_view type;
  const Operation* compare;
  const Operation* classify = nullptr;
};

constexpr std::array<Compared, 9> kTypes{{
    {"i16", &operation_of(kCompare<I16>)},
    {"u16", &operation_of(kCompare<U16>)},
    {"i32", &operation_of(kCompare<I32>)},
    {"u32", &operation_of(kCompare<U32>)},
    {"i64", &operation_of(kCompare<I64>)},
    {"u64", &operation_of(kCompare<U64>)},
    {"f16", &operation_of(kCompare<F16>), &operation_of(kIsInClass<F16, 10>)},
    {"f32", &operation_of(kCompare<float>), &operation_of(kIsInClass<float, 23>)},
    {"f64", &operation_of(kCompare<double>), &operation_of(kIsInClass<double, 52>)},
}};

void decode_compare(Decoder& decoder) {
  std::string_view name = decoder.mnemonic();
  name.remove_prefix(name.find('_', 2) + 1);
  std::string_view condition = name.substr(0, name.find('_'));
  const auto* type = std::ranges::find(kTypes, name.substr(condition.size() + 1), &Compared::type);
  decoder.require(type != kTypes.end());
  if (condition == "class") {
    decoder.out.operation = type->classify;
    decode_vector(decoder);
    if (type->type == "f32") decoder.out.sources[0].type = Type::kB32;  // It never flushes.
    return;
  }
  if (condition == "ne") condition = "lg";
  if (condition == "t") condition = "tru";
  decoder.out.operation = type->compare;
  append_constant(decoder, std::ranges::find(kConditions, condition) - kConditions.begin());
  decode_vector(decoder);
}

void decode_compare_into_exec(Decoder& decoder) {
  if (decoder.chip.has_32_lanes()) decoder.prepend_operand({.registers = {kExec, 1}});
  decode_compare(decoder);
  decoder.out.run = [](const Instruction& instruction, Wave& wave) {
    run_vector(instruction, wave);
    wave.set_mask(kExec, wave.mask(instruction.destination.index));
  };
}

constexpr Opcode kOpcodes[] = {
    {"v_cmp_*", decode_compare},
    {"v_cmpx_*", decode_compare_into_exec},
};

}  // namespace

std::span<const Opcode> compare_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::amdgcn
