// Waits for memory, and barriers.
#include "tools/sim/amdgcn/opcodes.h"
#include "tools/sim/amdgcn/wave.h"

namespace attngen::sim::amdgcn {
namespace {

constexpr int kBlockBarrier = -1;

void count_drain(const Instruction& instruction, Wave& wave, bool has_drained) {
  if (has_drained && instruction.in_matrix_loop) ++wave.block.counters.inner_loop_drains;
}

void wait_for_loads(const Instruction& instruction, Wave& wave, int most_left) {
  count_drain(instruction, wave, wave.waits.wait_for_vector_memory(most_left));
}

// A count at its largest waits for nothing, as no more can be under way.
void wait_for_both(const Instruction& instruction, Wave& wave) {
  const int fields = instruction.immediates[0];
  const bool is_gfx9 = !wave.chip.has_32_lanes();
  wait_for_loads(instruction, wave,
                 is_gfx9 ? (fields & 0xF) | (fields >> 14 & 3) << 4 : fields >> 10 & 63);
  const int lds_count = is_gfx9 ? fields >> 8 & 0xF : fields >> 4 & 63;
  wave.waits.wait_for_lds(lds_count);
  if (lds_count == 0) wave.waits.wait_for_scalars();
}

void wait_for_lds(const Instruction& instruction, Wave& wave) {
  wave.waits.wait_for_lds(instruction.immediates[0] & 63);
}

void wait_for_loads_alone(const Instruction& instruction, Wave& wave) {
  wait_for_loads(instruction, wave, instruction.immediates[0] & 63);
}

void wait_for_loads_and_lds(const Instruction& instruction, Wave& wave) {
  wait_for_loads(instruction, wave, instruction.immediates[0] >> 8 & 63);
  wait_for_lds(instruction, wave);
}

void wait_for_scalars(const Instruction& instruction, Wave& wave) {
  if (instruction.immediates[0] == 0) wave.waits.wait_for_scalars();
}

void wait_for_copies(const Instruction& instruction, Wave& wave) {
  count_drain(instruction, wave, wave.waits.wait_for_copies(instruction.immediates[0] & 63));
}

// It only gathers the waves. What a wave has not waited for stays unordered.
void barrier(const Instruction& /*instruction*/, Wave& wave) {
  wave.block.scheduler.arrive(wave.index, 0, 0, true, wave.waits.unfinished_lds_since());
  wave.end_turn();
}

void expect_signalled(Wave& wave, bool expected) {
  if (std::exchange(wave.has_signalled, !expected) == expected) return;
  throw Fault(FaultKind::kDeadlock, 0, "a wave must signal its barrier and wait for it in turn");
}

void signal(const Instruction& /*instruction*/, Wave& wave) {
  expect_signalled(wave, false);
  wave.block.scheduler.arrive(wave.index, 0, 0, false, wave.waits.unfinished_lds_since());
}

void await_signals(const Instruction& /*instruction*/, Wave& wave) {
  expect_signalled(wave, true);
  wave.block.scheduler.await_arrivals(wave.index);
  wave.end_turn();
}

// Named barriers and those of clusters are not simulated.
template <Handler kRun>
void decode_half_barrier(Decoder& decoder) {
  decoder.require(static_cast<std::int16_t>(decoder.peek_operand().integer) == kBlockBarrier);
  decode_bare<kRun>(decoder);
}

constexpr Opcode kOpcodes[] = {
    {"s_waitcnt", decode_bare<wait_for_both>},
    {"s_wait_loadcnt", decode_bare<wait_for_loads_alone>},
    {"s_wait_loadcnt_dscnt", decode_bare<wait_for_loads_and_lds>},
    {"s_wait_dscnt", decode_bare<wait_for_lds>},
    {"s_wait_storecnt_dscnt", decode_bare<wait_for_lds>},
    {"s_wait_kmcnt", decode_bare<wait_for_scalars>},
    {"s_wait_asynccnt", decode_bare<wait_for_copies>},
    {"s_barrier", decode_bare<barrier>},
    {"s_barrier_signal", decode_half_barrier<signal>},
    {"s_barrier_wait", decode_half_barrier<await_signals>},
    // Stores, graphics and arithmetic are complete as soon as they are issued.
    {"s_waitcnt_vscnt", decode_bare<do_nothing>},
    {"s_waitcnt_depctr", decode_bare<do_nothing>},
    {"s_wait_storecnt", decode_bare<do_nothing>},
    {"s_wait_alu", decode_bare<do_nothing>},
    {"s_wait_xcnt", decode_bare<do_nothing>},
    {"s_wait_expcnt", decode_bare<do_nothing>},
    {"s_wait_samplecnt", decode_bare<do_nothing>},
    {"s_wait_bvhcnt", decode_bare<do_nothing>},
    {"s_delay_alu", decode_bare<do_nothing>},
};

}  // namespace

std::span<const Opcode> wait_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::amdgcn
