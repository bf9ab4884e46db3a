// The buffers that loading warps fill in turn, and that computing warps free again.
#pragma once

#include "codegen/algorithm/work.h"

namespace attngen::codegen {

/// A *use* counts the fillings since the kernel began, over all its items.
class Channel {
 public:
  Channel(Builder& b, int offset_bytes, int stages)
      : b_(b), offset_bytes_(offset_bytes), stages_(stages) {}

  int end_bytes() const { return offset_bytes_ + 2 * stages_ * kSignalBytes; }

  /// By one warp.
  void initialise(int filling_warps, int freeing_warps) const {
    for (int stage = 0; stage < stages_; ++stage) {
      tile::InitSignalOp::create(b_, full(b_.i32(stage)).value(), filling_warps);
      tile::InitSignalOp::create(b_, empty(b_.i32(stage)).value(), freeing_warps);
    }
  }

  Expr stage(Expr use) const { return use % stages_; }
  /// The signal that says so.
  Expr full(Expr use) const { return stage(use) * kSignalBytes + offset_bytes_; }

  void await_empty(Expr use) const { await(empty(use), parity(use) ^ 1); }
  void fill(Expr use, tile::After after) const { arrive(full(use), after); }
  void await_full(Expr use) const { await(full(use), parity(use)); }
  void free(Expr use, tile::After after = tile::After::Products) const {
    arrive(empty(use), after);
  }

 private:
  Expr empty(Expr use) const { return full(use) + stages_ * kSignalBytes; }
  Expr parity(Expr use) const { return use / stages_ % 2; }
  void await(Expr signal, Expr parity) const {
    tile::AwaitOp::create(b_, signal.value(), parity.value());
  }
  void arrive(Expr signal, tile::After after) const {
    tile::ArriveOp::create(b_, signal.value(), after);
  }

  Builder& b_;
  int offset_bytes_;
  int stages_;
};

/// The channels, and how far a warp has come through them.
struct Channels {
  explicit Channels(const Kernel& kernel)
      : queries(kernel.b, kernel.tiling.signals_offset_bytes, 1),
        keys(kernel.b, queries.end_bytes(), kernel.tiling.config.stages),
        values(kernel.b, keys.end_bytes(), kernel.tiling.config.stages),
        stored_values(kernel.b, values.end_bytes(), kernel.tiling.config.stages),
        items(kernel.b.i32(0)),
        steps(kernel.b.i32(0)) {}

  Variables counts() { return {&items, &steps}; }

  /// Runs `body` if the item has keys, and counts it.
  void take(Builder& b, const WorkItem& item, Variables variables, Builder::Body body) {
    llvm::append_range(variables, counts());
    b.when(item.keys.steps() > 0, variables, [&] {
      body();
      items = uniform(items + 1);
      steps = uniform(steps + item.keys.steps());
    });
  }

  Channel queries, keys, values;
  /// Before they are transposed. A warp reads only the rows that it copied.
  Channel stored_values;
  Expr items, steps;
};

void run_loading_group(Kernel kernel, Channels channels);

}  // namespace attngen::codegen
