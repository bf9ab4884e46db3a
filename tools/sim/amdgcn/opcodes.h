// The table of instructions. Each file of `instructions/` decodes and runs one family.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "tools/sim/amdgcn/decoder.h"

namespace attngen::sim::amdgcn {

// A function of one lane's values, with the types of its operands. `vector_alu.h` and
// `instructions/scalar_alu.cpp` make these from lambdas.
struct Operation {
  // A result fills one row or two, and its carry the third.
  void (*on_lanes)(const Row* const* sources, Row* results) = nullptr;
  std::uint64_t (*on_scalars)(std::uint64_t a, std::uint64_t b, bool& scc) = nullptr;
  Type result = Type::kB32;
  bool carries = false;
  std::uint8_t source_count = 0;
  std::array<Type, 4> sources{};
};

struct Opcode {
  std::string_view name;  // With a final *, every mnemonic that starts so and has no other row.
  void (*decode)(Decoder& decoder);
  Operation operation;
};

// For an instruction whose operands, if any matter, are the low half of its first word.
template <Handler kRun, Flow kFlow = Flow::kNext, Queue kQueue = Queue::kNone>
void decode_bare(Decoder& decoder) {
  decoder.out.run = kRun;
  decoder.out.flow = kFlow;
  decoder.out.queue = kQueue;
  decoder.out.immediates[0] = decoder.short_immediate();
  decoder.take_everything();
}

inline void do_nothing(const Instruction& /*instruction*/, Wave& /*wave*/) {}

std::span<const Opcode> compare_opcodes();
std::span<const Opcode> control_opcodes();
std::span<const Opcode> convert_opcodes();
std::span<const Opcode> cross_lane_opcodes();
std::span<const Opcode> dual_opcodes();
std::span<const Opcode> float_opcodes();
std::span<const Opcode> global_memory_opcodes();
std::span<const Opcode> integer_opcodes();
std::span<const Opcode> lds_opcodes();
std::span<const Opcode> matrix_opcodes();
std::span<const Opcode> scalar_alu_opcodes();
std::span<const Opcode> scaled_convert_opcodes();
std::span<const Opcode> wait_opcodes();

// Null if there is none.
const Opcode* find_opcode(std::string_view mnemonic);

}  // namespace attngen::sim::amdgcn
