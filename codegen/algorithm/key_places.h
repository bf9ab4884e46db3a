// Where a request's keys lie in the pool. Nothing else that reads a cache knows its layout.
#pragma once

#include "codegen/algorithm/work.h"

namespace attngen::codegen {

class KeyPlaces {
 public:
  KeyPlaces(const Kernel& kernel, const WorkItem& item);

  bool has_pages() const { return bool(table_); }

  /// The page of the nearest key that may be read, or nothing if the cache has no pages. In an
  /// indexed cache it is the key's row, and may be -1.
  Expr page_of(Expr key, Expr source = {}) const;
  /// `seen`, less the keys whose row is -1.
  Expr without_blanks(Expr seen, Expr page) const;

  /// What the item's keys have in common, in a tensor that is laid out like the cache.
  Expr base(CacheTensor tensor) const;
  /// From there to a key, whose page is known.
  Expr offset(CacheTensor tensor, Expr key, Expr page, Expr source = {}) const;

  /// Whether the second source has the key, or nothing if there is none. The keys that a warp loads
  /// in a step all agree, so that one's may be given above as the `source` of all.
  Expr is_extra(Expr key) const;

  /// The same for a tensor map: the slot, the head, and the page or request. Not for a ring.
  std::array<Expr, 3> coordinates(Expr key, Expr page) const;

 private:
  const Kernel& kernel_;
  const WorkItem& item_;
  Expr table_, first_slot_;
  Expr extra_table_, first_extra_key_;  ///< The first is moved back by the second.
  Expr ring_slots_, turned_keys_;       ///< The second: the keys of a ring's finished turns.
};

}  // namespace attngen::codegen
