// The 8-bit floats, in a form that the compiler can vectorise. Under the same
// mnemonics gfx942 has the FNUZ formats and later chips the OCP ones.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace attngen::sim::amdgcn {

// FNUZ has a bias larger by one, no infinity, and NaN in place of negative zero.
template <int kFractionBits, bool kFnuz>
struct Fp8 {
  static constexpr int kBias = (1 << (6 - kFractionBits)) - (kFnuz ? 0 : 1);
  static constexpr bool kHasInfinity = !kFnuz && kFractionBits == 2;
  static constexpr std::uint32_t kLargest = kFnuz ? 0x7F : kHasInfinity ? 0x7B : 0x7E;
  static constexpr int kShift = 23 - kFractionBits;
  static constexpr std::uint32_t kRebias = (127 - kBias) << 23;
  static constexpr float kSubnormalStep = 1.0F / (1 << (kBias - 1 + kFractionBits));

  static float widen(std::uint32_t bits) {
    const std::int32_t code = bits & 0x7F;
    float value = code < (1 << kFractionBits) ? static_cast<float>(code) * kSubnormalStep
                                              : std::bit_cast<float>((code << kShift) + kRebias);
    if (kFnuz ? (bits & 0xFF) == 0x80 : code > std::int32_t{kLargest}) value = NAN;
    if (kHasInfinity && code == kLargest + 1) value = INFINITY;
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(value) | (bits & 0x80) << 24);
  }

  // To nearest even. What overflows is infinity or NaN, unless it is finite and `saturates`.
  static std::uint32_t narrow(float value, bool saturates) {
    const std::uint32_t bits = std::bit_cast<std::uint32_t>(value) & 0x7FFFFFFF;
    const float steps = std::abs(value) / kSubnormalStep;
    // Adding 2^23 leaves the rounded whole number in the low bits.
    std::uint32_t code =
        steps < (1 << kFractionBits)
            ? std::bit_cast<std::uint32_t>(steps + 0x1p23F) & 0xFF
            : (bits - kRebias + (1 << (kShift - 1)) - 1 + (bits >> kShift & 1)) >> kShift;
    code = std::min(code, saturates && std::isfinite(value) ? kLargest : kLargest + 1);
    if (kHasInfinity && std::isnan(value)) code = 0x7F;
    return code | (std::signbit(value) && (!kFnuz || code != 0) ? 0x80 : 0);
  }
};

template <bool kFnuz>
using E4m3 = Fp8<3, kFnuz>;  // "fp8" in mnemonics.
template <bool kFnuz>
using E5m2 = Fp8<2, kFnuz>;  // "bf8".

}  // namespace attngen::sim::amdgcn
