// All the code of a code object, decoded, and where one kernel enters it.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "tools/sim/amdgcn/code_object.h"
#include "tools/sim/amdgcn/instruction.h"

namespace attngen::sim::amdgcn {

class Code {
 public:
  // Throws LoadError.
  Code(const CodeObject& object, const Chip& chip);
  Code(const Code&) = delete;  // Its instructions point at each other.
  Code& operator=(const Code&) = delete;

  // Null if no instruction starts there.
  const Instruction* at(std::uint64_t address) const;
  // gfx1250 faults unless a kernel's first access to vector memory is a prefetch that stands alone.
  static bool has_entry_sequence(const Instruction* entry);

 private:
  void link_branches();
  void check_banks() const;
  void mark_matrix_loops();

  std::vector<Instruction> instructions_;
};

struct Program {
  Chip chip;
  std::shared_ptr<const Code> code;
  std::uint64_t base_address;  // Of the code object, in device memory.
  const Instruction* entry;
  KernelSetup setup;
};

}  // namespace attngen::sim::amdgcn
