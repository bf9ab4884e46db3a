#include "tools/sim/core/loop_nest.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

namespace attngen::sim {
namespace {

// Orders blocks by splitting them into strongly connected components, and then each component,
// without its header, again. Unlike a search for natural loops, this also copes with loops that
// have several entries.
class LoopFinder {
 public:
  explicit LoopFinder(const std::vector<FlowNode>& nodes)
      : blocks_(nodes), predecessors_(nodes.size()), marks_(nodes.size()) {
    for (int block = 0; block < std::ssize(nodes); ++block) {
      for (const int successor : nodes[block].successors) predecessors_[successor].push_back(block);
    }
    nest_.in_matrix_loop.resize(nodes.size());
  }

  LoopNest find() && {
    std::vector<int> all(blocks_.size());
    std::iota(all.begin(), all.end(), 0);
    order_region(all);
    return std::move(nest_);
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
        for (const int predecessor : predecessors_[component[next]]) {
          if (marks_[predecessor] != Mark::kVisited) continue;
          marks_[predecessor] = Mark::kOutside;
          component.push_back(predecessor);
        }
      }
    }
    return result;
  }

  // Returns whether the region holds a loop with a matrix instruction.
  bool order_region(std::span<const int> region) {
    const auto multiplies = [&](int block) { return blocks_[block].has_matrix_instruction; };
    bool found = false;
    for (const std::vector<int>& component : components(region)) {
      const int header = component.front();
      nest_.order.push_back(header);
      if (component.size() == 1 && std::ranges::count(blocks_[header].successors, header) == 0) {
        continue;
      }
      const bool found_inside = order_region(std::span(component).subspan(1));
      if (std::ranges::none_of(component, multiplies)) continue;
      found = true;
      if (found_inside) continue;
      for (const int block : component) nest_.in_matrix_loop[block] = true;
    }
    return found;
  }

  const std::vector<FlowNode>& blocks_;
  std::vector<std::vector<int>> predecessors_;
  std::vector<Mark> marks_;
  LoopNest nest_;
};

}  // namespace

LoopNest find_loop_nest(const std::vector<FlowNode>& nodes) { return LoopFinder(nodes).find(); }

}  // namespace attngen::sim
