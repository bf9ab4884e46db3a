// The online softmax. The loop over keys and every merge of partial results go through this class.
#pragma once

#include "codegen/builder/builder.h"

namespace attngen::codegen {

/// Attention over some keys: normalised values, and the natural log of the weights' sum.
struct AttentionResult {
  Expr values;
  Expr lse;
};

/// For each row, keeps sum(w) and sum(w v), where w = 2^(score - offset). The offset follows the
/// largest score so far, but only closely enough to keep w in range.
class OnlineSoftmax {
 public:
  /// `sums` has one element per row, or per row and lane.
  OnlineSoftmax(Builder& b, const TileType& sums, const TileType& values);

  Variables variables() { return {&offset_, &sums_, &values_}; }

  /// The float32 weights of `scores * factor`, to be rounded to `weight_type`. The factor must be
  /// positive. The caller adds the weighted values to `values()`.
  Expr weigh(Expr scores, Expr factor, DType weight_type);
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
