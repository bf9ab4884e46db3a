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

bool sets_banks(const Instruction& instruction) {
  return instruction.text.starts_with("s_set_vgpr_msb");
}

bool sets_mode(const Instruction& instruction) {
  return instruction.text.starts_with("s_setreg") &&
         instruction.text.find("HW_REG_WAVE_MODE") != std::string::npos;
}

}  // namespace

Code::Code(const CodeObject& object, const Chip& chip) {
  for (const auto& [address, bytes] : object.code) {
    const auto section =
        disassemble(std::span(object.memory).subspan(address, bytes), address, chip);
    instructions_.reserve(instructions_.size() + section.size() + 1);
    std::uint8_t banks = 0;
    for (const Disassembled& each : section) {
      instructions_.push_back(Decoder::decode(each, chip, banks));
      if (sets_banks(instructions_.back())) banks = each.first_word;
    }
    instructions_.push_back({.run = leave_the_code,
                             .flow = Flow::kLeave,
                             .address = static_cast<std::uint32_t>(address + bytes - 1),
                             .text = "end of code"});
  }
  link_branches();
  if (chip.is(Family::kCdna5)) check_banks();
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

// Operands were given their banks in the order of the code, which must hold on every path.
void Code::check_banks() const {
  for (std::size_t index = 0; index + 1 < instructions_.size(); ++index) {
    const Instruction& each = instructions_[index];
    const Instruction* target = each.target;
    if (target != nullptr && target->banks != each.banks && !sets_banks(*target)) {
      throw LoadError(concat("the branch at ", hex(each.address),
                             " leads to code that is also reached with other register banks"));
    }
    // The first stepping takes the banks from any value for MODE, whatever field it is meant for.
    const bool changes_banks = each.banks != 0 || (each.sources[0].constant >> 12 & 0xFF) != 0;
    if (sets_mode(each) && (changes_banks || sets_banks(instructions_[index + 1]))) {
      throw LoadError(concat("the write to MODE at ", hex(each.address),
                             " upsets the register banks, or the s_set_vgpr_msb after it"));
    }
  }
}

bool Code::has_entry_sequence(const Instruction* entry) {
  constexpr std::string_view kFirst = "s_mov_b64 s[64:65], 0";
  const auto is_harmless = [](const Instruction& each) {
    return each.flow == Flow::kNext && (each.text.starts_with("s_") || each.text.starts_with("v_"));
  };
  while (is_harmless(*entry) && entry->text != kFirst) ++entry;
  return entry[0].text == kFirst && entry[1].text == "v_nop" &&
         entry[2].text == "global_prefetch_b8 v0, s[64:65] scope:SCOPE_SE";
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
