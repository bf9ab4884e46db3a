#include "codegen/algorithm/work.h"

#include "codegen/algorithm/key_places.h"

namespace attngen::codegen {
namespace {

using ItemBody = llvm::function_ref<void(const WorkItem&)>;

/// One request, or a tile of them.
struct Request : QuerySpan {
  Request(const Kernel& kernel, Expr index)
      : QuerySpan(kernel, index),
        kernel(kernel),
        index(index),
        kv_len(kernel.problem.is_indexed()
                   ? list_length(kernel.args.cache, index) + list_length(kernel.args.extra, index)
                   : kernel.b.load_i32(kernel.args.kv_len, index)),
        rows(q_len * kernel.problem.group()),
        is_too_long(kv_len > kernel.args.most_keys) {
    kv_len = select(is_too_long, 0, kv_len);  // Or it could overflow the sums over all requests.
  }

  Expr query_tiles() const { return divide_up(rows, kernel.plan.query_tile); }

  /// The keys that some of the `count` rows from `first` on can see.
  VisibleKeys keys_of_rows(Expr first, Expr count) const {
    const int group = kernel.problem.group();
    const Expr shift = kv_len - q_len;
    return {kernel, shift + first / group, shift + max(min(first + count, rows) - 1, 0) / group,
            Facts{.batch = index, .q_len = q_len, .kv_len = kv_len}};
  }

  QueryTile query_tile(Expr number, Expr kv_head) const {
    const Expr first = number * kernel.plan.query_tile;
    return {first_token, first, min(rows - first, kernel.plan.query_tile), kv_head};
  }

  WorkItem item(const QueryTile& queries, const VisibleKeys& keys, Expr parts, Expr slot) const {
    WorkItem item{index, kv_len, kv_len - q_len - first_token, queries, keys, parts, slot, q_len};
    const Expr overruns = is_too_long | overruns_its_place(kernel, index, kv_len);
    item.overruns = uniform(select(overruns, kernel.b.i32(1), 0)) > 0;
    item.keys.drop_steps_if(item.overruns);
    for (Expr* held : {&item.position_shift, &item.queries.first_row, &item.queries.row_count,
                       &item.queries.kv_head, &item.parts, &item.slot}) {
      *held = uniform(*held);
    }
    return item;
  }

