// The online softmax. The loop over keys and every merge of partial results go through this class.
#pragma once

#include "codegen/builder/builder.h"

namespace attngen::codegen {

/// Attention over some keys: normalised values, and the natural log of the weights' sum.
struct AttentionResult {
  Expr values;
  Expr lse;
};

/// Scores are `values * factor`. The factor is positive, and rides along in the exponent's FMA.
struct Scores {
  Expr values;
  Expr factor;
};

/// For each row, keeps sum(w) and sum(w v), where w = 2^(score - offset). The offset follows the
/// largest score so far, but only closely enough to keep w in range.
class OnlineSoftmax {
 public:
  /// `sums` has one element per row, or per row and lane.
  OnlineSoftmax(Builder& b, const TileType& sums, const TileType& values);

  Variables variables() { return {&offset_, &sums_, &values_}; }

  /// Rescales the sums, if need be, so that these scores' weights fit `weight_type`.
  void make_room(const Scores& scores, DType weight_type);

  /// The weights of scores that have room. The caller adds the weighted values to `values()`.
  Expr weigh(const Scores& scores);
  Expr& values() { return values_; }
  TileType type() const { return values_.type(); }

  /// Takes in results over other keys. One whose lse is -inf has no weight, whatever its values.
  void absorb(llvm::ArrayRef<AttentionResult> parts);

  /// `sink_logit` and `value_scale` may be empty.
  AttentionResult finish(Expr sink_logit = {}, Expr value_scale = {}) const;

 private:
  void raise_offset(Expr wanted);

  Expr offset_, sums_, values_;
};

}  // namespace attngen::codegen
