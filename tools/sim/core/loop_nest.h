// The loops of a control-flow graph.
#pragma once

#include <vector>

namespace attngen::sim {

struct FlowNode {
  std::vector<int> successors;
  bool has_matrix_instruction = false;
};

struct LoopNest {
  // Every node, after all that lead to it other than by a back edge. A loop's nodes are adjacent.
  std::vector<int> order;
  // By node: whether it is in a loop with a matrix instruction and no smaller such loop.
  std::vector<bool> in_matrix_loop;
};

LoopNest find_loop_nest(const std::vector<FlowNode>& nodes);

}  // namespace attngen::sim
