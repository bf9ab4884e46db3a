// A wave's registers, and sets of them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "tools/sim/amdgcn/chip.h"
#include "tools/sim/core/lanes.h"

namespace attngen::sim::amdgcn {

inline constexpr LaneMask kAllLanes = ~LaneMask{0};

template <class T>
using LaneArray = std::array<T, kMaxLanes>;

// One vector register. A wave of 32 lanes leaves garbage in the upper half.
struct alignas(64) Row : LaneArray<std::uint32_t> {};

// All registers have one numbering, in which scalar ones keep the hardware's numbers.
using Register = std::uint16_t;
inline constexpr Register kNumberedScalars = 106;
inline constexpr Register kVcc = 106;
inline constexpr Register kFirstTemporary = 108;  // ttmp0
// What is written to `null` goes to two temporaries, which only a trap handler may read.
inline constexpr Register kNull = kFirstTemporary;
inline constexpr Register kM0 = 124;
inline constexpr Register kMode = 125;  // The hardware's is no operand, and leaves this one free.
inline constexpr Register kExec = 126;
inline constexpr Register kFirstVector = 128;
inline constexpr Register kFirstAccumulator = kFirstVector + 256;
inline constexpr int kBankRegisters = 256;  // What an operand can name.
inline constexpr Register kRegisterCount = kFirstVector + 4 * kBankRegisters;

// Fields of MODE.
inline constexpr std::uint32_t kModeRounding = 0xF;
inline constexpr std::uint32_t kModeReadsSubnormals = 1 << 4;  // Of f32, as is the next.
inline constexpr std::uint32_t kModeWritesSubnormals = 1 << 5;
inline constexpr std::uint32_t kModeOtherSubnormals = 3 << 6;
inline constexpr std::uint32_t kModeClampsNan = 1 << 8;
inline constexpr std::uint32_t kModeIeee = 1 << 9;
inline constexpr std::uint32_t kModeSaturates = 1 << 23;  // FP16_OVFL.

// Floats round to nearest even, and only f32 may flush subnormals.
constexpr bool is_simulated_mode(std::uint32_t mode) {
  return (mode & (kModeRounding | kModeOtherSubnormals)) == kModeOtherSubnormals;
}

struct RegisterRange {
  Register first = 0;
  std::uint16_t count = 0;
};

class RegisterSet {
 public:
  void add(RegisterRange range) {
    for (int each = range.first; each < range.first + range.count; ++each) {
      words_[each / 64] |= std::uint64_t{1} << each % 64;
    }
  }
  void add(const RegisterSet& other) {
    for (int word = 0; word < kWords; ++word) words_[word] |= other.words_[word];
  }
  bool meets(const RegisterSet& other) const {
    std::uint64_t common = 0;
    for (int word = 0; word < kWords; ++word) common |= words_[word] & other.words_[word];
    return common != 0;
  }
  std::optional<Register> first_in(const RegisterSet& other) const {
    for (int word = 0; word < kWords; ++word) {
      const std::uint64_t common = words_[word] & other.words_[word];
      if (common != 0) return 64 * word + std::countr_zero(common);
    }
    return std::nullopt;
  }

 private:
  static constexpr int kWords = kRegisterCount / 64;
  std::array<std::uint64_t, kWords> words_{};
};

}  // namespace attngen::sim::amdgcn
