// Sets of keys as at most two intervals, and their bounds for a span of queries.
#pragma once

#include "codegen/builder/builder.h"
#include "dialect/attn/attn.h"

namespace attngen::codegen {

/// One end of an interval. It never falls as q_pos grows, so a span of queries is bounded by its
/// first and its last.
struct Bound {
  /// If it is known when compiling: q_pos rounded down to a multiple of `period`, plus `offset`. A
  /// period of 0 leaves q_pos out.
  int period = 0;
  int offset = 0;
  /// Otherwise its values: for the keys that some query sees, and for those that all of them see.
  Expr for_some, for_all;
};

/// The keys from every begin up to every end. If not exact, the mask may hide some of them.
struct Interval {
  /// The most keys that it holds for any one query.
  std::int64_t most_keys() const;

  llvm::SmallVector<Bound, 2> begins, ends;
  bool exact = true;
};

using Union = llvm::SmallVector<Interval, attn::kMaxIntervals>;

/// The algebra of unions, which writes what it must compute into a `keys` region.
struct KeySets {
  /// What is known of a condition that cannot be read.
  static Union unknown() { return {{.exact = false}}; }

  /// All keys or none, by whether a condition holds for some of the queries and for all.
  Union all_if(Expr for_some, Expr for_all) const;

  Union either(Union a, const Union& b) const;

  /// Where that would be too many intervals, those of `a` are kept.
  Union both(const Union& a, const Union& b) const;

  /// begin, end, full_begin and full_end.
  std::array<Expr, attn::kValuesPerInterval> bounds(const Interval& interval) const;

  /// One interval around two.
  Interval hull(const Interval& a, const Interval& b) const;

  Expr first_q_pos, last_q_pos, kv_len;
};

}  // namespace attngen::codegen
