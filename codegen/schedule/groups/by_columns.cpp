// Two groups that share their rows, and hold half of the output's columns each. The first finds the
// weights, and each of its warps passes them to its twin in the second.
#include "codegen/schedule/groups/roles.h"

namespace attngen::codegen {
namespace {

using tile::After;

/// An item has one message for each step: the weights, and what the output must be multiplied by
/// before them. A last one has the softmax's statistics in place of weights.
class Messages {
 public:
  Messages(const Kernel& kernel, const Channels& channels)
      : kernel_(kernel), b_(kernel.b), channels_(channels) {}

  void send(Expr step, Expr factor, const Variables& tiles) const {
    channels_.weights.await_empty(use(step));
    b_.park(factor, place(kernel_.tiling.factors));
    for (auto [index, tile] : llvm::enumerate(tiles)) b_.park(*tile, place(index, tiles));
    channels_.weights.fill(use(step), After::Loads);
  }

  /// Replaces each of the tiles by one of its type.
  void receive(Expr step, Expr& factor, const Variables& tiles) const {
    channels_.weights.await_full(use(step));
    factor = b_.unpark(factor.value().getType(), place(kernel_.tiling.factors));
    for (auto [index, tile] : llvm::enumerate(tiles))
      *tile = b_.unpark(tile->value().getType(), place(index, tiles));
    channels_.weights.free(use(step), After::Loads);
  }

 private:
  Expr use(Expr step) const { return channels_.steps + channels_.items + step; }
  Expr place(const SharedRegion& region) const {
    return b_.warp() % kGroupWarps * (region.size_bytes() / kGroupWarps) + region.offset_bytes;
  }
  Expr place(std::size_t index, const Variables& tiles) const {
    const SharedRegion& region = kernel_.tiling.weights;
    return place(region) +
           static_cast<int>(index * region.size_bytes() / kGroupWarps / tiles.size());
  }

  const Kernel& kernel_;
  Builder& b_;
  const Channels& channels_;
};

void add_values(GroupAttention& attention, const Channels& channels, Expr step, Expr weights,
                bool has_awaited) {
  const Channel& channel =
      attention.kernel.problem.values_are_keys() ? channels.keys : channels.values;
  const Expr use = channels.steps + step;
  if (!has_awaited) channel.await_full(use);
  attention.start_adding_values(weights, channel.stage(use));
  attention.kernel.b.finish({&attention.output.values}, 0);
  channel.free(use);
}

void lead(GroupAttention& attention, const Channels& channels) {
  const Kernel& kernel = attention.kernel;
  Builder& b = kernel.b;
  const Messages messages(kernel, channels);
  Accumulator& output = attention.output;
  channels.queries.await_full(channels.items);
  attention.queries.prepare();
  if (attention.queries.are_rewritten()) {
    channels.rewritten_queries.fill(channels.items, After::Stores);
    channels.rewritten_queries.await_full(channels.items);
  }
  attention.for_each_step(0, output, {}, [&](Expr step) {
    const Expr use = channels.steps + step;
    channels.keys.await_full(use);
    Expr dot_products = attention.start_dot_products(channels.keys.stage(use));
    b.finish({&dot_products}, 0);
    if (!kernel.problem.values_are_keys()) channels.keys.free(use);
    Scores scores = attention.scores(step, dot_products);
    Accumulator factor = attention.new_factor();
    const Expr rescales = attention.make_room(scores, factor);
    Expr weights = attention.narrow(attention.weigh(scores, 0, kernel.tiling.warp_keys));
    messages.send(step, factor.values, {&weights});
    b.when(rescales & (step > 0), output.variables(), [&] { output.scale(factor.values); });
    add_values(attention, channels, step, weights, kernel.problem.values_are_keys());
  });
  channels.queries.free(channels.items);
  messages.send(attention.item.keys.steps(),
                attention.new_factor().values * attention.last_factor(),
                attention.softmax.variables());
}

void follow(GroupAttention& attention, const Channels& channels) {
  Builder& b = attention.kernel.b;
  const Messages messages(attention.kernel, channels);
  Accumulator& output = attention.output;
  const auto receive = [&](Expr step, const Variables& tiles) {
    Expr factor = attention.new_factor().values;
    messages.receive(step, factor, tiles);
    b.when(any(~equal(factor, 1)) & (step > 0), output.variables(), [&] { output.scale(factor); });
  };
  b.loop(0, attention.item.keys.steps(), 1, output.variables(), [&](Expr step) {
    Expr weights = attention.narrow(b.fill(attention.scores_type(), 0));
    receive(step, {&weights});
    add_values(attention, channels, step, weights, /*has_awaited=*/false);
  });
  receive(attention.item.keys.steps(), attention.softmax.variables());
}

}  // namespace

void run_groups_by_columns(const Kernel& kernel, const Channels& channels) {
  compute_items(kernel, channels, kernel.role.first_warp == 0 ? lead : follow);
}

}  // namespace attngen::codegen
