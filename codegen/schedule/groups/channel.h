// The buffers that loading warps fill in turn, and that computing warps free again.
#pragma once

#include "codegen/algorithm/work.h"

namespace attngen::codegen {

/// A *use* counts the fillings since the kernel began, over all its items.
class Channel {
 public:
  /// One with no stages is never used.
  Channel(Builder& b, const ChannelPlan& plan) : b_(b), stages_(plan.stages) {
    if (stages_ == 0) return;
    const Label label(b, plan.name);
    const auto memory = plan.is_in_tmem ? tile::Memory::Tensor : tile::Memory::Shared;
    handle = b.make<tile::ChannelOp>(
        b.getType<tile::ChannelType>(memory, stages_, plan.filling_warps, plan.freeing_warps),
        b.i32(plan.offset_bytes).value());
  }

  /// By one warp.
  void open() const {
    if (handle) tile::OpenOp::create(b_, handle.value());
  }

  Expr stage(Expr use) const { return use % stages_; }

  void await_empty(Expr use) const { await(use, tile::State::Empty); }
  void fill(Expr use, tile::After after) const { arrive(use, tile::State::Full, after); }
  void await_full(Expr use) const { await(use, tile::State::Full); }
  void free(Expr use, tile::After after = tile::After::Products) const {
    arrive(use, tile::State::Empty, after);
  }

  Expr handle;

 private:
  void await(Expr use, tile::State state) const {
    tile::AwaitOp::create(b_, handle.value(), use.value(), state);
  }
  void arrive(Expr use, tile::State state, tile::After after) const {
    tile::ArriveOp::create(b_, handle.value(), use.value(), state, after);
  }

  Builder& b_;
  int stages_;
};

/// The channels, and how far a warp has come through them.
struct Channels {
  explicit Channels(const Kernel& kernel)
      : queries(named(kernel, "queries")),
        keys(named(kernel, "keys")),
        values(named(kernel, "values")),
        stored_values(named(kernel, "stored_values")),
        rewritten_queries(named(kernel, "rewritten_queries")),
        scores(named(kernel, "scores")),
        weights(named(kernel, "weights")),
        end(named(kernel, "end")),
        items(kernel.b.i32(0)),
        steps(kernel.b.i32(0)) {}

  /// By the first warp. All wait for that.
  void open(Builder& b) const {
    b.when(equal(b.warp(), 0), {}, [&] {
      for (const Channel* channel : {&queries, &keys, &values, &stored_values, &rewritten_queries,
                                     &scores, &weights, &end}) {
        channel->open();
      }
      tile::PublishSignalsOp::create(b);
    });
    b.barrier(tile::Scope::Block);
  }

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
  /// From the warps that find the weights, to those that multiply.
  Channel rewritten_queries;
  Channel scores, weights;
  Channel end;  ///< Filled once, by warps that have finished with tensor memory.
  Expr items, steps;

 private:
  static Channel named(const Kernel& kernel, std::string_view name) {
    const std::vector<ChannelPlan>& plans = kernel.tiling.channels;
    const auto found = std::ranges::find(plans, name, &ChannelPlan::name);
    return {kernel.b, found == plans.end() ? ChannelPlan() : *found};
  }
};

}  // namespace attngen::codegen
