// The table of instructions. Each file of `instructions/` decodes and runs one family.
#pragma once

#include <span>
#include <string_view>

#include "tools/sim/ptx/decoder.h"

namespace attngen::sim::ptx {

struct Opcode {
  std::string_view name;
  void (*decode)(Decoder& decoder);
};

// For hints, and for orderings that the simulator keeps anyway.
inline void do_nothing(const Instruction& /*instruction*/, Warp& /*warp*/, Mask /*active*/) {}

std::span<const Opcode> async_copy_opcodes();
std::span<const Opcode> atomic_opcodes();
std::span<const Opcode> bit_opcodes();
std::span<const Opcode> collective_opcodes();
std::span<const Opcode> compare_opcodes();
std::span<const Opcode> convert_opcodes();
std::span<const Opcode> float_opcodes();
std::span<const Opcode> integer_opcodes();
std::span<const Opcode> load_store_opcodes();
std::span<const Opcode> matrix_move_opcodes();
std::span<const Opcode> matrix_multiply_opcodes();
std::span<const Opcode> mbarrier_opcodes();
std::span<const Opcode> move_opcodes();
std::span<const Opcode> synchronization_opcodes();
std::span<const Opcode> tensor_memory_opcodes();
std::span<const Opcode> warpgroup_opcodes();

// `cp.async.bulk` shares its opcode with `cp.async`.
void decode_bulk_copy(Decoder& decoder);
// So do these with the rest of `tcgen05`.
void decode_tensor_product(Decoder& decoder);
void decode_tensor_commit(Decoder& decoder);

// Null if there is none. Branches, calls and returns are the assembler's, and are not listed.
const Opcode* find_opcode(const Statement& statement);

}  // namespace attngen::sim::ptx
