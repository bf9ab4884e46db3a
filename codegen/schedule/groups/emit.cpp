// One warp group loads, and two compute. Each reads the block's items by itself, and they meet only
// at the channels, so the next item loads while the last one ends.
#include "codegen/algorithm/attention.h"
#include "codegen/algorithm/results.h"
#include "codegen/schedule/groups/channel.h"
#include "codegen/schedule/schedules.h"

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

/// The two products only start here. Builder::finish waits for them.
struct GroupAttention : Attention {
  GroupAttention(const Kernel& kernel, const WorkItem& item)
      : Attention(kernel, item), output(kernel.b, output_type()) {}

  Expr start_dot_products(Expr stage) const {
    Builder& b = kernel.b;
    const Label label(b, "dot_products");
    const Tiling& tiling = kernel.tiling;
    const Expr group_row =
        own_group(b) * (tiling.column_parts > 1 ? 0 : kGroupWarps * tiling.warp_rows);
    return b.make<tile::GroupMmaOp>(
        scores_type().get(), (tiling.shares_queries ? queries.buffer() : queries.read(0)).value(),
        group_row.value(), keys.buffer(stage).value(), mlir::Value(), tiling.depth,
        /*transposed=*/true, mlir::TypeAttr());
  }

  void start_adding_values(Expr weights, Expr stage) {
    Builder& b = kernel.b;
    const Label label(b, "output");
    const Tiling& tiling = kernel.tiling;
    const SharedRegion& turned = tiling.turned_values;
    const bool parked = turned.rows > 0;
    const Expr rhs =
        parked ? stage * turned.size_bytes() + turned.offset_bytes
               : b.view(tiling.values, b.type(tiling.cache_type), stage, kernel.first_warp_column(),
                        tiling.column_parts > 1 ? tiling.width : tiling.values.columns);
    output.values = b.make<tile::GroupMmaOp>(
        output_type().get(), weights.value(), b.i32(0).value(), rhs.value(), output.values.value(),
        tiling.warp_keys, /*transposed=*/false,
        parked ? mlir::TypeAttr::get(b.type(tiling.cache_type)) : mlir::TypeAttr());
  }

  Accumulator output;
};

/// Step i's scores are weighed while step i - 1's values are being added.
void compute(GroupAttention& attention, const Channels& channels) {
  Builder& b = attention.kernel.b;
  const Tiling& tiling = attention.kernel.tiling;
  OnlineSoftmax& softmax = attention.softmax;
  Accumulator& output = attention.output;
  const auto use = [&](Expr step) { return channels.steps + step; };

  channels.queries.await_full(channels.items);
  attention.queries.prepare();
  if (!tiling.shares_queries) channels.queries.free(channels.items, After::Loads);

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
    // The output is busy, so its factor waits.
    Expr factor = b.fill(attention.scores_type().per_row(), 1);
    const Expr rescales = softmax.make_room(scores, {&factor}, [&](Expr found) { factor = found; });
    Expr weights = softmax.weigh(scores);
    if (!is_first) {
      // This returns at once, but ends the basic block. Without it ptxas moves the next wait above
      // the exponentials, and nothing runs under the product.
      channels.values.await_full(use(step - 1));
      b.finish({&output.values, &weights}, 0);
      channels.values.free(use(step - 1));
      b.when(rescales, output.variables(), [&] { output.scale(factor); });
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

/// A stage serves both products, so a group frees it before it takes the next. Both groups compute
/// the same scores, as shared memory has no room to pass weights between them.
void compute_in_order(GroupAttention& attention, const Channels& channels) {
  Builder& b = attention.kernel.b;
  channels.queries.await_full(channels.items);
  attention.queries.prepare();
  attention.for_each_step(0, attention.output, {}, [&](Expr step) {
    const Expr use = channels.steps + step;
    Expr dot_products;
    channels.keys.await_full(use);
    in_turn(b, [&] { dot_products = attention.start_dot_products(channels.keys.stage(use)); });
    b.finish({&dot_products}, 0);
    const Expr stage = channels.keys.stage(use);
    Scores scores = attention.scores(step, dot_products);
    attention.make_room(scores, attention.output);
    attention.start_adding_values(attention.weights(scores, 0, attention.kernel.tiling.warp_keys),
                                  stage);
    b.finish({&attention.output.values}, 0);
    channels.keys.free(use);
  });
  channels.queries.free(channels.items);
}

void run_computing_group(const Kernel& kernel, Channels channels) {
  Builder& b = kernel.b;
  tile::RegistersOp::create(b, kernel.role.registers, /*takes=*/true);
  const Expr is_first_group = equal(own_group(b), 0);
  b.when(~is_first_group, {}, [&] { tile::TurnOp::create(b, b.i32(0).value(), /*gives=*/true); });
  for_each_work_item(kernel, channels.counts(), [&](const WorkItem& item) {
    b.forget();
    GroupAttention attention(kernel, item);
    channels.take(
        b, item, joined(attention.softmax.variables(), attention.output.variables()), [&] {
          (kernel.problem.values_are_keys() ? compute_in_order : compute)(attention, channels);
        });
    b.forget();
    write_rows(kernel, item, attention.softmax, attention.output.values);
    b.barrier(tile::Scope::Warp);  // The next item's results pass through the same rows.
  });
  // It takes the last turn, so that no barrier is left half way.
  b.when(is_first_group, {}, [&] { tile::TurnOp::create(b, b.i32(0).value(), /*gives=*/false); });
  clear_padding(kernel);
}

}  // namespace

void emit_groups(const Kernel& kernel) {
  Builder& b = kernel.b;
  const int warps = kernel.tiling.config.warps;
  const Channels channels(kernel);
  b.when(equal(b.warp(), 0), {}, [&] {
    for (const ChannelPlan& plan : kernel.tiling.channels) Channel(b, plan).initialise();
    tile::PublishSignalsOp::create(b);
  });
  b.barrier(tile::Scope::Block);
  b.when(
      b.warp() < warps, {}, [&] { run_computing_group(kernel, channels); },
      [&] { run_loading_group(kernel, channels); });
}

}  // namespace attngen::codegen
