// Where a request's keys lie in the pool. Nothing else that reads a cache knows its layout.
#pragma once

#include "codegen/algorithm/work.h"

namespace attngen::codegen {

class KeyPlaces {
 public:
  KeyPlaces(const Kernel& kernel, const WorkItem& item);

  /// The page of the nearest key that may be read, or nothing if the cache has no pages.
  Expr page_of(Expr key) const;

  /// What the item's keys have in common, in a tensor that is laid out like the cache.
  Expr base(const TensorParameter<Expr>& tensor) const;
  /// From there to a key, whose page is known.
  Expr offset(const TensorParameter<Expr>& tensor, Expr key, Expr page) const;

  /// The same for a tensor map: the slot, the head, and the page or request. Not for a ring.
  std::array<Expr, 3> coordinates(Expr key, Expr page) const;

 private:
  const Kernel& kernel_;
  const WorkItem& item_;
  Expr page_table_, first_slot_;
  Expr ring_slots_, turned_keys_;  ///< The second: the keys of a ring's finished turns.
};

}  // namespace attngen::codegen
