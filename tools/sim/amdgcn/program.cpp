#include "tools/sim/amdgcn/program.h"

#include <algorithm>

#include "tools/sim/amdgcn/decoder.h"
#include "tools/sim/core/fault.h"
#include "tools/sim/core/loop_nest.h"
#include "tools/sim/core/text.h"

namespace attngen::sim::amdgcn {
namespace {

void leave_the_code(const Instruction& /*instruction*/, Wave& /*wave*/) {
  throw Fault(FaultKind::kOutOfBounds, 0, "the wave has run past its last instruction");
}

// A jump beyond the reach of s_branch adds a constant to the program counter.
bool is_long_jump(std::span<const Instruction, 4> code) {
  return code[0].text.starts_with("s_getpc_b64") && code[1].text.starts_with("s_add_u32") &&
         code[2].text.starts_with("s_addc_u32") && code[3].text.starts_with("s_setpc_b64");
}

}  // namespace

Code::Code(const CodeObject& object, Chip chip) {
  for (const auto& [address, bytes] : object.code) {
    const auto section =
        disassemble(std::span(object.memory).subspan(address, bytes), address, chip);
    instructions_.reserve(instructions_.size() + section.size() + 1);
    for (const Disassembled& each : section) instructions_.push_back(Decoder::decode(each, chip));
    instructions_.push_back({.run = leave_the_code,
                             .flow = Flow::kLeave,
                             .address = static_cast<std::uint32_t>(address + bytes - 1),
                             .text = "end of code"});
  }
  link_branches();
  mark_matrix_loops();
}

const Instruction* Code::at(std::uint64_t address) const {
  const auto found = std::ranges::lower_bound(instructions_, address, {}, &Instruction::address);
  return found != instructions_.end() && found->address == address ? &*found : nullptr;
}

void Code::link_branches() {
  for (std::size_t index = 0; index < instructions_.size(); ++index) {
    Instruction& instruction = instructions_[index];
    if (instruction.flow == Flow::kBranch || instruction.flow == Flow::kJump) {
      instruction.target = at(instruction.target_address);
      if (instruction.target != nullptr) continue;
      throw LoadError(
          concat("the branch at ", hex(instruction.address), " leads to no instruction"));
    }
    if (index >= 3 && is_long_jump(std::span(instructions_).subspan(index - 3).first<4>())) {
      const Instruction& add = instructions_[index - 2];
      instruction.target = at(static_cast<std::uint32_t>(add.address + add.sources[1].constant));
    }
  }
}

void Code::mark_matrix_loops() {
  std::vector<FlowNode> nodes(instructions_.size());
  for (int index = 0; index < std::ssize(nodes); ++index) {
    const Instruction& instruction = instructions_[index];
    std::vector<int>& successors = nodes[index].successors;
    if (instruction.target != nullptr)
      successors.push_back(instruction.target - instructions_.data());
    if (instruction.flow == Flow::kNext || instruction.flow == Flow::kBranch) {
      successors.push_back(index + 1);
    }
    nodes[index].has_matrix_instruction = instruction.matrix_flops > 0;
  }
  const LoopNest nest = find_loop_nest(nodes);
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    instructions_[index].in_matrix_loop = nest.in_matrix_loop[index];
  }
}

}  // namespace attngen::sim::amdgcn
