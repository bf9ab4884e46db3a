// One warp group loads, and two compute. Each finds the block's items by itself, and they meet only
// at the channels, so the next item loads while the last one ends.
#include "codegen/algorithm/results.h"
#include "codegen/schedule/channel.h"
#include "codegen/schedule/schedule.h"

namespace attngen::codegen {
namespace {

using tile::After;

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
  Channel
      stored_values;  ///< Before they are transposed. A warp reads only the rows that it copied.
  Expr items, steps;
};

class Loader {
 public:
  Loader(const Kernel& kernel, const WorkItem& item, const Channels& channels)
      : kernel_(kernel),
        b_(kernel.b),
        item_(item),
        channels_(channels),
        places_(kernel, item),
        keys_(CacheReader::for_keys(kernel, item, places_)),
        values_(CacheReader::for_values(kernel, item, places_)) {}

  /// K runs a step ahead of V, as it does in the computing warps.
  void run() {
    const bool transposes = kernel_.tiling.transposes_values();
    load_queries();
    b_.loop(0, item_.keys.steps() + 1, 1, {}, [&](Expr step) {
      b_.when(step < item_.keys.steps(), {}, [&] {
        load(keys_, 0, channels_.keys, step, /*awaits=*/true);
        if (transposes) load(values_, 1, channels_.stored_values, step, /*awaits=*/false);
      });
      b_.when(step > 0, {}, [&] {
        transposes ? transpose(step - 1)
                   : load(values_, 1, channels_.values, step - 1, /*awaits=*/true);
      });
    });
  }

 private:
  void load_queries() {
    const Tiling& tiling = kernel_.tiling;
    const int rows = tiling.config.query_tile / kGroupWarps;
    const Expr first = kernel_.loading_warp() * rows;
    channels_.queries.await_empty(channels_.items);
    // A few rows at a time, for want of registers.
    b_.loop(first, first + rows, layout::Swizzle::kLeastRows, {}, [&](Expr row) {
      copy_queries(kernel_, item_.queries, row, layout::Swizzle::kLeastRows, 0, row);
    });
    channels_.queries.fill(channels_.items, After::Copies);
  }

  /// A box would bring along the NaNs of keys that no query sees, so an edge is copied by rows.
  void load(const CacheReader& reader, int map, const Channel& channel, Expr step, bool awaits) {
    const Expr use = channels_.steps + step;
    const CacheReader::Pages pages = reader.look_up(step);
    if (awaits) channel.await_empty(use);
    const auto copy_rows = [&] {
      b_.forget();
      reader.copy(step, pages, channel.stage(use));
      channel.fill(use, After::Copies);
    };
    if (kernel_.plan.key_box.rows == 0) return copy_rows();
    const auto copy_boxes = [&] {
      reader.copy_boxes(b_.map(map), step, pages, channel.stage(use), channel.full(use));
      channel.fill(use, After::Products);
    };
    b_.when((kernel_.args.has_maps > 0) & reader.are_all_seen(step), {}, copy_boxes, copy_rows);
  }

  /// Sixteen keys at a time become half a step of the second product's operand.
  void transpose(Expr step) {
    constexpr int kKeys = 16;
    const Tiling& tiling = kernel_.tiling;
    const Expr use = channels_.steps + step;
    const Expr stage = channels_.values.stage(use);
    Layout stored = tiling.layouts.stored_value;
    std::erase(stored.registers, layout::row_step(kKeys));
    const Layout operand = stored.packing({layout::row_step(1), layout::row_step(8)});
    channels_.stored_values.await_full(use);
    channels_.values.await_empty(use);
    const SharedRegion& region = tiling.turned_values;
    for (int key = 0; key < tiling.copied_keys; key += kKeys) {
      const Expr row = kernel_.loading_warp() * tiling.copied_keys + key;
      const Expr rows =
          b_.load_shared(values_.buffer(stage), row, 0, {kKeys, tiling.width}, stored);
      b_.park(convert(rows, rows.type().element, operand),
              stage * region.size_bytes() + row * region.columns + region.offset_bytes,
              /*as_operand=*/true);
    }
    channels_.values.fill(use, After::Stores);
  }

  const Kernel& kernel_;
  Builder& b_;
  const WorkItem& item_;
  const Channels& channels_;
  KeyPlaces places_;
  CacheReader keys_, values_;
};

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
    const Scores scores = attention.scores(step, dot_products);
    const OnlineSoftmax::Rescale rescale = softmax.begin_making_room(scores, tiling.weight_type);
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

void run_loading_group(Kernel kernel, Channels channels) {
  Builder& b = kernel.b;
  kernel.only_loads = true;
  tile::RegistersOp::create(b, kLoadingRegisters, /*takes=*/false);
  for_each_work_item(kernel, channels.counts(), [&](const WorkItem& item) {
    b.forget();
    channels.take(b, item, {}, [&] { Loader(kernel, item, channels).run(); });
  });
  // Once the last values are free, no copy is under way.
  channels.values.await_empty(channels.steps + (kernel.tiling.config.stages - 1));
}

void run_computing_group(const Kernel& kernel, Channels channels) {
  Builder& b = kernel.b;
  tile::RegistersOp::create(b, kComputingRegisters, /*takes=*/true);
  const Expr is_first_group = equal(own_group(b), 0);
  b.when(~is_first_group, {}, [&] { tile::TurnOp::create(b, b.i32(0).value(), /*gives=*/true); });
  for_each_work_item(kernel, channels.counts(), [&](const WorkItem& item) {
    b.forget();
    Attention attention(kernel, item);
    channels.take(b, item, attention.softmax.variables(), [&] { compute(attention, channels); });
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
  });
  b.barrier(tile::Scope::Block);
  b.when(
      b.warp() < warps, {}, [&] { run_computing_group(kernel, channels); },
      [&] { run_loading_group(kernel, channels); });
}

}  // namespace attngen::codegen
