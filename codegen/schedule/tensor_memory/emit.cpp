// One warp issues all products. For each query tile a group takes the softmax, and on the rare
// steps that move its anchor, rescales the output. The last group loads.
#include "codegen/algorithm/results.h"
#include "codegen/schedule/groups/roles.h"
#include "codegen/schedule/tensor_memory/columns.h"

namespace attngen::codegen {
namespace {

using tile::After;

class Tmem : public TmemColumns {
 public:
  Tmem(const Kernel& kernel, Expr address)
      : TmemColumns(kernel.tiling), b_(kernel.b), tiling_(kernel.tiling), address_(address) {}

  Expr scores() const { return view("score_buffer", first_score, tiling_.warp_keys, DType::F32); }
  /// Each half of the lanes needs a copy, as a product takes them from the lanes of its sums.
  Expr weights_of(Expr tile, int half) const {
    return view("weight_buffer", tile * weights + (first_weight + half * tile::kUpperLanes),
                tiling_.warp_keys, tiling_.weight_type);
  }
  Expr output_of(Expr tile, Expr column, int count) const {
    const Expr index = column / piece;
    const Expr place =
        halves == 1 ? column : index / 2 * piece + column % piece + index % 2 * tile::kUpperLanes;
    return view("output_buffer", tile * output + place, count, DType::F32);
  }

  Expr load(Expr buffer) const {
    const int columns = mlir::cast<tile::TmemType>(buffer.value().getType()).getColumns();
    const TileType type{{tiling_.warp_rows, columns}, b_.getF32Type(), tiling_.layouts.scores};
    return b_.make<tile::LoadTmemOp>(type.get(), buffer.value());
  }
  void store(Expr value, Expr buffer) const {
    tile::StoreTmemOp::create(b_, value.value(), buffer.value());
  }
  void free() const { tile::FreeTmemOp::create(b_, address_.value()); }

 private:
  Expr view(const char* name, Expr column, int columns, DType type) const {
    const Expr address = address_ + column;
    const Label label(b_, name);
    return b_.make<tile::ViewTmemOp>(b_.getType<tile::TmemType>(rows, columns, b_.type(type)),
                                     address.value());
  }

  Builder& b_;
  const Tiling& tiling_;
  Expr address_;
};

/// A tile's next scores are ready before its group has finished with the last, and the products
/// that add its values run while it loads them.
class Issuer {
 public:
  Issuer(const Kernel& kernel, const WorkItem& item, const Channels& channels, const Tmem& tmem)
      : b_(kernel.b),
        tiling_(kernel.tiling),
        steps_(item.keys.steps()),
        channels_(channels),
        tmem_(tmem),
        queries_(kernel, item.queries) {}

  void run() const {
    (queries_.are_rewritten() ? channels_.rewritten_queries : channels_.queries)
        .await_full(channels_.items);
    for (int tile = 0; tile < tmem_.tiles; ++tile) find_scores(b_.i32(0), tile);
    b_.loop(1, steps_, 1, {}, [&](Expr step) {
      for (int tile = 0; tile < tmem_.tiles; ++tile) {
        find_scores(step, tile);
        add_values(step - 1, tile);
      }
    });
    channels_.queries.free(channels_.items, After::Issued);
    for (int tile = 0; tile < tmem_.tiles; ++tile) add_values(steps_ - 1, tile);
  }

 private:
  void find_scores(Expr step, int tile) const {
    const Label label(b_, "dot_products");
    const Expr use = channels_.steps + step;
    const Expr turn = use * tmem_.tiles + tile;
    if (tile == 0) channels_.keys.await_full(use);
    channels_.scores.await_empty(turn + (tmem_.tiles - 1));  // That is, the last turn's scores.
    const Expr keys = b_.view(tiling_.keys, b_.type(tiling_.cache_type), channels_.keys.stage(use));
    tile::IssueMmaOp::create(b_, queries_.buffer().value(), b_.i32(tile * tmem_.rows).value(),
                             keys.value(), tmem_.scores().value(), (b_.i32(0) > 0).value(),
                             tiling_.depth, /*transposed=*/true);
    channels_.scores.fill(turn, After::Issued);
    if (tile + 1 == tmem_.tiles && !tiling_.problem.values_are_keys())
      channels_.keys.free(use, After::Issued);
  }

  void add_values(Expr step, int tile) const {
    const Label label(b_, "output");
    const bool are_keys = tiling_.problem.values_are_keys();
    const Channel& channel = are_keys ? channels_.keys : channels_.values;
    const Expr use = channels_.steps + step;
    const Expr turn = use * tmem_.tiles + tile;
    if (tile == 0 && !are_keys) channel.await_full(use);
    channels_.weights.await_full(turn);
    for (int column = 0; column < tiling_.width; column += tmem_.piece) {
      const Expr values =
          b_.view(tiling_.values, b_.type(tiling_.cache_type), channel.stage(use), column,
                  tmem_.piece < tiling_.width ? tmem_.piece : tiling_.values.columns);
      tile::IssueMmaOp::create(
          b_, tmem_.weights_of(b_.i32(tile), column / tmem_.piece % tmem_.halves).value(),
          b_.i32(0).value(), values.value(),
          tmem_.output_of(b_.i32(tile), b_.i32(column), tmem_.piece).value(), (step > 0).value(),
          tiling_.warp_keys, /*transposed=*/false);
    }
    channels_.weights.free(turn, After::Issued);
    if (tile + 1 == tmem_.tiles) channel.free(use, After::Issued);
  }

