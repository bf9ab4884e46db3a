// The wgmma instructions that a warp has not yet waited for, and the registers that they hold.
//
// A product is computed when it is issued. What is checked is that nothing could have seen the
// difference: no other instruction touches its registers until the wait, or since the last fence.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tools/sim/ptx/async_reads.h"
#include "tools/sim/ptx/program.h"

namespace attngen::sim::ptx {

class WgmmaQueue {
 public:
  explicit WgmmaQueue(const Kernel& kernel)
      : registers_(kernel.has_wgmma ? kernel.register_words / kWarpSize : 0) {}

  void begin_block() {
    has_fenced_ = false;
    issued_ = 0;
  }

  // For each instruction but wgmma.mma_async, before it runs.
  void observe(const Instruction& instruction, int lane);

  void fence();
  void hold(std::span<const Slot> accumulator, std::span<const Slot> a_fragment,
            std::uint32_t line);

  AsyncReads& reads() { return reads_; }
  std::uint64_t issued() const { return issued_; }

 private:
  struct Register {
    std::uint64_t group = 0;
    std::uint32_t wgmma_line = 0;        // Of the last that held it, or 0.
    std::uint32_t accumulator_size = 0;  // 0 if it held A.
    std::uint64_t touched_after_fence = 0;
    std::uint32_t touched_line = 0;
  };

  Register& at(Slot slot) { return registers_[slot / kWarpSize]; }
  bool is_held(const Register& state) const {
    return state.wgmma_line != 0 && !reads_.has_ended(state.group);
  }

  std::vector<Register> registers_;
  AsyncReads reads_;
  std::uint64_t fences_ = 0;
  std::uint64_t issued_ = 0;
  bool has_fenced_ = false;
};

}  // namespace attngen::sim::ptx
