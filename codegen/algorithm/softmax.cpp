#include "codegen/algorithm/softmax.h"

#include <numbers>

namespace attngen::codegen {
namespace {

using std::numbers::ln2;
using std::numbers::log2e;

/// In powers of two: the weight of the last maximum, and the most that a weight may be before the
/// sums are rescaled. Types with few small values keep their weights near the top.
struct Headroom {
  double lift, most;
};

Headroom headroom(DType weight_type) {
  if (is_fp8(weight_type)) return {7, 7.875};  // Below 240, where e4m3fnuz ends.
  return weight_type == DType::F16 ? Headroom{7, 15} : Headroom{0, 8};
}

/// A row that has seen no key has an offset of -inf, and -inf - -inf would be NaN.
Expr finite(Expr offset) { return max(offset, std::numeric_limits<float>::lowest()); }

}  // namespace

OnlineSoftmax::OnlineSoftmax(Builder& b, const TileType& sums, const TileType& values)
    : offset_(b.fill(sums.per_row(), -kInfinity)),
      sums_(b.fill(sums, 0)),
      values_(b.fill(values, 0)) {}

Variables OnlineSoftmax::variables() {
  Variables variables{&offset_, &sums_, &values_};
  if (settled_) variables.push_back(&settled_);
  return variables;
}

void OnlineSoftmax::settle() {
  settled_ = settled_ + values_;
  values_ = values_.builder().fill(values_.type(), 0);
}

void OnlineSoftmax::end_settling() { values_ = values_ + std::exchange(settled_, {}); }

void OnlineSoftmax::scale_values(Expr factor) {
  values_ = values_ * factor;
  if (settled_) settled_ = settled_ * factor;
}

Expr OnlineSoftmax::raise_offset(Expr wanted) {
  const Expr raised = max(offset_, wanted);
  const Expr shrink = exp2(offset_ - finite(raised));
  offset_ = raised;
  sums_ = sums_ * shrink;
  return shrink;
}

// Most steps pass this test, and then need neither the lanes' common maximum nor a rescale.
std::pair<Expr, Expr> OnlineSoftmax::room_for(const Scores& scores, DType weight_type) const {
  const Expr largest = lane_max(scores.values) * (scores.factor * log2e);
  return {any(largest > offset_ + headroom(weight_type).most), largest};
}

void OnlineSoftmax::make_room(const Scores& scores, DType weight_type) {
  const auto [lacks_room, largest] = room_for(scores, weight_type);
  largest.builder().when(lacks_room, variables(), [&] {
    scale_values(raise_offset(row_max(largest) - headroom(weight_type).lift));
  });
}

OnlineSoftmax::Rescale OnlineSoftmax::begin_making_room(const Scores& scores, DType weight_type) {
  const auto [lacks_room, largest] = room_for(scores, weight_type);
  Builder& b = largest.builder();
  Expr factor = b.fill(offset_.type(), 1);
  b.when(lacks_room, {&offset_, &sums_, &factor},
         [&] { factor = raise_offset(row_max(largest) - headroom(weight_type).lift); });
  return {lacks_room, factor};
}

void OnlineSoftmax::end_making_room(const Rescale& rescale) {
  values_.builder().when(rescale.needed, variables(), [&] { scale_values(rescale.factor); });
}

Expr OnlineSoftmax::weigh(const Scores& scores) {
  const Expr weights = exp2(fma(scores.values, scores.factor * log2e, -finite(offset_)));
  sums_ = sums_ + lane_sum(weights);
  return weights;
}

void OnlineSoftmax::absorb(llvm::ArrayRef<AttentionResult> parts) {
  Expr largest = parts.front().lse;
  for (const AttentionResult& part : parts.drop_front()) largest = max(largest, part.lse);
  scale_values(raise_offset(largest * log2e));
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