  Builder& b_;
  const Tiling& tiling_;
  Expr steps_;
  const Channels& channels_;
  const Tmem& tmem_;
  Queries queries_;
};

void issue_items(const Kernel& kernel, Channels channels, const Tmem& tmem) {
  for_each_work_item(kernel, channels.counts(), [&](const WorkItem& item) {
    channels.take(kernel.b, item, {}, [&] { Issuer(kernel, item, channels, tmem).run(); });
  });
  channels.end.await_full(kernel.b.i32(0));
  tmem.free();
}

/// As many as bring the exponentials' time below the products', or a quarter.
int polynomial_keys(const Tiling& tiling) {
  constexpr int kEvenColumns = 256;
  const int columns = (tiling.depth + tiling.width) / (tiling.in_fp8() ? 2 : 1);
  if (!tiling.chip.has_slow_exponentials || columns > kEvenColumns) return 0;
  return round_up(tiling.warp_keys / (columns == kEvenColumns ? 16 : 4),
                  tiling.layouts.scores.atom().column);
}

/// `last` gets the factor that the output still needs.
void weigh_steps(Attention& attention, const Channels& channels, const Tmem& tmem,
                 Accumulator& last) {
  Builder& b = attention.kernel.b;
  const Tiling& tiling = attention.kernel.tiling;
  const Expr tile = tmem.tiles > 1 ? own_group(b) : b.i32(0);
  const auto turn = [&](Expr step) { return (channels.steps + step) * tmem.tiles + tile; };
  if (attention.queries.are_rewritten()) channels.queries.await_full(channels.items);
  attention.queries.prepare();
  if (attention.queries.are_rewritten())
    channels.rewritten_queries.fill(channels.items, After::Stores);

  attention.for_each_step(0, last, {}, [&](Expr step) {
    channels.scores.await_full(turn(step));
    const Expr dot_products = tmem.load(tmem.scores());
    channels.scores.free(turn(step), After::Loads);
    Scores scores = attention.scores(step, dot_products);
    Accumulator factor = attention.new_factor();
    const Expr rescales = attention.make_room(scores, factor);
    const Expr weights =
        attention.narrow(attention.weigh(scores, 0, tiling.warp_keys, polynomial_keys(tiling)));
    channels.weights.await_empty(turn(step));  // So the last step's values have been added.
    for (int half = 0; half < tmem.halves; ++half) tmem.store(weights, tmem.weights_of(tile, half));
    b.when(rescales & (step > 0), {}, [&] {
      b.loop(0, tiling.width, tmem.chunk, {}, [&](Expr column) {
        const Expr buffer = tmem.output_of(tile, column, tmem.chunk);
        tmem.store(tmem.load(buffer) * factor.values, buffer);
      });
    });
    channels.weights.fill(turn(step), After::Stores);
  });
  channels.weights.await_empty(turn(attention.item.keys.steps()));
}

void write_chunks(const Attention& attention, const Tmem& tmem, Expr factor) {
  const Kernel& kernel = attention.kernel;
  Builder& b = kernel.b;
  const bool regroups = kernel.tiling.results.rows > 0;
  const auto write = [&](Expr column, int count) {
    const Expr buffer =
        tmem.output_of(tmem.tiles > 1 ? own_group(b) : b.i32(0), column, tmem.chunk);
    TileType type = attention.output_type();
    type.shape.column = tmem.chunk;
    Expr values = b.fill(type, 0);
    b.when(attention.item.keys.steps() > 0, {&values},
           [&] { values = tmem.load(buffer) * factor; });
    write_item(kernel, attention.item,
               {attention.softmax, values, kernel.first_warp_row(), regroups, column, count});
    if (regroups) b.barrier(tile::Scope::Warp);  // The next chunk passes through the same rows.
  };
  const int rest = kernel.problem.v_head_dim % tmem.chunk;
  const int whole = kernel.problem.v_head_dim - rest;
  b.loop(0, whole, tmem.chunk, {}, [&](Expr column) { write(column, tmem.chunk); });
  if (rest > 0) write(b.i32(whole), rest);
}

void weigh_items(const Kernel& kernel, Channels channels, const Tmem& tmem) {
  Builder& b = kernel.b;
  for_each_work_item(kernel, channels.counts(), [&](const WorkItem& item) {
    b.forget();
    Attention attention(kernel, item);
    Accumulator last = attention.new_factor();
    channels.take(b, item, joined(attention.softmax.variables(), last.variables()),
                  [&] { weigh_steps(attention, channels, tmem, last); });
    b.forget();
    write_chunks(attention, tmem, last.values);
  });
  channels.end.fill(b.i32(0), After::Loads);
  clear_padding(kernel);
}

}  // namespace

void emit_tensor_memory(const Kernel& kernel) {
  Builder& b = kernel.b;
  const Tiling& tiling = kernel.tiling;
  const Expr slot = b.i32(tiling.shared_bytes - TmemColumns::kAddressBytes);
  const Expr issues = equal(b.warp(), tiling.config.warps);
  const Channels channels(kernel);
  b.when(issues, {}, [&] { tile::AllocateTmemOp::create(b, slot.value()); });
  channels.open(b);
  const Tmem tmem(kernel, b.make<tile::TmemAddressOp>(b.getI32Type(), slot.value()));
  b.roles(tiling.roles, [&](const Role& role) {
    Kernel own = kernel;
    own.role = role;
    if (role.computes) return weigh_items(own, channels, tmem);
    if (&role == &tiling.roles.back()) return run_loading_group(own, channels);
    b.when(any(issues), {}, [&] { issue_items(own, channels, tmem); });
  });
}

}  // namespace attngen::codegen
