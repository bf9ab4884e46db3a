// The online softmax. The loop over keys and every merge of partial results go through this class.
#pragma once

#include "codegen/builder/builder.h"

namespace attngen::codegen {

/// Attention over all of a row's keys: normalised values, and the natural log of the weights' sum.
struct AttentionResult {
  Expr values;
  Expr lse;
};

/// Of two results over disjoint keys.
AttentionResult joined(const AttentionResult& first, const AttentionResult& second);

/// Attention over some of them: normalised values, and the weights' sum relative to one score. An
/// lse would not do, since beside a large score it has no bits left for the sum.
struct Part {
  Expr values;
  Expr anchor;
  Expr sum;  ///< 0 if the part has no weight.
};

inline constexpr DType kPartWeights = DType::BF16;

/// Scores are `values * factor`. The factor is positive, and rides along in the exponent's FMA.
struct Scores {
  Expr values;
  Expr factor;
};

/// For each row, keeps sum(w), where w = 2^lift e^(score - anchor). The anchor follows the largest
/// scores, but only closely enough to keep w within the type of the weights. The caller keeps the
/// *values*, sum(w v).
class OnlineSoftmax {
 public:
  /// `sums` has one element per row, or per row and lane.
  OnlineSoftmax(Builder& b, const TileType& sums, DType weight_type);

  Variables variables() { return {&anchor_, &sums_}; }

  /// Turns every result into NaN, if `condition` holds.
  void spoil_if(Expr condition);

  /// After the last step, with the factor that all their scores had.
  void end_steps(Expr factor);

  /// Saves a register a row, for three instructions a row in each step.
  void spare_registers() { spares_registers_ = true; }

  /// Moves the anchor so that these scores' weights fit, and may shift the scores. That happens in
  /// a branch that few steps take, where `rescale` gets the factor that the values need. `also` are
  /// the variables that it assigns to. Gives the branch's condition.
  Expr make_room(Scores& scores, Variables also, llvm::function_ref<void(Expr)> rescale);

  /// The weights of scores that have room. The last `polynomial_columns` spare the hardware's exp2.
  Expr weigh(const Scores& scores, int polynomial_columns = 0);

  /// Takes in parts whose weights had this type. Unless they `are_clean`, the values of one with no
  /// weight may be anything.
  void absorb(llvm::ArrayRef<Part> parts, Expr& values, bool are_clean = false);
  /// A result as such a part. An infinite lse, of either sign, marks one with no weight.
  Part as_part(const AttentionResult& result) const;

  Part part(Expr values) const;
  /// As the workspace holds it, whichever kernel made it: scaled, and with weights of kPartWeights.
  Part stored_part(Expr values, Expr value_scale) const;
  /// With `out_type`, no value passes that type's largest by the rounding of the weights alone.
  AttentionResult finish(Expr values, Expr sink_logit = {}, Expr value_scale = {},
                         std::optional<DType> out_type = {}) const;

 private:
  /// In powers of two.
  struct Headroom {
    double lift;  ///< The weight of a score at the anchor.
    double most;  ///< Above this, the anchor rises.
    /// A step whose largest weight is below this pulls the anchor down. Only FP8 needs that.
    std::optional<double> least;
  };
  static Headroom headroom_of(DType weight_type);

  /// Gives the factor that the values still need. `slope` turns the anchor's unit into exponents.
  Expr set_anchor(Expr anchor, Expr slope);
  Expr offset_of_anchor(Expr slope) const;

  Headroom headroom_;
  bool spares_registers_ = false;
  Expr anchor_;  ///< During the steps it is a value of the scores, without their factor.
  Expr sums_;
  Expr offset_;  ///< What this step's exponents have subtracted.
};

}  // namespace attngen::codegen
