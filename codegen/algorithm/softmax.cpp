#include "codegen/algorithm/softmax.h"

#include <cmath>
#include <numbers>

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

namespace attngen::codegen {
namespace {

using std::numbers::ln2;
using std::numbers::log2e;

/// Beyond this an offset's rounding shows in the weights, and in the end overflows them.
constexpr double kLargestOffset = 4096;
/// In powers of two: how large a sinking anchor may make the sums, and the room that it leaves
/// above the step that pulled it down. The first may double, as a huge anchor moves in coarse
/// steps.
constexpr double kLargestSum = 48;
constexpr double kRoomAfterSinking = 2;

/// A row that has seen no key has an anchor of -inf, and -inf - -inf would be NaN.
Expr finite(Expr anchor) { return max(anchor, std::numeric_limits<float>::lowest()); }

/// A mean of a type's largest values is one too, but rounded weights may carry it to infinity.
Expr within_range(Expr factor, Expr largest_value, DType type) {
  const double largest = type == DType::F16 ? 65504 : 0x1.FEp127;
  const Expr excess = largest_value * (abs(factor) * 0x1p-8) * (0x1p8 / largest);
  return select((excess > 1) & (excess < 1 + 0x1p-7), factor * (2 - excess), factor);
}

/// Within 1.1e-4, for x below 127. As from the hardware, -inf gives 0, and NaN stays NaN.
Expr polynomial_exp2(Expr x) {
  constexpr double kBias = 127;
  // Adding it rounds to a whole number, and leaves that one's exponent field in the low bits.
  constexpr double kShifter = 0x1.8p23 + kBias;
  Builder& b = x.builder();
  x = b.make<mlir::arith::MaximumFOp>(x.value(), b.fill(x.type(), -kBias).value());
  const Expr shifted = x + kShifter;
  const Expr fraction = x - (shifted - kShifter);
  return fma(fma(fma(fraction, 0.05500893, 0.24221098), fraction, 0.69328293), fraction, 1) *
         bitcast(bitcast(shifted) << 23);
}

}  // namespace

OnlineSoftmax::Headroom OnlineSoftmax::headroom_of(DType weight_type) {
  // Below 240, where e4m3fnuz ends. What e4m3 rounds to 0 is 2^-11 of the least that a step's
  // largest weight may be.
  if (is_fp8(weight_type)) return {7, 7.875, 1};
  if (weight_type == DType::F16) return {7, 15};
  return {-28, -20};  // A million such weights add up to 1, so bf16's largest values fit the sums.
}

OnlineSoftmax::OnlineSoftmax(Builder& b, const TileType& sums, DType weight_type)
    : headroom_(headroom_of(weight_type)),
      anchor_(b.fill(sums.per_row(), -kInfinity)),
      sums_(b.fill(sums, 0)) {}

void OnlineSoftmax::spoil_if(Expr condition) {
  sums_ = select(condition, std::numeric_limits<float>::quiet_NaN(), sums_);
}

void OnlineSoftmax::end_steps(Expr factor) {
  // The steps hold a varying factor only as their slope, and registers are scarce.
  const bool is_constant = mlir::matchPattern(factor.value(), mlir::m_Constant());
  anchor_ = anchor_ * (is_constant ? factor : factor * log2e * ln2);
}

Expr OnlineSoftmax::set_anchor(Expr anchor, Expr slope) {
  const Expr factor = exp2((anchor_ - finite(anchor)) * slope);
  anchor_ = anchor;
  sums_ = sums_ * factor;
  return factor;
}

Expr OnlineSoftmax::offset_of_anchor(Expr slope) const {
  return fma(anchor_, slope, -headroom_.lift);
}

// Most steps pass the test, and then need no rescale. Unless the anchor may sink, they do not
// even need the lanes' common maximum.
Expr OnlineSoftmax::make_room(Scores& scores, Variables also,
                              llvm::function_ref<void(Expr)> rescale) {
  Builder& b = anchor_.builder();
  const Label label(b, "anchor");
  const Expr slope = scores.factor * log2e;
  const bool sinks = headroom_.least.has_value();
  const Expr level = sinks ? row_max(scores.values) : lane_max(scores.values);
  offset_ = offset_of_anchor(slope);
  const Expr exponent = fma(level, slope, -offset_);
  const auto is_huge = [&] { return abs(offset_) > kLargestOffset; };
  Expr lacks_room = (exponent > headroom_.most) | is_huge();
  if (sinks) lacks_room = lacks_room | (exponent < *headroom_.least);
  lacks_room = any(lacks_room);

  const auto limit_offset = [&] { offset_ = select(is_huge(), -headroom_.lift, offset_); };
  also.insert(also.end(), {&anchor_, &sums_, &scores.values});
  if (!spares_registers_) also.push_back(&offset_);
  b.when(lacks_room, also, [&] {
    const Expr largest = sinks ? level : row_max(level);
    Expr wanted = max(anchor_, largest);
    if (sinks) {
      const Expr unit = 1 / slope;
      const Expr is_low = (largest > -kInfinity) &
                          ((largest - anchor_) * slope < *headroom_.least - headroom_.lift);
      const Expr lowest = fma(log2(row_sum(sums_)) - kLargestSum, unit, anchor_);
      wanted = select(is_low, max(fma(unit, kRoomAfterSinking, largest), lowest), wanted);
    }
    rescale(set_anchor(wanted, slope));

    // A huge anchor is subtracted exactly, at the cost of this branch in every step.
    offset_ = offset_of_anchor(slope);
    scores.values = scores.values - select(is_huge() & (anchor_ > -kInfinity), anchor_, 0);
    limit_offset();
  });
  if (spares_registers_) {
    offset_ = offset_of_anchor(slope);
    limit_offset();
  }
  return lacks_room;
}

Expr OnlineSoftmax::weigh(const Scores& scores, int polynomial_columns) {
  const Label label(anchor_.builder(), "weights");
  const Expr exponents = fma(scores.values, scores.factor * log2e, -offset_);
  const int plain = exponents.type().shape.column - polynomial_columns;
  const Expr weights = polynomial_columns == 0
                           ? exp2(exponents)
                           : join({exp2(slice(exponents, 0, plain)),
                                   polynomial_exp2(slice(exponents, plain, polynomial_columns))});
  sums_ = sums_ + lane_sum(weights);
  return weights;
}

void OnlineSoftmax::absorb(llvm::ArrayRef<Part> parts, Expr& values, bool are_clean) {
  const auto anchor_of = [](const Part& part) {
    return select(equal(part.sum, 0), -kInfinity, part.anchor);
  };
  Expr largest = anchor_;
  for (const Part& part : parts) largest = max(largest, anchor_of(part));
  values = values * set_anchor(largest, log2e);
  for (const Part& part : parts) {
    const Expr weight = part.sum * exp2((anchor_of(part) - finite(anchor_)) * log2e);
    sums_ = sums_ + weight;
    const Expr added = fma(part.values, weight, values);
    values = are_clean ? added : select(equal(part.sum, 0), values, added);
  }
}

Part OnlineSoftmax::as_part(const AttentionResult& result) const {
  const Expr sum = result.lse.builder().f32(std::exp2(headroom_.lift));
  return {result.values, result.lse, select(equal(abs(result.lse), kInfinity), 0, sum)};
}

Part OnlineSoftmax::part(Expr values) const {
  const Expr sum = row_sum(sums_);
  return {values * select(equal(sum, 0), 0, 1 / sum), anchor_, sum};
}

Part OnlineSoftmax::stored_part(Expr values, Expr value_scale) const {
  const Expr sum = row_sum(sums_);
  return {values * select(equal(sum, 0), 0, (value_scale ? value_scale : 1) / sum), anchor_,
          sum * std::exp2(headroom_of(kPartWeights).lift - headroom_.lift)};
}

AttentionResult joined(const AttentionResult& first, const AttentionResult& second) {
  const Expr anchor = finite(max(first.lse, second.lse));
  const Expr first_weight = exp2((first.lse - anchor) * log2e);
  const Expr second_weight = exp2((second.lse - anchor) * log2e);
  const Expr sum = first_weight + second_weight;
  const Expr factor = select(equal(sum, 0), 0, 1 / sum);
  return {fma(first.values, first_weight * factor, second.values * (second_weight * factor)),
          fma(log2(sum), ln2, anchor)};
}

AttentionResult OnlineSoftmax::finish(Expr values, Expr sink_logit, Expr value_scale,
                                      std::optional<DType> out_type) const {
  Expr anchor = anchor_;
  Expr sum = row_sum(sums_);
  Expr factor = value_scale ? value_scale : 1;
  if (sink_logit) {
    anchor = max(anchor_, sink_logit);
    const Expr shrink = exp2((anchor_ - finite(anchor)) * log2e);
    sum = fma(sum, shrink, exp2(fma(sink_logit - finite(anchor), log2e, headroom_.lift)));
    factor = factor * shrink;
  }
  factor = select(equal(sum, 0), 0, factor / sum);
  if (out_type && size_bits(*out_type) == 16)
    factor = within_range(factor, row_max(abs(values)), *out_type);
  return {values * factor, fma(log2(sum * std::exp2(-headroom_.lift)), ln2, anchor)};
}

}  // namespace attngen::codegen
