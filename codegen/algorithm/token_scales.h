// kv_scale=token: K's scales multiply the scores, and V's the weights.
#pragma once

#include "codegen/algorithm/key_places.h"

namespace attngen::codegen {

/// A lane loads the scales of few keys, a step ahead, and passes them on to the lanes that need
/// them.
class TokenScales {
 public:
  /// Starts loading the first step. The item must have keys.
  TokenScales(const Kernel& kernel, const WorkItem& item, const KeyPlaces& places,
              const TileType& scores);

  void carry(Variables& variables);

  /// Takes up this step's scales, and starts loading the next.
  void advance(Expr step);

  /// One for each column of the scores.
  Expr for_scores() const;

  /// Weights are 16 bits wide, so V's scales are relative to the largest so far: the *unit*. This
  /// changes the unit of `sums` if the step has a larger one, and gives whether it has.
  Expr raise_unit(Expr& sums);
  Expr for_weights() const;

  /// Zeroes V's scales of the keys that no query sees. Only a step with a mask has any.
  void drop_unseen(Expr step);
  Expr& values() { return current_.values; }

  Expr unit() const { return unit_; }

 private:
  struct Scales {
    Expr keys, values;
  };

  Expr keys_of(Expr step) const;
  Expr page_of(Expr step) const;
  Scales load(Expr step, Expr page) const;
  Expr is_seen(Expr step, Expr page) const;
  Expr per_column(Expr scales) const;

  const Kernel& kernel_;
  const WorkItem& item_;
  const KeyPlaces& places_;
  TileType columns_, loaded_;
  Scales bases_;
  Expr next_page_;
  Scales current_, next_;
  Expr page_;  ///< Of the step after the next.
  Expr unit_, inverse_unit_;
};

}  // namespace attngen::codegen
