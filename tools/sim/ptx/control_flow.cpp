#include "tools/sim/ptx/control_flow.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

namespace attngen::sim::ptx {
namespace {

struct BasicBlock {
  std::span<Instruction> code;
  std::vector<int> successors;
  std::vector<int> predecessors;
};

std::vector<BasicBlock> find_basic_blocks(std::vector<Instruction>& code, Slot always) {
  code.front().starts_basic_block = true;
  for (std::size_t pc = 0; pc + 1 < code.size(); ++pc) {
    const Flow flow = code[pc].flow;
    if (flow == Flow::kBranch) code[code[pc].target].starts_basic_block = true;
    if (flow == Flow::kBranch || flow == Flow::kExit) code[pc + 1].starts_basic_block = true;
  }

  std::vector<BasicBlock> blocks;
  std::vector<int> block_of(code.size());
  for (std::size_t pc = 0; pc < code.size(); ++pc) {
    if (code[pc].starts_basic_block) blocks.push_back({.code = {&code[pc], 1}});
    blocks.back().code = {blocks.back().code.data(), &code[pc] + 1};
    block_of[pc] = static_cast<int>(blocks.size()) - 1;
  }

  for (int block = 0; block < std::ssize(blocks); ++block) {
    const auto link = [&](int successor) {
      blocks[block].successors.push_back(successor);
      blocks[successor].predecessors.push_back(block);
    };
    const Instruction& last = blocks[block].code.back();
    const bool leaves = last.flow == Flow::kBranch || last.flow == Flow::kExit;
    if (last.flow == Flow::kBranch) link(block_of[last.target]);
    if (!leaves || last.guard != always || last.guard_flip != 0) link(block + 1);
  }
  return blocks;
}

// Orders blocks by splitting them into strongly connected components, and then each component,
// without its header, again. Unlike a search for natural loops, this also copes with loops that
// have several entries.
class LoopNest {
 public:
  explicit LoopNest(std::vector<BasicBlock> blocks)
      : blocks_(std::move(blocks)), marks_(blocks_.size()) {}

  void rank_all() {
    std::vector<int> all(blocks_.size());
    std::iota(all.begin(), all.end(), 0);
    rank_region(all);
  }

 private:
  enum class Mark { kOutside, kUnvisited, kVisited };

  std::vector<int> postorder(std::span<const int> region) {
    for (const int block : region) marks_[block] = Mark::kUnvisited;
    std::vector<int> order;
    std::vector<std::pair<int, std::size_t>> path;  // (block, successors tried)
    const auto enter = [&](int block) {
      if (marks_[block] != Mark::kUnvisited) return;
      marks_[block] = Mark::kVisited;
      path.emplace_back(block, 0);
    };
    for (const int root : region) {
      for (enter(root); !path.empty();) {
        auto& [block, tried] = path.back();
        if (tried < blocks_[block].successors.size()) {
          enter(blocks_[block].successors[tried++]);
        } else {
          order.push_back(block);
          path.pop_back();
        }
      }
    }
    return order;
  }

  // Kosaraju's algorithm. The components come in topological order, each with an entry first.
  std::vector<std::vector<int>> components(std::span<const int> region) {
    std::vector<int> order = postorder(region);
    std::ranges::reverse(order);
    std::vector<std::vector<int>> result;
    for (const int root : order) {
      if (marks_[root] != Mark::kVisited) continue;
      marks_[root] = Mark::kOutside;
      std::vector<int>& component = result.emplace_back(1, root);
      for (std::size_t next = 0; next < component.size(); ++next) {
        for (const int predecessor : blocks_[component[next]].predecessors) {
          if (marks_[predecessor] != Mark::kVisited) continue;
          marks_[predecessor] = Mark::kOutside;
          component.push_back(predecessor);
        }
      }
    }
    return result;
  }

  bool has_matrix_instruction(std::span<const int> loop) const {
    return std::ranges::any_of(loop, [&](int block) {
      return std::ranges::any_of(blocks_[block].code,
                                 [](const Instruction& each) { return each.matrix_flops > 0; });
    });
  }

  // Returns whether the region holds a loop with a matrix instruction.
  bool rank_region(std::span<const int> region) {
    bool found = false;
    for (const std::vector<int>& component : components(region)) {
      const BasicBlock& header = blocks_[component.front()];
      for (Instruction& instruction : header.code) instruction.rank = next_rank_++;
      if (component.size() == 1 && std::ranges::count(header.successors, component.front()) == 0) {
        continue;
      }
      const bool found_inside = rank_region(std::span(component).subspan(1));
      if (!has_matrix_instruction(component)) continue;
      found = true;
      if (found_inside) continue;
      for (const int block : component) {
        for (Instruction& instruction : blocks_[block].code) instruction.in_matrix_loop = true;
      }
    }
    return found;
  }

  std::vector<BasicBlock> blocks_;
  std::vector<Mark> marks_;
  std::uint32_t next_rank_ = 0;
};

}  // namespace

void analyze_control_flow(std::vector<Instruction>& code, Slot always) {
  LoopNest(find_basic_blocks(code, always)).rank_all();
}

}  // namespace attngen::sim::ptx
