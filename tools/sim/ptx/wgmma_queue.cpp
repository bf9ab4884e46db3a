#include "tools/sim/ptx/wgmma_queue.h"

namespace attngen::sim::ptx {
namespace {

[[noreturn]] void fail_held(int lane, std::uint32_t wgmma_line) {
  throw Fault(FaultKind::kMissingWait, lane,
              concat("a register is used while the wgmma at line ", wgmma_line,
                     " holds it, with no wgmma.wait_group for that between"));
}

}  // namespace

void WgmmaQueue::observe(const Instruction& instruction, int lane) {
  // Compilers copy accumulators between virtual registers, and ptxas makes those one again.
  if (instruction.is_plain_move) {
    Register& destination = at(instruction.operands[0]);
    const Register& source = at(instruction.operands[1]);
    if (is_held(destination) && !is_held(source)) fail_held(lane, destination.wgmma_line);
    destination = source;
    return;
  }
  for (const Slot slot : instruction.operands) {
    Register& state = at(slot);
    if (is_held(state)) fail_held(lane, state.wgmma_line);
    state.touched_after_fence = fences_;
    state.touched_line = instruction.line;
  }
}

void WgmmaQueue::fence() {
  ++fences_;
  has_fenced_ = true;
}

void WgmmaQueue::hold(std::span<const Slot> accumulator, std::span<const Slot> a_fragment,
                      std::uint32_t line) {
  if (!has_fenced_)
    throw Fault(FaultKind::kMissingWait, 0, "no wgmma.fence precedes the first wgmma");
  const auto hold_all = [&](std::span<const Slot> slots, std::uint32_t accumulator_size) {
    for (const Slot slot : slots) {
      Register& state = at(slot);
      // Products of one shape may follow each other on an accumulator, and any may share an A.
      if (is_held(state) && state.accumulator_size != accumulator_size) {
        fail_held(0, state.wgmma_line);
      }
      if (state.touched_after_fence == fences_) {
        throw Fault(FaultKind::kMissingWait, 0,
                    concat("a register was used at line ", state.touched_line,
                           ", with no wgmma.fence since"));
      }
      state = {reads_.open_group(), line, accumulator_size};
    }
  };
  ++issued_;
  hold_all(a_fragment, 0);
  hold_all(accumulator, accumulator.size());
}

}  // namespace attngen::sim::ptx
