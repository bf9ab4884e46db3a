// Work that has been captured, and what each piece waits for.
#pragma once

#include <cstddef>
#include <functional>
#include <set>
#include <vector>

#include "tools/sim/core/options.h"

namespace attngen::sim::host {

// A launch, copy or fill. It holds handles and addresses, and looks them up each time that it runs.
using Task = std::function<void()>;

class Graph {
 public:
  using Nodes = std::set<std::size_t>;

  // Returns the new node.
  std::size_t add(Task task, Nodes dependencies);

  // Whether every node is one of these, or comes before one.
  bool ends_in(Nodes last) const;

  // Forward is the order of capture. Any other takes the newest node that is ready, which exposes a
  // missing dependency between two streams.
  void run(Order order) const;

 private:
  struct Node {
    Task task;
    Nodes dependencies;  // All older than the node.
  };

  std::vector<Node> nodes_;
};

}  // namespace attngen::sim::host
