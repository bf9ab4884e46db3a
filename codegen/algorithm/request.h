// A request's lengths, as they are when the kernel runs.
#pragma once

#include "codegen/algorithm/loads.h"
#include "codegen/algorithm/visible_keys.h"

namespace attngen::codegen {

/// The entries of a table that belong to one request, or to one token of an indexed cache.
struct ListSpan {
  Expr length() const { return end - begin; }

  Expr begin, end;  ///< Of a table that has no starts: 0 and the cache's capacity.
  Expr has_starts;
};

/// One request, or a tile of them. All of its loads start before any is used.
struct Request {
  /// The keys of a shared prefix are left out. One of `loads` may give them.
  Request(const Kernel& kernel, Expr index, const Expr& prefix_keys, Loads loads);

  /// The keys that some of the `count` rows from `first` on can see, in steps of `key_tile`.
  VisibleKeys keys_of_rows(Expr first, Expr count, Expr key_tile) const;

  /// Whether its keys would leave the place that the cache has for them.
  Expr overruns() const;

  const Kernel& kernel;
  Expr index;
  ListSpan list, extra_list;
  Expr first_slot;  ///< Of a ragged or dense cache.
  Expr first_token, q_len, kv_len;
  /// Only with lists: the keys before it do not exist, and are there so that a warp's keys of
  /// a step are all of one source.
  Expr least_key;
  Expr rows;         ///< Of one KV head.
  Expr is_too_long;  ///< Or too short for the prefix.
};

/// The request that a row of `q` belongs to, and whether it is one of its queries.
struct Owner {
  /// Unless `needs_request`, that is found only as far as it decides `is_query`.
  Owner(const Kernel& kernel, Expr token, bool needs_request);

  Expr request, is_query;
};

}  // namespace attngen::codegen
