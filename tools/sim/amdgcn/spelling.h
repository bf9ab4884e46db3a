// What the 32-lane chips write otherwise than gfx9, whose mnemonics the table of opcodes has.
#pragma once

#include <cstdint>

#include "tools/sim/amdgcn/statement.h"

namespace attngen::sim::amdgcn {

// Gives an instruction that gfx9 has too its name there, and any operand that the text leaves out.
void respell(Statement& statement);

// Moves vector registers to the banks that s_set_vgpr_msb chose: two bits for each of three
// sources, and then two for the destination.
void apply_banks(Statement& statement, std::uint8_t banks);

}  // namespace attngen::sim::amdgcn
