#include "codegen/transforms/key_intervals.h"

namespace attngen::codegen {
namespace {

Expr value_of(const Bound& bound, Expr q_pos, bool for_all) {
  if (bound.for_some) return for_all ? bound.for_all : bound.for_some;
  if (bound.period == 0) return q_pos.builder().i32(bound.offset);
  return floor_divide(q_pos, bound.period) * bound.period + bound.offset;
}

}  // namespace

std::int64_t Interval::most_keys() const {
  std::int64_t most = attn::kMaxPosition;
  for (const Bound& end : ends) {
    if (end.period == 0 && !end.for_some) most = std::min<std::int64_t>(most, end.offset);
    for (const Bound& begin : begins) {
      if (end.period == 0 || begin.period == 0) continue;
      const int lag = begin.period == end.period ? 0 : begin.period - 1;
      most = std::min(most, std::int64_t{end.offset} - begin.offset + lag);
    }
  }
  return std::max<std::int64_t>(most, 0);
}

Union KeySets::all_if(Expr for_some, Expr for_all) const {
  return {
      {.ends = {{.for_some = select(for_some, kv_len, 0), .for_all = select(for_all, kv_len, 0)}}}};
}

Union KeySets::either(Union a, const Union& b) const {
  a.append(b);
  while (a.size() > attn::kMaxIntervals) {
    const Interval last = a.pop_back_val();
    a.back() = hull(a.back(), last);
  }
  return a;
}

Union KeySets::both(const Union& a, const Union& b) const {
  if (a.size() * b.size() > attn::kMaxIntervals) return both(a, {hull(b[0], b[1])});
  Union result;
  for (const Interval& x : a) {
    for (Interval y : b) {
      y.begins.append(x.begins);
      y.ends.append(x.ends);
      y.exact &= x.exact;
      result.push_back(y);
    }
  }
  return result;
}

std::array<Expr, attn::kValuesPerInterval> KeySets::bounds(const Interval& interval) const {
  const Expr zero = kv_len.builder().i32(0);
  const auto range = [&](Expr begins_at, Expr ends_at, bool for_all) {
    Expr begin = zero;
    Expr end = kv_len;
    for (const Bound& bound : interval.begins)
      begin = max(begin, value_of(bound, begins_at, for_all));
    for (const Bound& bound : interval.ends) end = min(end, value_of(bound, ends_at, for_all));
    return std::pair(begin, end);
  };
  auto [begin, end] = range(first_q_pos, last_q_pos, /*for_all=*/false);
  // The loop adds to the begin even of an empty interval, and that must not overflow.
  const auto is_not_past_query = [](const Bound& bound) {
    return !bound.for_some && bound.offset <= 0;
  };
  if (!llvm::all_of(interval.begins, is_not_past_query)) begin = min(begin, kv_len);
  if (!interval.exact) return {begin, end, zero, zero};
  const auto [full_begin, full_end] = range(last_q_pos, first_q_pos, /*for_all=*/true);
  return {begin, end, full_begin, full_end};
}

Interval KeySets::hull(const Interval& a, const Interval& b) const {
  const auto x = bounds(a);
  const auto y = bounds(b);
  const auto around = [&](int which, Expr (*outer)(Expr, Expr)) {
    const Expr of_both = outer(x[which], y[which]);
    return select(x[0] < x[1], select(y[0] < y[1], of_both, x[which]), y[which]);
  };
  // Where the keys that need no mask do not touch, the longer run of them is kept.
  const Expr touch = max(x[2], y[2]) <= min(x[3], y[3]);
  const Expr first_is_longer = max(x[3], x[2]) - x[2] >= max(y[3], y[2]) - y[2];
  const auto inside = [&](int which, Expr (*outer)(Expr, Expr)) {
    return select(touch, outer(x[which], y[which]), select(first_is_longer, x[which], y[which]));
  };
  return {.begins = {{.for_some = around(0, min), .for_all = inside(2, min)}},
          .ends = {{.for_some = around(1, max), .for_all = inside(3, max)}}};
}

}  // namespace attngen::codegen
