// Bit counts and fields that scalar and vector instructions define alike.
#pragma once

#include <bit>
#include <limits>
#include <type_traits>

#include "tools/sim/amdgcn/vector_alu.h"

namespace attngen::sim::amdgcn {

template <class T>
inline constexpr U32 kWidth = 8 * sizeof(T);

// Searches give -1 when they find nothing.
template <class T>
inline constexpr auto kLowestOne = [](T a) -> I32 { return a == 0 ? -1 : std::countr_zero(a); };
template <class T>
inline constexpr auto kHighestOne = [](T a) -> I32 { return a == 0 ? -1 : std::countl_zero(a); };
template <class T>
inline constexpr auto kHighestUnlikeSign =
    [](T a) { return kHighestOne<std::make_unsigned_t<T>>(a < 0 ? ~a : a); };

template <class T>
inline constexpr auto kReverseBits = [](T a) {
  T reversed = 0;
  for (U32 bit = 0; bit < kWidth<T>; ++bit) reversed = reversed << 1 | (a >> bit & 1);
  return reversed;
};

template <class T>
inline constexpr auto kFieldMask = [](U32 width, U32 offset) -> T {
  return ((T{1} << width % kWidth<T>)-1) << offset % kWidth<T>;
};

template <class T>
T extract_field(T value, U32 offset, U32 width) {
  const T shifted = value >> offset % kWidth<T>;
  if (width == 0 || width >= kWidth<T>) return width == 0 ? 0 : shifted;
  return static_cast<T>(shifted << (kWidth<T> - width)) >> (kWidth<T> - width);
}

inline constexpr auto kMultiplyHigh = [](U32 a, U32 b) -> U32 { return U64{a} * b >> 32; };
inline constexpr auto kMultiplyHighSigned = [](I32 a, I32 b) -> I32 { return I64{a} * b >> 32; };

}  // namespace attngen::sim::amdgcn