  const Kernel& kernel;
  Expr index, kv_len, rows, is_too_long;
};

/// A warp looks at the requests one per lane.
TileType request_tile(const Kernel& kernel, mlir::Type element) {
  const int lanes = kernel.tiling.chip.lanes;
  return {{1, lanes}, element, Layout::row_major(1, lanes, lanes)};
}

/// Calls `body` with tiles of requests. Lanes past the batch repeat its last request.
void for_each_request_tile(const Kernel& kernel, const Variables& variables,
                           llvm::function_ref<void(const Request&, Expr exists)> body) {
  Builder& b = kernel.b;
  const Expr count = kernel.args.requests;
  b.loop(0, count, kernel.tiling.chip.lanes, variables, [&](Expr first) {
    const Expr index = first + b.column_numbers(request_tile(kernel, b.getI32Type()));
    body(Request(kernel, min(index, count - 1)), index < count);
  });
}

Expr sum_over_requests(const Kernel& kernel, mlir::Type type,
                       llvm::function_ref<Expr(const Request&)> amount) {
  Expr sums = kernel.b.fill(request_tile(kernel, type), 0);
  for_each_request_tile(kernel, {&sums}, [&](const Request& request, Expr exists) {
    sums = sums + select(exists, amount(request), 0);
  });
  return row_sum(sums);
}

/// What a request takes up on the line of work, and in the workspace.
struct Extent {
  Expr length, slots;
};

struct Location {
  Expr request;
  Extent before, total;
};

/// Lays the requests end to end, and finds the one at `position`.
Location locate(const Kernel& kernel, Expr position,
                llvm::function_ref<Extent(const Request&)> extent_of) {
  Builder& b = kernel.b;
  const Expr zeros = b.fill(request_tile(kernel, b.getI32Type()), 0);
  Location at{zeros, {zeros, zeros}, {b.i32(0), zeros}};
  for_each_request_tile(
      kernel, {&at.request, &at.before.length, &at.before.slots, &at.total.length, &at.total.slots},
      [&](const Request& request, Expr exists) {
        const Extent extent = extent_of(request);
        const Expr length = select(exists, extent.length, 0);
        const Expr slots = select(exists, extent.slots, 0);
        const Expr passed = at.total.length + prefix_sums(length) <= position;
        at = {at.request + select(passed, 1, 0),
              {at.before.length + select(passed, length, 0),
               at.before.slots + select(passed, slots, 0)},
              {at.total.length + row_sum(length), at.total.slots + slots}};
      });
  return {row_sum(at.request),
          {row_sum(at.before.length), row_sum(at.before.slots)},
          {at.total.length, row_sum(at.total.slots)}};
}

void write_header(const Kernel& kernel, Expr condition, Expr slot, llvm::ArrayRef<Expr> fields) {
  Builder& b = kernel.b;
  if (!kernel.role.computes) return;
  b.when(condition & equal(b.warp(), 0), {}, [&] {
    const Expr address = kernel.args.part_headers + wide(slot) * (4 * kHeaderFields);
    for (auto [index, field] : llvm::enumerate(fields)) b.store(field, address + 4 * index);
  });
}

void mark_unused(const Kernel& kernel, Expr slot) {
  write_header(kernel, slot < kernel.args.part_slots, slot, {kernel.b.i32(0)});
}

void describe_part(const Kernel& kernel, const WorkItem& item, Expr part, Expr first_slot,
                   Expr second_slot) {
  std::array<Expr, kHeaderFields> fields;
  fields[kHeaderParts] = item.parts;
  fields[kHeaderPart] = part;
  fields[kHeaderFirstSlot] = first_slot;
  fields[kHeaderSecondSlot] = second_slot;
  fields[kHeaderFirstToken] = item.queries.first_token;
  fields[kHeaderFirstRow] = item.queries.first_row;
  fields[kHeaderRowCount] = item.queries.row_count;
  fields[kHeaderKvHead] = item.queries.kv_head;
  write_header(kernel, item.parts > 1, item.slot, fields);
}

/// The line holds each request's *streams* in turn, one per query tile and KV head. A stream is its
/// key steps, then some idle ones that stand for its fixed cost.
void stream_work(const Kernel& kernel, const Variables& variables, ItemBody body) {
  Builder& b = kernel.b;
  const int kv_heads = kernel.problem.kv_heads;
  const int streams = kv_heads * kernel.plan.decode_tiles();
  const auto keys_of = [&](const Request& request) {
    return request.keys_of_rows(b.i32(0), request.rows);
  };
  // A request with no keys still takes a step, in which its zeros are written.
  const auto length_of = [&](const Request& request) {
    return select(request.q_len > 0, max(keys_of(request).steps(), 1) + kStreamOverheadSteps, 0);
  };

  // A stretch's first item may continue a stream, and its last may begin one: two slots a block.
  const Expr continuing_slot = b.block();
  const Expr beginning_slot = b.blocks() + b.block();
  mark_unused(kernel, continuing_slot);
  mark_unused(kernel, beginning_slot);

  const Expr total = wide(sum_over_requests(kernel, b.getI32Type(), length_of)) * streams;
  const Expr share = narrow(divide_up(total, wide(b.blocks())));
  const Expr start = wide(b.block()) * wide(share);
  b.when(start < total, variables, [&] {
    const Location at = locate(kernel, narrow(start / streams), [&](const Request& request) {
      return Extent{length_of(request), b.i32(0)};
    });
    const Expr into_request = start - wide(at.before.length) * streams;
    const Expr first_length = wide(length_of(Request(kernel, at.request)));
    Expr index = at.request;
    Expr stream = narrow(into_request / first_length);
    Expr step = narrow(into_request % first_length);
    Expr budget = narrow(min(wide(share), total - start));

    b.loop_while(
        [&] { return budget > 0; }, joined({&index, &stream, &step, &budget}, variables),
        [&] {
          const Request request(kernel, index);
          const Expr length = length_of(request);
          const Expr taken = min(budget, length - step);
          const Expr steps = length - kStreamOverheadSteps;
          const QueryTile queries = request.query_tile(stream / kv_heads, stream % kv_heads);
          // Without a workspace, the block that begins a stream does all of it.
          const Expr splits = kernel.args.most_parts > 1;
          const Expr end = select(splits, min(step + taken, steps), steps);
          b.when((step < select(splits, steps, 1)) & (queries.row_count > 0), variables, [&] {
            const Expr part = divide_up(step, share);
            const Expr parts = part + 1 + divide_up(steps - end, share);
            const WorkItem item = request.item(queries, keys_of(request).part(step, end), parts,
                                               select(part > 0, continuing_slot, beginning_slot));
            describe_part(kernel, item, part, beginning_slot - part, continuing_slot - part + 1);
            body(item);
            // The next item reuses shared memory.
            if (!kernel.plan.persistent) b.barrier(tile::Scope::Block);
          });
          const Expr stays = (stream + 1 < streams) & (length > 0);
          index = select(stays, index, index + 1);
          stream = select(stays, stream + 1, 0);
          step = b.i32(0);
          budget = budget - taken;
        });
  });
}

/// The steps of a request's last query tile, which stand for those of the others.
Expr typical_steps(const Request& request) {
  const int rows = request.kernel.plan.query_tile;
  return request.keys_of_rows(max(request.query_tiles() - 1, 0) * rows, rows).steps();
}

/// The fewest steps of a part, such that all parts together fit the workspace's slots.
Expr even_share(const Kernel& kernel) {
  Builder& b = kernel.b;
  Expr share = b.i32(std::numeric_limits<int>::max());
  b.when(kernel.args.part_slots > 0, {&share}, [&] {
    const Expr total = sum_over_requests(kernel, b.getI64Type(), [](const Request& request) {
      return wide(request.query_tiles()) * wide(typical_steps(request));
    });
    const Expr even = divide_up(total * kernel.problem.kv_heads, wide(kernel.args.part_slots));
    share = narrow(min(max(even, kLeastPartSteps), wide(share)));
  });
  return share;
}

/// A request's last query tiles come first, as they see the most keys.
void split_work(const Kernel& kernel, const Variables& variables, ItemBody body) {
  Builder& b = kernel.b;
  const int kv_heads = kernel.problem.kv_heads;
  const WorkPlan& plan = kernel.plan;
  const Expr share =
      plan.policy == WorkPolicy::SplitLong
          ? even_share(kernel)
          : b.i32(plan.policy == WorkPolicy::SplitAll ? 1 : plan.invariant_part_steps());
  const auto parts_of = [&](const Request& request) {
    if (!kernel.plan.splits()) return b.i32(1);
    const Expr steps = typical_steps(request);
    return max(min(steps / share, kernel.args.most_parts), 1);
  };

  // Gives whether there is such an item.
  const auto run_item = [&](Expr item_number) {
    const Location at = locate(kernel, item_number, [&](const Request& request) {
      const Expr parts = parts_of(request);
      const Expr items = request.query_tiles() * kv_heads * parts;
      return Extent{items, select(parts > 1, items, 0)};
    });
    if (plan.splits() && kernel.role.computes) {
      const Expr slots = select(equal(item_number, b.block()), kernel.args.part_slots, 0);
      b.loop(at.total.slots + b.block(), slots, b.blocks(), {},
             [&](Expr slot) { mark_unused(kernel, slot); });
    }
    const Expr exists = item_number < at.total.length;
    b.when(exists, variables, [&] {
      const Request request(kernel, at.request);
      const Expr parts = parts_of(request);
      const Expr number = item_number - at.before.length;
      const Expr part = number % parts;
      const Expr tile = number / parts;
      const QueryTile queries =
          request.query_tile(request.query_tiles() - 1 - tile / kv_heads, tile % kv_heads);
      const VisibleKeys keys = request.keys_of_rows(queries.first_row, queries.row_count);
      const auto first_step = [&](Expr part) {
        return part * (keys.steps() / parts) + min(part, keys.steps() % parts);
      };
      const WorkItem item = request.item(queries, keys.part(first_step(part), first_step(part + 1)),
                                         parts, at.before.slots + number);
      describe_part(kernel, item, part, item.slot - part, item.slot - part + 1);
      body(item);
    });
    return exists;
  };
  if (!plan.persistent) {
    run_item(b.block());
    return;
  }
  // Items get shorter, so the blocks take them back and forth, which evens out their sums.
  Expr round = b.i32(0);
  Expr more = equal(round, 0);
  b.loop_while([&] { return more; }, joined({&round, &more}, variables),
               [&] {
                 more = run_item(round * b.blocks() + select(equal(round % 2, 0), b.block(),
                                                             b.blocks() - 1 - b.block()));
                 round = round + 1;
               });
}

}  // namespace

Expr list_length(const Cache& cache, Expr token) {
  Builder& b = token.builder();
  Expr length = b.fill(token.type(), cache.capacity);
  b.when(~equal(cache.table_start, 0), {&length}, [&] {
    length = b.load_i32(cache.table_start + 4, token) - b.load_i32(cache.table_start, token);
  });
  return length;
}

QuerySpan::QuerySpan(const Kernel& kernel, Expr index)
    : first_token(index), q_len(kernel.b.fill(index.type(), 1)) {
  if (kernel.problem.is_indexed()) return;
  first_token = kernel.b.load_i32(kernel.args.q_start, index);
  const Expr implied = equal(kernel.args.q_len, 0);
  q_len = kernel.b.load_i32(select(implied, kernel.args.q_start + 4, kernel.args.q_len), index) -
          select(implied, first_token, 0);
}

void for_each_work_item(const Kernel& kernel, const Variables& variables, ItemBody body) {
  const Label label(kernel.b, "work");
  if (kernel.plan.policy == WorkPolicy::Stream) {
    stream_work(kernel, variables, body);
  } else {
    split_work(kernel, variables, body);
  }
}

}  // namespace attngen::codegen
