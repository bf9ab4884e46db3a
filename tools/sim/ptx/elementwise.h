// Makes an instruction out of a scalar function. Its signature gives the operands: `bool` is a
// predicate, and a leading `const Mode&` receives the modifiers.
//
//   std::uint32_t select(std::uint32_t a, std::uint32_t b, bool c) { return c ? a : b; }
//   bind<select>(decoder);
//
// The function runs on all 32 lanes, so that the loop can be vectorised. It must therefore be
// defined for every input, including the garbage in inactive lanes.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

#include "tools/sim/ptx/decoder.h"
#include "tools/sim/ptx/warp.h"

namespace attngen::sim::ptx {

template <class T>
inline constexpr Storage kStorage = std::is_same_v<T, bool> ? Storage::kPredicate
                                    : sizeof(T) == 8        ? Storage::kDouble
                                                            : Storage::kWord;

// What a register holds of a T for one lane.
template <class T>
using Stored = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

template <class T>
T lane_value(const std::uint32_t* row, int lane) {
  if constexpr (std::is_same_v<T, bool>) {
    return (*row >> lane & 1) != 0;
  } else if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<T>(reinterpret_cast<const Stored<T>*>(row)[lane]);
  } else {
    return static_cast<T>(reinterpret_cast<const Stored<T>*>(row)[lane]);
  }
}

template <class Test>
Mask lanes_where(Test test) {
  Mask mask = 0;
  for (int lane = 0; lane < kWarpSize; ++lane) mask |= (test(lane) ? 1U : 0U) << lane;
  return mask;
}

inline void write_predicate(Warp& warp, Slot slot, Mask value, Mask active) {
  warp.predicate(slot) = (warp.predicate(slot) & ~active) | (value & active);
}

template <class Word>
[[gnu::noinline]] void write_some_lanes(Word* row, const Word* values, Mask active) {
  for (const int lane : Bits(active)) row[lane] = values[lane];
}

template <class Word>
void write_lanes(Warp& warp, Slot slot, const LaneArray<Word>& values, Mask active) {
  auto* row = reinterpret_cast<Word*>(warp.words(slot));
  if (active == kAllLanes) {
    std::memcpy(row, values.data(), sizeof(values));
  } else {
    write_some_lanes(row, values.data(), active);
  }
}

// Writes `compute(lane)` to the active lanes, after all have been computed.
template <class Compute>
void write_each(Warp& warp, Slot slot, Mask active, Compute compute) {
  using Result = decltype(compute(0));
  if constexpr (std::is_same_v<Result, bool>) {
    write_predicate(warp, slot, lanes_where(compute), active);
  } else {
    LaneArray<Stored<Result>> values;
    for (int lane = 0; lane < kWarpSize; ++lane) {
      if constexpr (std::is_floating_point_v<Result>) {
        values[lane] = std::bit_cast<Stored<Result>>(compute(lane));
      } else {
        values[lane] = static_cast<Stored<Result>>(compute(lane));
      }
    }
    write_lanes(warp, slot, values, active);
  }
}

template <auto kFunction, bool kTakesMode, class Result, class... Arguments>
struct ElementwiseOf {
  static constexpr std::array<Storage, 1 + sizeof...(Arguments)> kOperands{kStorage<Result>,
                                                                           kStorage<Arguments>...};

  static void run(const Instruction& instruction, Warp& warp, Mask active) {
    [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
      const std::array rows{warp.words(instruction.operands[1 + kIndex])...};
      write_each(warp, instruction.operands[0], active, [&](int lane) {
        if constexpr (kTakesMode) {
          return kFunction(instruction.mode, lane_value<Arguments>(rows[kIndex], lane)...);
        } else {
          return kFunction(lane_value<Arguments>(rows[kIndex], lane)...);
        }
      });
    }(std::index_sequence_for<Arguments...>{});
  }
};

template <auto kFunction, class Signature = decltype(kFunction)>
struct Elementwise;

template <auto kFunction, class Result, class... Arguments>
struct Elementwise<kFunction, Result (*)(Arguments...)>
    : ElementwiseOf<kFunction, false, Result, Arguments...> {};

template <auto kFunction, class Result, class... Arguments>
struct Elementwise<kFunction, Result (*)(const Mode&, Arguments...)>
    : ElementwiseOf<kFunction, true, Result, Arguments...> {};

// Binds the statement's operands in order: one destination, then the sources.
inline void bind_operands(Decoder& decoder, Handler run, std::span<const Storage> storages) {
  decoder.require_operands(storages.size());
  decoder.out.run = run;
  decoder.out.operands[0] = decoder.destination(decoder.operand(0), storages[0]);
  for (std::size_t index = 1; index < storages.size(); ++index) {
    decoder.out.operands[index] = decoder.source(decoder.operand(index), storages[index]);
  }
}

template <auto kFunction>
void bind(Decoder& decoder) {
  bind_operands(decoder, Elementwise<kFunction>::run, Elementwise<kFunction>::kOperands);
}

// Calls `visit(T{})` with the unsigned type that stores a value of `type`. For operations whose
// low bits do not depend on the high ones, that serves 16-bit values too.
template <class Visit>
void with_stored_type(Type type, Visit visit) {
  if (bits_of(type) == 64) return visit(std::uint64_t{});
  return visit(std::uint32_t{});
}

// Takes an integer type of 16 bits or more, and calls `visit(T{})` with its C++ type.
template <class Visit>
void with_integer_type(Decoder& decoder, Visit visit) {
  const Type type = decoder.out.mode.type = decoder.take_type();
  if (!is_integer(type) || bits_of(type) < 16) decoder.unsupported();
  const bool sign = is_signed(type);
  if (bits_of(type) == 16) return sign ? visit(std::int16_t{}) : visit(std::uint16_t{});
  if (bits_of(type) == 32) return sign ? visit(std::int32_t{}) : visit(std::uint32_t{});
  return sign ? visit(std::int64_t{}) : visit(std::uint64_t{});
}

// The low bits of `value` that `type` has, sign-extended if the type is signed.
inline std::uint64_t extend(Type type, std::uint64_t value) {
  const int unused = 64 - bits_of(type);
  const std::uint64_t sign = is_signed(type) ? std::uint64_t{1} << 63 >> unused : 0;
  return ((value & ~std::uint64_t{0} >> unused) ^ sign) - sign;
}

}  // namespace attngen::sim::ptx
