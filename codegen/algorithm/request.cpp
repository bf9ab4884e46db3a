#include "codegen/algorithm/request.h"

namespace attngen::codegen {

Request::Request(const Kernel& kernel, Expr index, const Expr& prefix_keys, Loads loads)
    : kernel(kernel),
      index(index),
      first_slot(kernel.b.fill(index.type(), 0)),
      first_token(index),
      q_len(first_slot + 1) {
  const auto& args = kernel.args;
  const KvLayout layout = kernel.problem.kv_layout;
  const Expr offset = wide(index) * 4;
  const auto add_list = [&](ListSpan& span, const Cache& cache) {
    span = {first_slot, first_slot + cache.capacity, loads.is_given(cache.table_start)};
    loads.add_if_given(span.begin, cache.table_start, offset);
    loads.add_if_given(span.end, cache.table_start, offset + 4);
  };
  if (kernel.problem.is_indexed()) {
    add_list(list, args.cache);
    add_list(extra_list, args.extra);
    loads.run();
    const int unit = kernel.tiling.copied_keys;
    least_key = select(extra_list.length() > 0, (unit - list.length() % unit) % unit, 0);
    kv_len = least_key + list.length() + extra_list.length();
  } else {
    if (layout == KvLayout::Paged) {
      add_list(list, args.cache);
    } else if (layout != KvLayout::Ring) {
      loads.add_if_given(first_slot, args.kv_start, offset);
    }
    const Expr implied = ~loads.is_given(args.q_len);
    loads.add(first_token, args.q_start, offset);
    loads.add(kv_len, args.kv_len, offset);
    loads.add(q_len, select(implied, args.q_start + (offset + 4), args.q_len + offset),
              kernel.b.i64(0));
    loads.run();
    q_len = q_len - select(implied, first_token, 0);
  }
  rows = q_len * kernel.problem.group();
  is_too_long = kv_len > args.most_keys;
  if (kernel.problem.shared_prefix) {
    is_too_long = is_too_long | (max(kv_len - q_len, 0) < prefix_keys);
    kv_len = kv_len - prefix_keys;
    list.begin = list.begin + prefix_keys / kernel.problem.page_size;
  }
  kv_len = select(is_too_long, 0, kv_len);
}

VisibleKeys Request::keys_of_rows(Expr first, Expr count, Expr key_tile) const {
  const int group = kernel.problem.group();
  const Expr shift = kv_len - q_len;
  return {kernel,
          shift + first / group,
          shift + max(min(first + count, rows) - 1, 0) / group,
          Facts{.batch = index, .q_len = q_len, .kv_len = kv_len},
          key_tile,
          least_key};
}

Expr Request::overruns() const {
  const auto& args = kernel.args;
  const KvLayout layout = kernel.problem.kv_layout;
  Expr leaves;
  if (layout == KvLayout::Paged) {
    leaves = list.has_starts & ((kv_len - 1) / kernel.problem.page_size >= list.length());
  } else if (layout == KvLayout::Ragged || layout == KvLayout::Dense) {
    const Expr slots = layout == KvLayout::Dense ? args.cache.capacity : args.pool_rows;
    leaves = (first_slot < 0) | (first_slot > slots - kv_len);
  }
  return leaves ? is_too_long | (leaves & (kv_len > 0)) : is_too_long;
}

Owner::Owner(const Kernel& kernel, Expr token, bool needs_request) : request(kernel.b.i32(0)) {
  Builder& b = kernel.b;
  const auto& args = kernel.args;
  const auto start = [&](Expr index) { return b.load_i32(args.q_start, index); };
  const Expr has_lengths = ~equal(args.q_len, 0);
  is_query = (start(request) <= token) & (token < start(args.requests));
  b.when(needs_request ? is_query : is_query & has_lengths, {&request, &is_query}, [&] {
    Expr end = args.requests;
    if (needs_request) {
      // Most steps have one token for each request.
      const Expr guess = min(token, end - 1);
      const Expr is_right = (start(guess) <= token) & (token < start(guess + 1));
      request = select(is_right, guess, request);
      end = select(is_right, guess + 1, end);
    }
    b.loop_while([&] { return end - request > 1; }, {&request, &end},
                 [&] {
                   const Expr middle = (request + end) / 2;
                   const Expr later = start(middle) <= token;
                   request = select(later, middle, request);
                   end = select(later, end, middle);
                 });
    b.when(has_lengths, {&is_query},
           [&] { is_query = token < start(request) + b.load_i32(args.q_len, request); });
  });
}

}  // namespace attngen::codegen
