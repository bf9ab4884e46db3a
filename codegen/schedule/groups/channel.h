// The buffers that loading warps fill in turn, and that computing warps free again.
#pragma once

#include "codegen/algorithm/work.h"

namespace attngen::codegen {

/// A *use* counts the fillings since the kernel began, over all its items.
class Channel {
 public:
  Channel(Builder& b, const ChannelPlan& plan) : b_(b), plan_(plan) {}

  /// By one warp.
  void initialise() const {
    for (int stage = 0; stage < plan_.stages; ++stage) {
      tile::InitSignalOp::create(b_, full(b_.i32(stage)).value(), plan_.filling_warps);
      tile::InitSignalOp::create(b_, empty(b_.i32(stage)).value(), plan_.freeing_warps);
    }
  }

  Expr stage(Expr use) const { return use % plan_.stages; }
  /// The signal that says so.
  Expr full(Expr use) const { return stage(use) * ChannelPlan::kSignalBytes + plan_.offset_bytes; }

  void await_empty(Expr use) const { await(empty(use), parity(use) ^ 1); }
  void fill(Expr use, tile::After after) const { arrive(full(use), after); }
  void await_full(Expr use) const { await(full(use), parity(use)); }
  void free(Expr use, tile::After after = tile::After::Products) const {
    arrive(empty(use), after);
  }

 private:
  Expr empty(Expr use) const { return full(use) + plan_.stages * ChannelPlan::kSignalBytes; }
  Expr parity(Expr use) const { return use / plan_.stages % 2; }
  void await(Expr signal, Expr parity) const {
    tile::AwaitOp::create(b_, signal.value(), parity.value());
  }
  void arrive(Expr signal, tile::After after) const {
    tile::ArriveOp::create(b_, signal.value(), after);
  }

  Builder& b_;
  ChannelPlan plan_;
};

/// The channels, and how far a warp has come through them.
struct Channels {
  explicit Channels(const Kernel& kernel)
      : queries(kernel.b, kernel.tiling.channels[0]),
        keys(kernel.b, kernel.tiling.channels[1]),
        values(kernel.b, kernel.tiling.channels[2]),
        stored_values(kernel.b, kernel.tiling.channels[3]),
        rewritten_queries(kernel.b, kernel.tiling.channels[4]),
        weights(kernel.b, kernel.tiling.channels[5]),
        items(kernel.b.i32(0)),
        steps(kernel.b.i32(0)) {}

  Variables counts() { return {&items, &steps}; }

  /// Runs `body` if the item has keys, and counts it.
  void take(Builder& b, const WorkItem& item, const Variables& variables, Builder::Body body) {
    b.when(
        item.keys.steps() > 0, joined(variables, counts()),
        [&] {
          body();
          items = uniform(items + 1);
          steps = uniform(steps + item.keys.steps());
        },
        // With nothing here, LLVM would zero the sums before the branch and again within it.
        [&] { b.barrier(tile::Scope::Warp); });
  }

  Channel queries, keys, values;
  /// Before they are turned, if they are. A warp reads only the rows that it copied.
  Channel stored_values;
  /// From the group that finds the weights: to itself, and to the group that shares its rows.
  Channel rewritten_queries, weights;
  Expr items, steps;
};

}  // namespace attngen::codegen
