// Which keys a span of queries must visit, and the steps of the loop that cover them.
#pragma once

#include "codegen/algorithm/region_call.h"

namespace attngen::codegen {

/// One range of keys, less at most one gap, such as that between sink tokens and a window. Steps
/// begin at multiples of the key tile. The operands may be scalars, or tiles of requests.
class VisibleKeys {
 public:
  VisibleKeys(const Kernel& kernel, Expr first_position, Expr last_position, const Facts& request,
              Expr key_tile, Expr least_key);

  Expr steps() const { return steps_; }

  /// The keys of steps `begin` to `end`, whose steps count from 0 again.
  VisibleKeys part(Expr begin, Expr end) const;
  void drop_steps_if(Expr condition) { steps_ = select(condition, 0, steps_); }

  /// Past the last step, this gives keys that `contains` rejects.
  Expr first_key(Expr step) const;

  /// Whether some query sees the key `first + offsets`. Other keys must not be read.
  Expr contains(Expr first, Expr offsets) const;

  /// Whether that holds for all `count` keys from `first` on.
  Expr contains_all(Expr first, int count) const;

  /// The next key that some query of the request sees, or else the last. Its page is safe to look
  /// up.
  /// With a `unit`, it may be another key of the same aligned run.
  Expr nearest(Expr key, int unit = 1) const;

  /// Whether every query sees all `count` keys from `first` on, so that they need no mask.
  Expr all_visible(Expr first, int count) const;

 private:
  struct Range {
    Expr begin, end;
  };

  Expr key_tile_;
  Range range_;
  Range gap_;  ///< Unset for a mask with one interval.
  llvm::SmallVector<Range, attn::kMaxIntervals> unmasked_;
  Expr first_tile_, steps_;
  Expr gap_tile_, gap_tiles_;  ///< The tiles that lie wholly in the gap.
};

}  // namespace attngen::codegen
