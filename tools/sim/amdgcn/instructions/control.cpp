// Branches, calls, waits, barriers and the MODE register.
#include "tools/sim/amdgcn/opcodes.h"
#include "tools/sim/amdgcn/wave.h"

namespace attngen::sim::amdgcn {
namespace {

void do_nothing(const Instruction& /*instruction*/, Wave& /*wave*/) {}

template <Handler kRun, Flow kFlow = Flow::kNext, Queue kQueue = Queue::kNone>
void decode_bare(Decoder& decoder) {
  decoder.out.run = kRun;
  decoder.out.flow = kFlow;
  decoder.out.queue = kQueue;
  decoder.out.immediates[0] = decoder.short_immediate();
  decoder.take_everything();
}

template <auto kIsTaken, Flow kFlow = Flow::kBranch>
void decode_branch(Decoder& decoder) {
  Instruction& out = decoder.out;
  out.run = [](const Instruction& instruction, Wave& wave) {
    if (kIsTaken(wave)) wave.jump(instruction.target);
  };
  out.flow = kFlow;
  out.target_address =
      out.address + out.bytes + 4 * static_cast<std::int16_t>(decoder.short_immediate());
  if (decoder.mentions("vcc")) out.uses.add({kVcc, 2});
  decoder.take_everything();
}

void save_return_address(const Instruction& instruction, Wave& wave) {
  wave.set_pair(instruction.destination.index,
                wave.block.kernel.program->base_address + instruction.address + instruction.bytes);
}

void jump_to_address(const Instruction& instruction, Wave& wave) {
  const Program& program = *wave.block.kernel.program;
  const std::uint64_t address = wave.uniform(instruction.sources[0]);
  const Instruction* target = program.code->at(address - program.base_address);
  if (target == nullptr) {
    throw Fault(FaultKind::kOutOfBounds, 0, concat("there is no instruction at ", hex(address)));
  }
  wave.jump(target);
}

void decode_get_address(Decoder& decoder) {
  decoder.out.run = save_return_address;
  decoder.out.destination.index = decoder.take_scalars(2);
}

void decode_jump(Decoder& decoder) {
  decoder.out.run = jump_to_address;
  decoder.out.flow = Flow::kLeave;
  decoder.take_source(Type::kB64);
}

void decode_call(Decoder& decoder) {
  decode_get_address(decoder);
  decoder.take_source(Type::kB64);
  decoder.out.run = [](const Instruction& instruction, Wave& wave) {
    jump_to_address(instruction, wave);
    save_return_address(instruction, wave);
  };
}

void end_program(const Instruction& /*instruction*/, Wave& wave) {
  wave.block.scheduler.exit(wave.index);
  wave.end_turn();
}

// It only gathers the waves. What a wave has not waited for stays unordered.
void barrier(const Instruction& /*instruction*/, Wave& wave) {
  wave.block.scheduler.arrive(wave.index, 0, 0, true, wave.waits.unfinished_lds_since());
  wave.end_turn();
}

void trap(const Instruction& /*instruction*/, Wave& /*wave*/) {
  throw Fault(FaultKind::kTrap, 0, "the kernel stopped itself");
}

// A count at its largest waits for nothing.
void wait(const Instruction& instruction, Wave& wave) {
  const std::uint32_t fields = instruction.immediates[0];
  const std::uint32_t vector_count = (fields & 0xF) | (fields >> 14 & 3) << 4;
  const std::uint32_t lds_count = fields >> 8 & 0xF;
  if (vector_count != 63 && wave.waits.wait_for_vector_memory(vector_count) &&
      instruction.in_matrix_loop) {
    ++wave.block.counters.inner_loop_drains;
  }
  if (lds_count != 15) wave.waits.wait_for_lds_and_scalars(lds_count);
}

// Of the hardware registers only MODE is simulated. Leaves the field's offset and mask.
void take_mode_field(Decoder& decoder) {
  constexpr int kModeId = 1;
  const int fields = decoder.short_immediate();
  decoder.require((fields & 63) == kModeId);
  const int offset = fields >> 6 & 31;
  const int width = (fields >> 11) + 1;
  decoder.out.immediates = {offset, static_cast<std::int32_t>(~0U >> (32 - width) << offset)};
  decoder.take_everything();
}

void decode_get_mode(Decoder& decoder) {
  decoder.out.destination.index = decoder.take_scalars(1);
  take_mode_field(decoder);
  decoder.out.run = [](const Instruction& instruction, Wave& wave) {
    const auto [offset, mask] = instruction.immediates;
    wave.scalar(instruction.destination.index) = (wave.scalar(kMode) & mask) >> offset;
  };
}

void decode_set_mode(Decoder& decoder) {
  decoder.take_source(Type::kB32);
  take_mode_field(decoder);
  decoder.out.run = [](const Instruction& instruction, Wave& wave) {
    const auto [offset, mask] = instruction.immediates;
    std::uint32_t& mode = wave.scalar(kMode);
    mode = (mode & ~mask) | (wave.uniform(instruction.sources[0]) << offset & mask);
    if (!is_simulated_mode(mode)) {
      throw Fault(FaultKind::kIllegalOperand, 0, concat("MODE ", hex(mode), " is not simulated"));
    }
  };
}

constexpr Opcode kOpcodes[] = {
    {"s_branch", decode_branch<[](Wave&) { return true; }, Flow::kJump>},
    {"s_cbranch_scc0", decode_branch<[](Wave& wave) { return !wave.scc; }>},
    {"s_cbranch_scc1", decode_branch<[](Wave& wave) { return wave.scc; }>},
    {"s_cbranch_vccz", decode_branch<[](Wave& wave) { return wave.pair(kVcc) == 0; }>},
    {"s_cbranch_vccnz", decode_branch<[](Wave& wave) { return wave.pair(kVcc) != 0; }>},
    {"s_cbranch_execz", decode_branch<[](Wave& wave) { return wave.exec() == 0; }>},
    {"s_cbranch_execnz", decode_branch<[](Wave& wave) { return wave.exec() != 0; }>},
    {"s_getpc_b64", decode_get_address},
    {"s_setpc_b64", decode_jump},
    {"s_swappc_b64", decode_call},
    {"s_endpgm", decode_bare<end_program, Flow::kLeave>},
    {"s_trap", decode_bare<trap, Flow::kLeave>},
    {"s_barrier", decode_bare<barrier>},
    {"s_waitcnt", decode_bare<wait>},
    {"s_getreg_b32", decode_get_mode},
    {"s_setreg_b32", decode_set_mode},
    {"s_setreg_imm32_b32", decode_set_mode},
    {"s_nop", decode_bare<do_nothing>},
    {"v_nop", decode_bare<do_nothing>},
    {"s_sleep", decode_bare<do_nothing>},
    {"s_setprio", decode_bare<do_nothing>},
    {"s_dcache_inv", decode_bare<do_nothing>},
    {"s_dcache_wb", decode_bare<do_nothing>},
    {"buffer_inv", decode_bare<do_nothing>},
    {"buffer_wbl2", decode_bare<do_nothing, Flow::kNext, Queue::kVector>},
};

}  // namespace

std::span<const Opcode> control_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::amdgcn
