#include "codegen/algorithm/softmax.h"

#include <numbers>

namespace attngen::codegen {
namespace {

using std::numbers::ln2;
using std::numbers::log2e;

/// How far, in powers of two, scores may pass the last maximum before the sums are rescaled.
constexpr int kSlack = 8;
/// f16 ends at 2^16 and has few small values, so its weights are kept near the top.
constexpr int kHalfLift = 15 - kSlack;

/// A row that has seen no key has an offset of -inf, and -inf - -inf would be NaN.
Expr finite(Expr offset) { return max(offset, std::numeric_limits<float>::lowest()); }

}  // namespace

OnlineSoftmax::OnlineSoftmax(Builder& b, const TileType& sums, const TileType& values)
    : offset_(b.fill(sums.per_row(), -kInfinity)),
      sums_(b.fill(sums, 0)),
      values_(b.fill(values, 0)) {}

void OnlineSoftmax::raise_offset(Expr wanted) {
  const Expr raised = max(offset_, wanted);
  const Expr shrink = exp2(offset_ - finite(raised));
  offset_ = raised;
  sums_ = sums_ * shrink;
  values_ = values_ * shrink;
}

void OnlineSoftmax::make_room(const Scores& scores, DType weight_type) {
  const int lift = weight_type == DType::F16 ? kHalfLift : 0;
  // Most steps pass this test, and then need neither the lanes' common maximum nor a rescale.
  const Expr largest = lane_max(scores.values) * (scores.factor * log2e);
  largest.builder().when(any(largest > offset_ + (lift + kSlack)), variables(),
                         [&] { raise_offset(row_max(largest) - lift); });
}

Expr OnlineSoftmax::weigh(const Scores& scores) {
  const Expr weights = exp2(fma(scores.values, scores.factor * log2e, -finite(offset_)));
  sums_ = sums_ + lane_sum(weights);
  return weights;
}

void OnlineSoftmax::absorb(llvm::ArrayRef<AttentionResult> parts) {
  Expr largest = parts.front().lse;
  for (const AttentionResult& part : parts.drop_front()) largest = max(largest, part.lse);
  raise_offset(largest * log2e);
  for (const AttentionResult& part : parts) {
    const Expr weight = exp2(part.lse * log2e - finite(offset_));
    sums_ = sums_ + weight;
    values_ = select(equal(part.lse, -kInfinity), values_, fma(part.values, weight, values_));
  }
}

AttentionResult OnlineSoftmax::finish(Expr sink_logit, Expr value_scale) const {
  Expr offset = offset_;
  Expr sum = row_sum(sums_);
  Expr factor = value_scale ? value_scale : 1;
  if (sink_logit) {
    const Expr sink = sink_logit * log2e;
    offset = max(offset_, sink);
    const Expr shrink = exp2(offset_ - finite(offset));
    sum = fma(sum, shrink, exp2(sink - finite(offset)));
    factor = factor * shrink;
  }
  return {values_ * select(equal(sum, 0), 0, factor / sum), (offset + log2(sum)) * ln2};
}

}  // namespace attngen::codegen
