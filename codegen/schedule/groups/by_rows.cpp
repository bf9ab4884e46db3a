// Computing groups that have rows of their own, and take turns at the matrix units.
#include "codegen/schedule/groups/roles.h"

namespace attngen::codegen {
namespace {

int group_count(const Kernel& kernel) { return kernel.tiling.config.warps / kGroupWarps; }

/// A group starts its products in its turn. The next one's then queue behind them, and run while
/// this one takes its exponentials.
void in_turn(const Kernel& kernel, Builder::Body start_products) {
  Builder& b = kernel.b;
  tile::TurnOp::create(b, own_group(b).value(), /*gives=*/false);
  start_products();
  tile::TurnOp::create(b, ((own_group(b) + 1) % group_count(kernel)).value(), /*gives=*/true);
}

/// Step i's scores are weighed while step i - 1's values are being added.
void compute(GroupAttention& attention, const Channels& channels) {
  Builder& b = attention.kernel.b;
  const Tiling& tiling = attention.kernel.tiling;
  Accumulator& output = attention.output;
  const auto use = [&](Expr step) { return channels.steps + step; };

  attention.begin_first_step();
  channels.queries.await_full(channels.items);
  attention.queries.prepare();
  if (attention.queries.are_rewritten())
    tile::PublishSignalsOp::create(b);  // The turn is its barrier.
  if (!tiling.shares_queries) channels.queries.free(channels.items, tile::After::Loads);

  Expr narrow_weights;
  const auto start_values = [&](Expr step) {
    channels.values.await_full(use(step));
    attention.start_adding_values(narrow_weights, channels.values.stage(use(step)));
  };
  const auto run_step = [&](Expr step, bool is_first) {
    Expr dot_products;
    channels.keys.await_full(use(step));
    in_turn(attention.kernel, [&] {
      dot_products = attention.start_dot_products(channels.keys.stage(use(step)));
      if (!is_first) start_values(step - 1);
    });
    b.finish({&dot_products}, is_first ? 0 : 1);
    channels.keys.free(use(step));
    Scores scores = attention.scores(step, dot_products);
    // The output is busy, so its factor waits.
    Accumulator factor = attention.new_factor();
    const Expr rescales = attention.make_room(scores, factor);
    Expr weights = attention.weigh(scores, 0, tiling.warp_keys);
    if (!is_first) {
      // This returns at once, but ends the basic block. Without it ptxas moves the next wait above
      // the exponentials, and nothing runs under the product.
      channels.values.await_full(use(step - 1));
      b.finish({&output.values, &weights}, 0);
      channels.values.free(use(step - 1));
      b.when(rescales, output.variables(), [&] { output.scale(factor.values); });
    }
    narrow_weights = attention.narrow(weights);
  };

  run_step(b.i32(0), /*is_first=*/true);
  attention.for_each_step(
      1, output, {&narrow_weights}, [&](Expr step) { run_step(step, /*is_first=*/false); },
      [&] {
        if (tiling.shares_queries) channels.queries.free(channels.items);
        const Expr last = attention.item.keys.steps() - 1;
        start_values(last);
        b.finish({&output.values}, 0);
        channels.values.free(use(last));
      });
}

}  // namespace

void run_groups_by_rows(const Kernel& kernel, const Channels& channels) {
  Builder& b = kernel.b;
  const auto first_turn = [&](int group, bool gives) {
    b.when(equal(own_group(b), group), {},
           [&] { tile::TurnOp::create(b, b.i32(0).value(), gives); });
  };
  first_turn(group_count(kernel) - 1, /*gives=*/true);
  compute_items(kernel, channels, compute);
  // The first group takes the last turn, so that no barrier is left half way.
  first_turn(0, /*gives=*/false);
}

}  // namespace attngen::codegen
