#include "tools/sim/host/graph.h"

#include <utility>

namespace attngen::sim::host {

std::size_t Graph::add(Task task, Nodes dependencies) {
  nodes_.push_back({std::move(task), std::move(dependencies)});
  return nodes_.size() - 1;
}

bool Graph::ends_in(Nodes last) const {
  for (std::size_t node = nodes_.size(); node-- > 0;) {
    if (!last.contains(node)) return false;
    last.insert(nodes_[node].dependencies.begin(), nodes_[node].dependencies.end());
  }
  return true;
}

void Graph::run(Order order) const {
  std::vector<std::size_t> unmet(nodes_.size());
  std::vector<Nodes> dependents(nodes_.size());
  Nodes ready;
  for (std::size_t node = 0; node < nodes_.size(); ++node) {
    unmet[node] = nodes_[node].dependencies.size();
    if (unmet[node] == 0) ready.insert(node);
    for (const std::size_t earlier : nodes_[node].dependencies) dependents[earlier].insert(node);
  }
  while (!ready.empty()) {
    const std::size_t node = order == Order::kForward ? *ready.begin() : *ready.rbegin();
    ready.erase(node);
    nodes_[node].task();
    for (const std::size_t later : dependents[node]) {
      if (--unmet[later] == 0) ready.insert(later);
    }
  }
}

}  // namespace attngen::sim::host
