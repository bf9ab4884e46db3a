// One warp group loads, and two compute. Each finds the block's items by itself, and they meet only
// at the channels, so the next item loads while the last one ends.
#include "codegen/algorithm/results.h"
#include "codegen/schedule/channel.h"
#include "codegen/schedule/schedule.h"

namespace attngen::codegen {
namespace {

using tile::After;

Expr own_group(Builder& b) { return b.warp() / kGroupWarps; }

/// A group starts its products in its turn. The other one's then queue behind them, and run while
/// this one takes its exponentials.
void in_turn(Builder& b, Builder::Body start_products) {
  tile::TurnOp::create(b, own_group(b).value(), /*gives=*/false);
  start_products();
  tile::TurnOp::create(b, (own_group(b) ^ 1).value(), /*gives=*/true);
}

/// Step i's scores are weighed while step i - 1's values are being added.
void compute(Attention& attention, const Channels& channels) {
  Builder& b = attention.kernel.b;
  const Tiling& tiling = attention.kernel.tiling;
  OnlineSoftmax& softmax = attention.softmax;
  const auto use = [&](Expr step) { return channels.steps + step; };

  channels.queries.await_full(channels.items);
  attention.queries.prepare();
  if (!tiling.shares_queries()) channels.queries.free(channels.items, After::Loads);

  Expr narrow_weights;
  const auto start_values = [&](Expr step) {
    channels.values.await_full(use(step));
    attention.start_adding_values(narrow_weights, channels.values.stage(use(step)));
  };
  const auto run_step = [&](Expr step, bool is_first) {
    Expr dot_products;
    channels.keys.await_full(use(step));
    in_turn(b, [&] {
      dot_products = attention.start_dot_products(channels.keys.stage(use(step)));
      if (!is_first) start_values(step - 1);
    });
    b.finish({&dot_products}, is_first ? 0 : 1);
    channels.keys.free(use(step));
    Scores scores = attention.scores(step, dot_products);
    const OnlineSoftmax::Rescale rescale = softmax.begin_making_room(scores);
    Expr weights = softmax.weigh(scores);
    if (!is_first) {
      // This returns at once, but ends the basic block. Without it ptxas moves the next wait above
      // the exponentials, and nothing runs under the product.
      channels.values.await_full(use(step - 1));
      b.finish({&softmax.values(), &weights}, 0);
      channels.values.free(use(step - 1));
      softmax.end_making_room(rescale);
    }
    narrow_weights = attention.narrow(weights);
  };

  run_step(b.i32(0), /*is_first=*/true);
  attention.for_each_step(
      1, {&narrow_weights}, [&](Expr step) { run_step(step, /*is_first=*/false); },
      [&] {
        if (tiling.shares_queries()) channels.queries.free(channels.items);
        const Expr last = attention.item.keys.steps() - 1;
        start_values(last);
        b.finish({&softmax.values()}, 0);
        channels.values.free(use(last));
      });
}

/// A stage serves both products, so a group frees it before it takes the next. Both groups compute
/// the same scores, as shared memory has no room to pass weights between them.
void compute_latent(Attention& attention, const Channels& channels) {
  Builder& b = attention.kernel.b;
  channels.queries.await_full(channels.items);
  attention.queries.prepare();
  attention.for_each_step(0, {}, [&](Expr step) {
    const Expr use = channels.steps + step;
    Expr dot_products;
    channels.keys.await_full(use);
    in_turn(b, [&] { dot_products = attention.start_dot_products(channels.keys.stage(use)); });
    b.finish({&dot_products}, 0);
    attention.accumulate(attention.scores(step, dot_products), channels.keys.stage(use));
    channels.keys.free(use);
  });
  channels.queries.free(channels.items);
}

void run_computing_group(const Kernel& kernel, Channels channels) {
  Builder& b = kernel.b;
  tile::RegistersOp::create(b, kernel.tiling.computing_registers(), /*takes=*/true);
  const Expr is_first_group = equal(own_group(b), 0);
  b.when(~is_first_group, {}, [&] { tile::TurnOp::create(b, b.i32(0).value(), /*gives=*/true); });
  for_each_work_item(kernel, channels.counts(), [&](const WorkItem& item) {
    b.forget();
    Attention attention(kernel, item);
    channels.take(b, item, attention.softmax.variables(), [&] {
      (kernel.problem.is_latent() ? compute_latent : compute)(attention, channels);
    });
    b.forget();
    write_rows(kernel, item, attention.softmax);
    b.barrier(tile::Scope::Warp);  // The next item's results pass through the same rows.
  });
  // It takes the last turn, so that no barrier is left half way.
  b.when(is_first_group, {}, [&] { tile::TurnOp::create(b, b.i32(0).value(), /*gives=*/false); });
  clear_padding(kernel);
}

}  // namespace

void run_specialised(const Kernel& kernel) {
  Builder& b = kernel.b;
  const int warps = kernel.tiling.config.warps;
  const Channels channels(kernel);
  b.when(equal(b.warp(), 0), {}, [&] {
    for (const Channel* channel : {&channels.queries, &channels.keys, &channels.values}) {
      channel->initialise(kGroupWarps, warps);
    }
    if (kernel.tiling.transposes_values()) channels.stored_values.initialise(kGroupWarps, warps);
    tile::PublishSignalsOp::create(b);
  });
  b.barrier(tile::Scope::Block);
  b.when(
      b.warp() < warps, {}, [&] { run_computing_group(kernel, channels); },
      [&] { run_loading_group(kernel, channels); });
}

}  // namespace attngen::codegen
