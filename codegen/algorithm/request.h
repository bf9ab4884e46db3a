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
  Expr rows;         ///< Of one KV head.
  Expr is_too_long;  ///< Or too short for the prefix.
};

}  // namespace attngen::codegen
