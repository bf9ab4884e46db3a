// Counts the global loads that a warp must wait for in turn, until its first matrix instruction.
#pragma once

#include <algorithm>
#include <unordered_map>

#include "tools/sim/ptx/program.h"

namespace attngen::sim::ptx {

// Within a basic block an assembler starts each load as early as its operands allow. What the block
// has used by its end has been waited for.
class RoundTrips {
 public:
  // Gives the trips that come before the instruction.
  int begin(const Instruction& instruction) {
    if (instruction.starts_basic_block) waited_ = used_;
    int trips = std::max({waited_, ready_[instruction.guard], ready_[instruction.address]});
    for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
      if (!is_written(instruction, i)) trips = std::max(trips, ready_[instruction.operands[i]]);
    }
    // An assembler makes the two registers of a move one.
    if (!instruction.is_plain_move) used_ = std::max(used_, trips);
    return trips;
  }

  void end(const Instruction& instruction, int ready) {
    for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
      if (is_written(instruction, i) && instruction.operands[i] != 0)
        ready_[instruction.operands[i]] = ready;
    }
  }

 private:
  static bool is_written(const Instruction& instruction, std::size_t operand) {
    return (instruction.written_operands >> operand & 1) != 0;
  }

  std::unordered_map<Slot, int> ready_;
  int waited_ = 0;
  int used_ = 0;
};

}  // namespace attngen::sim::ptx
