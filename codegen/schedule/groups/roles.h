// What each role of a block runs. They read the block's items by themselves, and meet only at the
// channels, so the next item loads while the last one ends.
#pragma once

#include "codegen/algorithm/attention.h"
#include "codegen/schedule/groups/channel.h"

namespace attngen::codegen {

inline Expr own_group(Builder& b) { return b.warp() / kGroupWarps; }

/// The two products only start here. Builder::finish waits for them.
struct GroupAttention : Attention {
  GroupAttention(const Kernel& kernel, const WorkItem& item)
      : Attention(kernel, item), output(kernel.b, output_type()) {}

  Expr start_dot_products(Expr stage) const;
  void start_adding_values(Expr weights, Expr stage);

  Accumulator output;
};

/// Runs `compute` for each item that has keys, and writes the results of all.
void compute_items(const Kernel& kernel, Channels channels,
                   void (*compute)(GroupAttention&, const Channels&));

void run_loading_group(const Kernel& kernel, Channels channels);
void run_groups_by_rows(const Kernel& kernel, const Channels& channels);
void run_groups_by_columns(const Kernel& kernel, const Channels& channels);

}  // namespace attngen::codegen
