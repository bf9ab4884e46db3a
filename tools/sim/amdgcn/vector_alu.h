// Makes a vector instruction out of a function of one lane. Its signature gives the operands:
// `bool` is a lane mask, and a `Carried` result adds one as a second destination.
//
//   vector("v_cndmask_b32", [](U32 a, U32 b, bool c) { return c ? b : a; })
//
// The function runs on all 64 lanes of a row, so that the loop can be vectorised. It must therefore
// be defined for every input, including the garbage in inactive lanes. Constants, modifiers, SDWA,
// DPP and EXEC are handled around it, in one place for all instructions.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "tools/sim/amdgcn/opcodes.h"

namespace attngen::sim::amdgcn {

using U16 = std::uint16_t;
using I16 = std::int16_t;
using U32 = std::uint32_t;
using I32 = std::int32_t;
using U64 = std::uint64_t;
using I64 = std::int64_t;
using F16 = _Float16;
enum class BF16 : U16 {};
enum class HalfPair : U32 {};
enum class BFloatPair : U32 {};

template <class T>
struct Carried {
  T value;
  bool carry;
};

template <class T>
inline constexpr bool kIsCarried = false;
template <class T>
inline constexpr bool kIsCarried<Carried<T>> = true;

template <class T>
constexpr Type type_of() {
  if constexpr (kIsCarried<T>) return type_of<decltype(T::value)>();
  if (std::is_same_v<T, bool>) return Type::kLaneMask;
  if (std::is_same_v<T, F16>) return Type::kF16;
  if (std::is_same_v<T, BF16>) return Type::kBF16;
  if (std::is_same_v<T, float>) return Type::kF32;
  if (std::is_same_v<T, double>) return Type::kF64;
  if (std::is_same_v<T, I64>) return Type::kI64;
  if (std::is_same_v<T, HalfPair>) return Type::kHalfPair;
  if (std::is_same_v<T, BFloatPair>) return Type::kBFloatPair;
  return sizeof(T) == 8 ? Type::kB64 : sizeof(T) == 2 ? Type::kB16 : Type::kB32;
}

template <class T>
using BitsOf =
    std::conditional_t<sizeof(T) == 8, U64, std::conditional_t<sizeof(T) == 2, U16, U32>>;

template <class T>
T lane_value(const Row* rows, int lane) {
  if constexpr (std::is_same_v<T, bool>) {
    return rows[0][lane] != 0;
  } else if constexpr (sizeof(T) == 8) {
    return std::bit_cast<T>(U64{rows[1][lane]} << 32 | rows[0][lane]);
  } else {
    return std::bit_cast<T>(static_cast<BitsOf<T>>(rows[0][lane]));
  }
}

template <class T>
void set_lane(Row* rows, int lane, T value) {
  if constexpr (kIsCarried<T>) {
    set_lane(rows, lane, value.value);
    rows[2][lane] = value.carry;
  } else if constexpr (std::is_same_v<T, bool>) {
    rows[0][lane] = value;
  } else {
    const U64 bits = std::bit_cast<BitsOf<T>>(value);
    rows[0][lane] = bits;
    if constexpr (sizeof(T) == 8) rows[1][lane] = bits >> 32;
  }
}

template <class Function, class Signature = decltype(+Function())>
struct OnLanes;

template <class Function, class Result, class... Arguments>
struct OnLanes<Function, Result (*)(Arguments...)> {
  template <std::size_t... kIndex>
  [[gnu::flatten]] static void run_on(const Row* const* sources, Row* __restrict results,
                                      std::index_sequence<kIndex...> /*indices*/) {
    const std::array rows{sources[kIndex]...};
    for (int lane = 0; lane < kMaxLanes; ++lane) {
      set_lane(results, lane, Function()(lane_value<Arguments>(rows[kIndex], lane)...));
    }
  }
  static void run(const Row* const* sources, Row* results) {
    run_on(sources, results, std::index_sequence_for<Arguments...>{});
  }

  static constexpr Operation kOperation{.on_lanes = run,
                                        .result = type_of<Result>(),
                                        .carries = kIsCarried<Result>,
                                        .source_count = sizeof...(Arguments),
                                        .sources = {type_of<Arguments>()...}};
};

template <class Function>
constexpr const Operation& operation_of(Function /*function*/) {
  return OnLanes<Function>::kOperation;
}

// The operands are the destinations and then the sources. On gfx9, a 16-bit result zeroes the high
// half.
void decode_vector(Decoder& decoder);
// As `decode_vector`, with the destination as one more source.
void decode_accumulating(Decoder& decoder);
// As `decode_vector`, but `op_sel` picks halves, and a 16-bit result keeps the other half.
void decode_selecting(Decoder& decoder);
// The operation is done twice, on two halves of a register or on two registers.
void decode_packed(Decoder& decoder);
// The sources are floats or, by `op_sel_hi`, halves.
void decode_mixed(Decoder& decoder);

// A scalar instruction on floats, as the vector one of the same name.
void decode_on_scalars(Decoder& decoder);

// Operands that the text leaves out. They follow those that it has.
void append_register(Decoder& decoder, RegisterRange registers);
void append_constant(Decoder& decoder, std::int64_t value);

template <class Function>
constexpr Opcode vector(std::string_view name, Function function,
                        void (*decode)(Decoder&) = decode_vector) {
  return {name, decode, operation_of(function)};
}

}  // namespace attngen::sim::amdgcn
