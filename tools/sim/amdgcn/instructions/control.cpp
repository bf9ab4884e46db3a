// Branches, calls, hints and the MODE register.
#include "tools/sim/amdgcn/opcodes.h"
#include "tools/sim/amdgcn/wave.h"

namespace attngen::sim::amdgcn {
namespace {

template <auto kIsTaken, Flow kFlow = Flow::kBranch>
void decode_branch(Decoder& decoder) {
  Instruction& out = decoder.out;
  out.run = [](const Instruction& instruction, Wave& wave) {
    if (kIsTaken(wave)) wave.jump(instruction.target);
  };
  out.flow = kFlow;
  out.target_address =
      out.address + out.bytes + 4 * static_cast<std::int16_t>(decoder.short_immediate());
  if (decoder.mentions("vcc")) out.uses.add({kVcc, decoder.chip.mask_registers()});
  decoder.take_everything();
}

void decode_far_branch(Decoder& decoder) {
  const Source distance = decoder.to_source(decoder.peek_operand(), Type::kI64);
  decoder.require(distance.kind == Source::Kind::kConstant);
  decode_branch<[](Wave&) { return true; }, Flow::kJump>(decoder);
  decoder.out.target_address = decoder.out.address + decoder.out.bytes + distance.constant;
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

void trap(const Instruction& /*instruction*/, Wave& /*wave*/) {
  throw Fault(FaultKind::kTrap, 0, "the kernel stopped itself");
}

void decode_message(Decoder& decoder) {
  decoder.require(decoder.out.text.ends_with("(MSG_DEALLOC_VGPRS)"));
  decode_bare<do_nothing>(decoder);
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
  // A wave's place in its cluster is 0 if there are none, and so is an empty field of MODE.
  const bool is_of_cluster = decoder.out.text.ends_with("(HW_REG_IB_STS2, 6, 4)");
  is_of_cluster ? decoder.take_everything() : take_mode_field(decoder);
  decoder.out.run = [](const Instruction& instruction, Wave& wave) {
    const auto [offset, mask] = instruction.immediates;
    wave.scalar(instruction.destination.index) = (wave.scalar(kMode) & mask) >> offset;
  };
}

void decode_set_mode(Decoder& decoder) {
  // It leaves hazards to the code, and those are not simulated.
  if (decoder.take_flag("hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2)"))
    return decode_bare<do_nothing>(decoder);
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
    {"s_cbranch_vccz", decode_branch<[](Wave& wave) { return wave.mask(kVcc) == 0; }>},
    {"s_cbranch_vccnz", decode_branch<[](Wave& wave) { return wave.mask(kVcc) != 0; }>},
    {"s_cbranch_execz", decode_branch<[](Wave& wave) { return wave.exec() == 0; }>},
    {"s_cbranch_execnz", decode_branch<[](Wave& wave) { return wave.exec() != 0; }>},
    {"s_add_pc_b64", decode_far_branch},
    {"s_getpc_b64", decode_get_address},
    {"s_setpc_b64", decode_jump},
    {"s_swappc_b64", decode_call},
    {"s_endpgm", decode_bare<end_program, Flow::kLeave>},
    {"s_trap", decode_bare<trap, Flow::kLeave>},
    {"s_code_end", decode_bare<trap, Flow::kLeave>},
    {"s_getreg_b32", decode_get_mode},
    {"s_setreg_b32", decode_set_mode},
    {"s_setreg_imm32_b32", decode_set_mode},
    {"s_nop", decode_bare<do_nothing>},
    {"v_nop", decode_bare<do_nothing>},
    {"s_sleep", decode_bare<do_nothing>},
    {"s_setprio", decode_bare<do_nothing>},
    {"s_dcache_inv", decode_bare<do_nothing>},
    {"s_dcache_wb", decode_bare<do_nothing>},
    {"s_clause", decode_bare<do_nothing>},
    {"s_set_inst_prefetch_distance", decode_bare<do_nothing>},
    {"s_set_vgpr_msb", decode_bare<do_nothing>},  // Decoding has applied it.
    {"s_sendmsg", decode_message},
    {"global_prefetch_b8", decode_bare<do_nothing>},
    {"global_wb", decode_bare<do_nothing>},
    {"global_inv", decode_bare<do_nothing, Flow::kNext, Queue::kVector>},
    {"buffer_gl0_inv", decode_bare<do_nothing>},
    {"buffer_gl1_inv", decode_bare<do_nothing>},
    {"buffer_inv", decode_bare<do_nothing>},
    {"buffer_wbl2", decode_bare<do_nothing, Flow::kNext, Queue::kVector>},
};

}  // namespace

std::span<const Opcode> control_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::amdgcn
