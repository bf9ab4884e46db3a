#include "codegen/algorithm/work.h"

#include "codegen/algorithm/records.h"

namespace attngen::codegen {
namespace {

using ItemBody = llvm::function_ref<void(const WorkItem&)>;

/// What is left of a stretch. Only this lives through an item, whose loop has no registers to
/// spare.
struct Stretch {
  Variables variables() { return {&request, &number, &items, &first_step}; }

  Expr request, number, items, first_step;
};

// ptxas would otherwise keep the comparison through every step.
Expr is_planned(const Kernel& kernel) {
  return kernel.is_short() ? kernel.b.i32(1) > 0 : any(uniform(kernel.args.share.blocks) > 0);
}

/// Each request has room for one more tile than its first token implies, so the blocks can be
/// searched for in `q_start`, a lane's width at a time.
void find_unplanned_item(const Kernel& kernel, Stretch& stretch) {
  Builder& b = kernel.b;
  const auto& args = kernel.args;
  const int heads = kernel.problem.kv_heads;
  if (kernel.problem.decodes()) {
    stretch.request = b.block() / (heads * kernel.plan.tiles.most_tiles);
    stretch.number = b.block() % (heads * kernel.plan.tiles.most_tiles);
  } else {
    const auto first_block = [&](Expr request) {
      const Expr rows = b.load_i32(args.q_start, request) * kernel.problem.group();
      return (rows / kernel.plan.tiles.query_tile + request) * heads;
    };
    const int lanes = kernel.tiling.chip.lanes;
    b.forget();
    const Expr lane = b.row_numbers({{lanes, 1}, {}, Layout::row_major(1, 1, lanes)});
    Expr count = args.requests;
    b.loop_while([&] { return any(count > 1); }, {&stretch.request, &count},
                 [&] {
                   const Expr stride = divide_up(count, lanes);
                   const Expr offset = min(lane * stride, count - 1);
                   const Expr skipped = maximum(
                       select(first_block(stretch.request + offset) <= b.block(), offset, 0));
                   stretch.request = stretch.request + skipped;
                   count = min(stride, count - skipped);
                 });
    stretch.number = b.block() - first_block(stretch.request);
  }
  stretch.items = select(stretch.request < args.requests, 1, 0);
}

constexpr int kStowedCount = 8;

/// The scalars in the lanes of one register, where each would take one of its own.
Expr stow(const Kernel& kernel, const Variables& scalars) {
  Builder& b = kernel.b;
  const Layout layout = Layout::row_major(kStowedCount, 1, kernel.tiling.chip.lanes).per_column();
  const TileType type{{1, kStowedCount}, b.getI32Type(), layout.without_copies(kStowedCount)};
  b.forget();
  Expr stowed = b.fill(type, 0);
  for (auto [index, scalar] : llvm::enumerate(scalars)) {
    stowed = select(equal(b.column_numbers(type), static_cast<int>(index)), *scalar, stowed);
  }
  return stowed;
}

/// Sets the scalars to those that were stowed from `first` on.
void unstow(Expr stowed, int first, const Variables& scalars) {
  const Layout layout =
      Layout::row_major(kStowedCount, 1, 1 << stowed.type().layout.lanes.size()).per_column();
  const Expr all = convert(stowed, stowed.type().element, layout);
  for (Expr* scalar : scalars) *scalar = column_of(all, first++);
}

Variables needed_at_end(WorkItem& item) {
  return {&item.slot, &item.queries.first_token, &item.queries.kv_head};
}

void run_item(const Kernel& kernel, Expr& record, Stretch& stretch, const Variables& variables,
              ItemBody body) {
  Builder& b = kernel.b;
  const auto& share = kernel.args.share;
  const WorkPlan& plan = kernel.plan;
  const int heads = kernel.problem.kv_heads;
  Loads loads(kernel);
  const Expr planned = kernel.is_short() ? is_planned(kernel) : loads.is_given(share.stretches);
  const auto add = [&]<class Field>(Expr& value, Expr records, Expr index, Field field) {
    loads.add_if_given(value, records, Records<Field>::offset_bytes(index, field));
  };
  const Expr zero = b.i32(0);
  Expr first_unit = zero, next_request = zero, planned_token = zero, planned_len = zero,
       pieces = zero;
  Expr end_step = zero, place = zero, prefix_keys = zero, parts = b.i32(1);
  add(next_request, share.requests, stretch.request, RequestField::Next);
  add(planned_token, share.requests, stretch.request, RequestField::FirstToken);
  add(planned_len, share.requests, stretch.request, RequestField::QLen);
  if (plan.tiles.most_tiles > 1) add(pieces, share.requests, stretch.request, RequestField::Pieces);
  if (plan.has_fixed_parts()) {
    add(first_unit, share.requests, stretch.request, RequestField::FirstUnit);
    add(parts, share.requests, stretch.request, RequestField::Parts);
  } else if (plan.splits()) {
    add(end_step, share.stretches, record, StretchField::EndStep);
    add(place, share.stretches, record, StretchField::Place);
  }
  if (kernel.problem.shared_prefix) add(prefix_keys, kernel.args.prefix, zero, PrefixField::Keys);
  const Request request(kernel, stretch.request, prefix_keys, std::move(loads));
  pieces = plan.tiles.most_tiles == 1
               ? parts
               : select(planned, pieces, max(divide_up(request.rows, plan.tiles.query_tile), 1));
  // Without a plan the heads change fastest, so that the longest tiles start first.
  const Expr head =
      heads == 1 ? zero : select(planned, stretch.number / pieces, stretch.number % heads);
  const Expr piece = select(planned, stretch.number % pieces, stretch.number / heads);
  const Expr first_row = ((pieces - 1 - piece) / parts) * plan.tiles.query_tile;
  const QueryTile queries{request.first_token, first_row,
                          min(request.rows - first_row, plan.tiles.part_rows), head};
  const VisibleKeys keys = request.keys_of_rows(first_row, queries.row_count, plan.tiles.key_tile);

  Expr begin = b.i32(0), end = keys.steps(), slot = b.i32(-1);
  if (plan.has_fixed_parts()) {
    const auto first_step = [&](Expr part) {
      return part * (keys.steps() / parts) + min(part, keys.steps() % parts);
    };
    begin = first_step(piece % parts);
    end = first_step(piece % parts + 1);
    slot = select(parts > 1, (first_unit + piece) * heads + head, -1);
  } else if (plan.splits()) {
    const Expr is_cut_short = equal(stretch.items, 1) & (end_step > 0);
    begin = stretch.first_step;
    end = select(is_cut_short, end_step, end);
    slot = select(begin > 0, place, select(is_cut_short, share.blocks + place, -1));
  }

  const Expr exists = (queries.row_count > 0) & below(piece, pieces);
  const Expr is_last = equal(stretch.number + 1, pieces * heads);
  stretch = {select(is_last, next_request, stretch.request), select(is_last, 0, stretch.number + 1),
             stretch.items - 1, b.i32(0)};
  const Expr is_stale =
      planned & ~(equal(planned_token, request.first_token) & equal(planned_len, request.q_len));
  WorkItem item{request, request.kv_len - request.q_len,
                queries, keys.part(begin, end),
                slot,    uniform(select(request.overruns() | is_stale, b.i32(1), 0)) > 0};
  item.keys.drop_steps_if(item.is_spoilt);
  for (Expr* held : {&item.first_position, &item.queries.first_row, &item.queries.row_count,
                     &item.queries.kv_head, &item.slot}) {
    *held = uniform(*held);
  }
  // Warps that load and multiply a prefill's tiles have no register to spare, and few uniform ones.
  const Variables rest = {&stretch.request, &stretch.number, &stretch.items, &record};
  if (kernel.problem.decodes() || kernel.tiling.has_loaders() ||
      kernel.tiling.chip.prefetches_to_registers) {
    for (Expr* carried : stretch.variables()) *carried = uniform(*carried);
  } else {
    item.stowed = stow(kernel, joined(needed_at_end(item), rest));
  }
  b.when(any(exists), variables, [&] {
    body(item);
    // The next item reuses shared memory.
    if (!kernel.tiling.has_loaders()) b.barrier(tile::Scope::Block);
  });
  if (item.stowed) unstow(item.stowed, static_cast<int>(needed_at_end(item).size()), rest);
}

}  // namespace

WorkItem WorkItem::after_steps() const {
  WorkItem item = *this;
  if (stowed) unstow(stowed, 0, needed_at_end(item));
  return item;
}

// All lanes agree on each branch here, but only a vote shows ptxas that. It otherwise keeps the
// whole body out of the uniform registers.
void for_each_work_item(const Kernel& kernel, const Variables& variables, ItemBody body) {
  Builder& b = kernel.b;
  const Label label(b, "work");
  const Records<StretchField> stretches{kernel.args.share.stretches};
  Expr record = b.block();
  const auto run_stretch = [&] {
    Stretch stretch{b.i32(0), b.i32(0), b.i32(0), b.i32(0)};
    b.when(
        is_planned(kernel), stretch.variables(),
        [&] {
          stretch = {stretches.load(record, StretchField::Request),
                     stretches.load(record, StretchField::Number),
                     stretches.load(record, StretchField::Items),
                     stretches.load(record, StretchField::FirstStep)};
        },
        [&] { find_unplanned_item(kernel, stretch); });
    b.loop_while([&] { return any(stretch.items > 0); },
                 joined(joined(stretch.variables(), {&record}), variables),
                 [&] { run_item(kernel, record, stretch, variables, body); });
  };
  if (kernel.plan.tiles.most_rounds == 1) return run_stretch();
  b.loop_while([&] { return any(record >= 0); }, joined({&record}, variables),
               [&] {
                 run_stretch();
                 Expr more = b.i32(0);
                 b.when(is_planned(kernel), {&more},
                        [&] { more = stretches.load(record, StretchField::HasMore); });
                 record = uniform(select(more > 0, record + kernel.args.share.blocks, -1));
               });
}

}  // namespace attngen::codegen
