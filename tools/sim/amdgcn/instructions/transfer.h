// Moves values between registers and memory, once each lane's place in memory is known.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "tools/sim/amdgcn/decoder.h"

namespace attngen::sim::amdgcn {

// From the end of a mnemonic, such as "dwordx4", "b64", "sbyte" or "short_d16_hi".
Transfer find_transfer(const Decoder& decoder, std::string_view type);

// Fills the registers from `first` on, in the lanes that are named.
void load_registers(Wave& wave, Register first, const Transfer& transfer, LaneMask lanes,
                    const std::byte* const* data);
void store_lane(Wave& wave, Register first, const Transfer& transfer, int lane, std::byte* data);

// A read-modify-write of 4 or 8 bytes. Compare-and-swap has a second operand.
struct Atomic {
  std::string_view global_name;
  std::string_view lds_name;  // Without the "rtn_" of the form that returns.
  std::uint8_t bytes;
  std::uint64_t (*update)(std::uint64_t old, std::uint64_t operand, std::uint64_t expected);
  bool compares = false;
};

std::span<const Atomic> atomics();

}  // namespace attngen::sim::amdgcn
