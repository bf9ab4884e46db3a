#include "codegen/algorithm/attention.h"

namespace attngen::codegen {
namespace {

TileType scores_type(const Kernel& kernel) {
  const Tiling& tiling = kernel.tiling;
  return {{tiling.warp_rows, tiling.warp_keys}, kernel.b.getF32Type(), tiling.layouts.scores};
}

TileType output_type(const Kernel& kernel) {
  const Tiling& tiling = kernel.tiling;
  return {{tiling.warp_rows, tiling.width}, kernel.b.getF32Type(), tiling.layouts.output};
}

double or_one(mlir::FloatAttr factor) { return factor ? factor.getValueAsDouble() : 1; }

}  // namespace

Attention::Attention(const Kernel& kernel, const WorkItem& item)
    : kernel(kernel),
      item(item),
      queries(kernel, item.queries),
      places(kernel, item),
      keys(CacheReader::for_keys(kernel, item, places)),
      values(CacheReader::for_values(kernel, item, places)),
      softmax(kernel.b, scores_type(kernel).per_row_and_lane(), output_type(kernel)),
      score_region_(kernel, attn::AttentionOp(kernel.op).getScore()) {
  if (!kernel.problem.changes_scores) return;
  const QueryTile::Rows rows = score_rows();
  score_region_ = score_region_.with({{}, rows.head, position(rows.token), {}});
}

void Attention::for_each_step(Variables variables, llvm::function_ref<void(Expr)> body) {
  const Variables sums = softmax.variables();
  variables.insert(variables.begin(), sums.begin(), sums.end());
  if (kernel.problem.kv_scale == KvScale::Token) {
    token_scales_.emplace(kernel, item, places, scores_type(kernel)).carry(variables);
  }
  kernel.b.loop(0, item.keys.steps(), 1, variables, [&](Expr step) {
    if (token_scales_) token_scales_->advance(step);
    body(step);
  });
  if (token_scales_) softmax.values() = softmax.values() * token_scales_->unit();
}

QueryTile::Rows Attention::score_rows() const {
  return item.queries.locate(first_warp_row(kernel) + kernel.b.row_numbers(scores_type(kernel)),
                             kernel.problem.group());
}

Expr Attention::dot_products(Expr held) const {
  Expr sums = kernel.b.fill(scores_type(kernel), 0);
  for (int column = 0; column < kernel.tiling.depth; column += queries.slice_columns()) {
    const Expr q = queries.read(column);
    const Expr k = keys.read(held, {0, column}, {kernel.tiling.warp_keys, q.type().shape.column});
    sums = product_transposed(q, k, sums);
  }
  return sums;
}

Scores Attention::scores(Expr step, Expr held) const {
  Builder& b = kernel.b;
  attn::AttentionOp op = kernel.op;
  const Tiling& tiling = kernel.tiling;
  const Expr first_key = first_warp_key(kernel, item, step);
  const auto key_positions = [&] { return first_key + b.column_numbers(scores_type(kernel)); };

  Expr scores = dot_products(held);
  if (token_scales_) scores = scores * token_scales_->for_scores();
  Expr factor = queries.score_factor();
  if (kernel.problem.changes_scores) {
    const Expr given = scores * (factor * or_one(op.getScoreInAttr()));
    scores = b.fill(scores.type(), score_region_.with({given, {}, {}, key_positions()}).result());
    factor = b.f32(or_one(op.getScoreOutAttr()));
  }
  b.when(~item.keys.all_visible(first_key, tiling.warp_keys), {&scores}, [&] {
    b.forget();
    const Expr key = key_positions();
    Expr visible = key < item.kv_len;
    if (!op.getMask().empty()) {
      visible = visible &
                RegionCall(kernel, op.getMask()).with({position(score_rows().token), key}).result();
    }
    scores = select(visible, scores, -kInfinity);
  });
  return {scores, factor};
}

void Attention::accumulate(const Scores& scores, Expr held) {
  const Tiling& tiling = kernel.tiling;
  const DType type = kernel.problem.product_type();
  softmax.make_room(scores, type);
  const Expr scales = token_scales_ ? token_scales_->for_weights(softmax.values()) : Expr();
  // Slice by slice, so that one slice's exponentials run under the last one's products.
  const int count =
      std::max(tiling.layouts.weights.atom().column, tiling.layouts.scores.atom().column);
  for (int key = 0; key < tiling.warp_keys; key += count) {
    Expr weights = softmax.weigh({slice(scores.values, key, count), scores.factor});
    if (scales) weights = weights * slice(scales, key, count);
    // A NaN is in the sum of the weights too, which keeps it.
    const Expr p = convert_roughly(weights, kernel.b.type(type), tiling.layouts.weights);
    softmax.values() =
        product(p, values.read(held, {key, 0}, {count, tiling.width}), softmax.values());
  }
}

}  // namespace attngen::codegen
