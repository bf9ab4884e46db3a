#include "codegen/algorithm/visible_keys.h"

namespace attngen::codegen {

VisibleKeys::VisibleKeys(const Kernel& kernel, Expr first_position, Expr last_position,
                         const Facts& request, Expr key_tile, Expr least_key)
    : key_tile_(key_tile) {
  attn::AttentionOp op = kernel.op;
  const Expr kv_len = request.kv_len;
  const RegionCall bounds =
      RegionCall(kernel, op.getKeys(), request).with({first_position, last_position, kv_len});
  llvm::SmallVector<Range, attn::kMaxIntervals> intervals;
  for (unsigned i = 0; i < bounds.result_count(); i += attn::kValuesPerInterval) {
    const Expr begin = max(bounds.result(i), least_key);
    intervals.push_back({begin, max(begin, min(bounds.result(i + 1), kv_len))});
    unmasked_.push_back({least_key ? max(bounds.result(i + 2), least_key) : bounds.result(i + 2),
                         min(bounds.result(i + 3), kv_len)});
  }

  range_ = intervals.front();
  if (intervals.size() > 1) {
    const auto unless_empty = [](Range range, Range other) -> Range {
      const Expr filled = range.begin < range.end;
      return {select(filled, range.begin, other.begin), select(filled, range.end, other.end)};
    };
    const Range a = unless_empty(intervals[0], intervals[1]);
    const Range b = unless_empty(intervals[1], a);
    range_ = {min(a.begin, b.begin), max(a.end, b.end)};
    gap_.begin = min(a.end, b.end);
    gap_.end = max(gap_.begin, max(a.begin, b.begin));
  }

  first_tile_ = range_.begin / key_tile_;
  steps_ = divide_up(range_.end, key_tile_) - first_tile_;
  if (gap_.begin) {
    gap_tile_ = divide_up(gap_.begin, key_tile_);
    gap_tiles_ = max(gap_.end / key_tile_ - gap_tile_, 0);
    steps_ = steps_ - gap_tiles_;
  }
  steps_ = select(range_.begin < range_.end, steps_, 0);
}

VisibleKeys VisibleKeys::part(Expr begin, Expr end) const {
  VisibleKeys part = *this;
  end = min(end, steps_);
  part.range_.end = min(range_.end, first_key(end));
  part.first_tile_ = first_tile_ + begin;
  part.steps_ = end - begin;
  Variables held{&part.range_.begin, &part.range_.end, &part.first_tile_, &part.steps_};
  for (Range& range : part.unmasked_) held.insert(held.end(), {&range.begin, &range.end});
  for (Expr* bound : held) *bound = uniform(*bound);
  return part;
}

Expr VisibleKeys::first_key(Expr step) const {
  const Expr tile = first_tile_ + step;
  return (gap_.begin ? select(tile < gap_tile_, tile, tile + gap_tiles_) : tile) * key_tile_;
}

Expr VisibleKeys::contains(Expr first, Expr offsets) const {
  const auto within = [&](Range range) {
    // Keys are never negative, which LLVM cannot see.
    return range.begin.is_zero() ? offsets < range.end - first
                                 : below(offsets + (first - range.begin), range.end - range.begin);
  };
  return gap_.begin ? within(range_) & ~within(gap_) : within(range_);
}

Expr VisibleKeys::contains_all(Expr first, int count) const {
  const Expr inside = (range_.begin <= first) & (first + count <= range_.end);
  if (!gap_.begin) return inside;
  return inside & (max(first, gap_.begin) >= min(first + count, gap_.end));
}

Expr VisibleKeys::nearest(Expr key, int unit) const {
  key = min(range_.begin.is_zero() ? key : max(key, range_.begin), (range_.end - 1) / unit * unit);
  return gap_.begin ? select(below(key - gap_.begin, gap_.end - gap_.begin), gap_.end, key) : key;
}

Expr VisibleKeys::all_visible(Expr first, int count) const {
  Expr visible = false;
  for (const Range& range : unmasked_) {
    visible = visible | ((range.begin.is_zero() ? true : range.begin <= first) &
                         (first + count <= range.end));
  }
  return visible;
}

}  // namespace attngen::codegen
