// Runs the instructions that `vector_alu.h` decodes.
#pragma once

#include <array>

#include "tools/sim/amdgcn/instruction.h"

namespace attngen::sim::amdgcn {

using RowPair = std::array<Row, 2>;

// The rows of a source, with its modifiers applied: its registers if they will do, or `spare`.
const Row* fetch(const Source& source, Wave& wave, RowPair& spare);

// The field's bits, moved to the bottom and extended.
inline std::uint32_t extract(std::uint32_t word, Field field) {
  const int unused = 32 - field.bits;
  const std::uint32_t top = word << (unused - field.shift);
  return field.sign_extends ? static_cast<std::int32_t>(top) >> unused : top >> unused;
}

// The low bits of `value`, extended and moved into the field.
inline std::uint32_t place_in(std::uint32_t value, Field field) {
  return extract(value, {0, field.bits, field.sign_extends}) << field.shift;
}

void run_vector(const Instruction& instruction, Wave& wave);
// The result goes to a scalar register, or a comparison's to SCC.
void run_on_scalars(const Instruction& instruction, Wave& wave);
void run_packed(const Instruction& instruction, Wave& wave);

}  // namespace attngen::sim::amdgcn
