// One wave: its registers, and the loop that runs its instructions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "tools/sim/amdgcn/block.h"
#include "tools/sim/amdgcn/wait_counters.h"
#include "tools/sim/core/fault.h"

namespace attngen::sim::amdgcn {

class Wave {
 public:
  Wave(Block& owner, int wave_index);

  void begin_block();
  // Until it has run this many, reaches a barrier or ends.
  void run(std::uint64_t instructions);
  std::string place() const;

  Row& row(int number) { return rows_[number - kFirstVector]; }
  std::uint32_t& scalar(int number) { return scalars_[number]; }
  std::uint64_t pair(int first) const {
    std::uint64_t value = 0;
    std::memcpy(&value, &scalars_[first], sizeof(value));
    return value;
  }
  void set_pair(int first, std::uint64_t value) {
    std::memcpy(&scalars_[first], &value, sizeof(value));
  }
  LaneMask mask(int first) const { return pair(first) & all_lanes_; }
  void set_mask(int first, LaneMask lanes) {
    std::memcpy(&scalars_[first], &lanes, 4 * chip.mask_registers());
  }
  LaneMask exec() const { return mask(kExec); }
  // Of a constant or a scalar register.
  std::uint64_t uniform(const Source& source) const {
    if (source.kind == Source::Kind::kConstant) return source.constant;
    return registers_of(source.type) == 2 ? pair(source.index) : scalars_[source.index];
  }
  // Writes the lanes that are named, and leaves the others.
  void write(int number, const Row& values, LaneMask lanes) {
    if (lanes == all_lanes_) {
      row(number) = values;
    } else {
      for (const int lane : Bits(lanes)) row(number)[lane] = values[lane];
    }
  }
  // Returns false if no lane is active. Fails if only some are.
  bool runs_as_a_whole() const;
  std::span<std::byte> scratch(int lane);

  void jump(const Instruction* target) { next_ = target; }
  void end_turn() { turn_end_ = 0; }

  Block& block;
  const Chip& chip;
  const int index;
  bool scc = false;
  bool has_signalled = false;  // Its barrier, for which it has yet to wait.
  WaitCounters waits;

 private:
  std::uint32_t initial_scalar(KernelSetup::Scalar kind, std::uint32_t& preload_offset) const;

  LaneMask all_lanes_;
  std::array<std::uint32_t, kFirstVector> scalars_;
  std::vector<Row> rows_;
  std::vector<std::byte> scratch_;
  const Instruction* current_;
  const Instruction* next_ = nullptr;
  std::uint64_t turn_end_ = 0;
};

}  // namespace attngen::sim::amdgcn
