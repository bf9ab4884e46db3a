// LLVM's disassembler, which alone knows the encodings, and which instructions each chip has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tools/sim/amdgcn/chip.h"

namespace attngen::sim::amdgcn {

struct Disassembled {
  std::uint32_t address;
  std::uint32_t bytes;
  std::uint32_t first_word;
  std::string text;
};

// Throws LoadError.
std::vector<Disassembled> disassemble(std::span<const std::byte> code, std::uint32_t address,
                                      const Chip& chip);

}  // namespace attngen::sim::amdgcn
