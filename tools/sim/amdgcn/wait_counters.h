// The memory instructions that a wave has issued and not yet waited for.
//
// A load fills its registers at once, but any use of them before its s_waitcnt is a fault. So no
// result can depend on when the load would really have finished.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "tools/sim/amdgcn/block.h"
#include "tools/sim/amdgcn/instruction.h"

namespace attngen::sim::amdgcn {

// One instruction's load from global memory into LDS.
struct LdsCopy {
  LaneMask lanes;
  LaneArray<std::uint32_t> lds_addresses;
  LaneArray<const std::byte*> sources;
  LaneArray<std::uint32_t> source_bytes;  // Zeros make up the rest.
};

class WaitCounters {
 public:
  WaitCounters(Block& block, int wave);

  void clear();
  // Fails if the instruction uses a register that is still being loaded, or that the wave lacks.
  void check(const Instruction& instruction) const {
    if (instruction.uses.meets(unusable_)) fail_use(instruction.uses);
  }
  // Counts a memory instruction, before it runs.
  void issue(const Instruction& instruction);
  // Begins the copy of the instruction that was issued last.
  void begin_copy(const LdsCopy& copy);

  // Returns whether this ended the last vector load in flight.
  bool wait_for_vector_memory(std::size_t most_left) { return retire(vector_, most_left); }
  bool wait_for_copies(std::size_t most_left) { return retire(async_, most_left); }
  void wait_for_lds(std::size_t most_left) { retire(lds_, most_left); }
  void wait_for_scalars() { retire(unordered_, 0); }
  // The time of the first LDS access that has not been waited for.
  Time unfinished_lds_since() const { return lds_.empty() ? kNever : lds_.front().time; }

  // The global loads that the wave has waited for, one after another.
  int round_trips() const { return round_trips_; }
  // Says that the instruction that was issued last is one.
  void count_trip(const Instruction& instruction) {
    queue_of(instruction.queue).back().trips = round_trips_ + 1;
  }

 private:
  struct Issued {
    const Instruction* instruction;
    Time time;
    bool copies = false;
    int trips = 0;  // Once it has been waited for.
  };

  std::deque<Issued>& queue_of(Queue kind);
  bool retire(std::deque<Issued>& queue, std::size_t most_left);
  void finish_copy(const Instruction& instruction);
  void find_unusable();
  [[noreturn]] void fail_use(const RegisterSet& used) const;

  Block& block_;
  const Chip& chip_;
  int wave_;
  int round_trips_ = 0;
  RegisterSet unusable_;
  RegisterSet unallocated_;
  std::deque<Issued> vector_;  // These three end in order.
  std::deque<Issued> async_;
  std::deque<Issued> lds_;
  std::deque<Issued> unordered_;  // Scalar and flat accesses, which only lgkmcnt(0) ends.
  std::deque<LdsCopy> copies_;
};

}  // namespace attngen::sim::amdgcn
