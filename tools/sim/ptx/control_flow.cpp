#include "tools/sim/ptx/control_flow.h"

#include <algorithm>
#include <span>

#include "tools/sim/core/loop_nest.h"

namespace attngen::sim::ptx {

void analyze_control_flow(std::vector<Instruction>& code, Slot always) {
  code.front().starts_basic_block = true;
  for (std::size_t pc = 0; pc + 1 < code.size(); ++pc) {
    const Flow flow = code[pc].flow;
    if (flow == Flow::kBranch) code[code[pc].target].starts_basic_block = true;
    if (flow == Flow::kBranch || flow == Flow::kExit) code[pc + 1].starts_basic_block = true;
  }

  std::vector<std::span<Instruction>> blocks;
  std::vector<int> block_of(code.size());
  for (std::size_t pc = 0; pc < code.size(); ++pc) {
    if (code[pc].starts_basic_block) blocks.emplace_back(&code[pc], 1);
    blocks.back() = {blocks.back().data(), &code[pc] + 1};
    block_of[pc] = static_cast<int>(blocks.size()) - 1;
  }

  std::vector<FlowNode> nodes(blocks.size());
  for (int block = 0; block < std::ssize(blocks); ++block) {
    FlowNode& node = nodes[block];
    const Instruction& last = blocks[block].back();
    const bool leaves = last.flow == Flow::kBranch || last.flow == Flow::kExit;
    if (last.flow == Flow::kBranch) node.successors.push_back(block_of[last.target]);
    if (!leaves || last.guard != always || last.guard_flip != 0)
      node.successors.push_back(block + 1);
    node.has_matrix_instruction = std::ranges::any_of(
        blocks[block], [](const Instruction& each) { return each.matrix_flops > 0; });
  }

  const LoopNest nest = find_loop_nest(nodes);
  std::uint32_t next_rank = 0;
  for (const int block : nest.order) {
    for (Instruction& instruction : blocks[block]) {
      instruction.rank = next_rank++;
      instruction.in_matrix_loop = nest.in_matrix_loop[block];
    }
  }
}

}  // namespace attngen::sim::ptx
