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

  Variables variables();

  /// For matrix units whose sums are narrow, and drop terms that are small beside them: `settle`
  /// moves `values()` into a true float32 total, and `end_settling` moves it all back.
  void begin_settling() { settled_ = values_; }
  void settle();
  void end_settling();

  void scale_values(Expr factor);

  /// Rescales the sums, if need be, so that these scores' weights fit `weight_type`.
  void make_room(const Scores& scores, DType weight_type);

  /// The same in two steps, between which `values()` may be busy.
  struct Rescale {
    Expr needed, factor;
  };
  Rescale begin_making_room(const Scores& scores, DType weight_type);
  void end_making_room(const Rescale& rescale);

  /// The weights of scores that have room. The caller adds the weighted values to `values()`.
  Expr weigh(const Scores& scores);
  Expr& values() { return values_; }
  TileType type() const { return values_.type(); }

  /// Takes in results over other keys. One whose lse is -inf has no weight, whatever its values.
  void absorb(llvm::ArrayRef<AttentionResult> parts);

  /// `sink_logit` and `value_scale` may be empty.
  AttentionResult finish(Expr sink_logit = {}, Expr value_scale = {}) const;

 private:
  /// Gives the factor that the values still need.
  Expr raise_offset(Expr wanted);
  /// Whether the scores lack room, and each lane's largest, in powers of two.
  std::pair<Expr, Expr> room_for(const Scores& scores, DType weight_type) const;

  Expr offset_, sums_, values_, settled_;
};

}  // namespace attngen::codegen
