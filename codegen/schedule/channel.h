// The buffers that loading warps fill in turn, and that computing warps free again.
#pragma once

#include "codegen/builder/builder.h"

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

}  // namespace attngen::codegen
