#include "codegen/algorithm/attention.h"

namespace attngen::codegen {
namespace {

/// A narrow sum of this many keys still resolves a term of average size to 5 bits.
constexpr int kUnsettledKeys = 256;

/// Whether a mask's result implies `kv_pos <= q_pos`, which also hides the keys past the end.
bool is_causal(mlir::Value visible) {
  using namespace mlir::arith;
  if (auto both = visible.getDefiningOp<AndIOp>()) {
    return is_causal(both.getLhs()) || is_causal(both.getRhs());
  }
  auto compare = visible.getDefiningOp<CmpIOp>();
  return compare && compare.getPredicate() == CmpIPredicate::sle &&
         compare.getLhs() == compare->getBlock()->getArgument(1) &&
         compare.getRhs() == compare->getBlock()->getArgument(0);
}

Facts facts(const WorkItem& item, const QueryTile::Rows& rows) {
  return {item.request.index, rows.head, item.request.q_len, item.request.kv_len};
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
      softmax(kernel.b, scores_type().per_row_and_lane(), kernel.tiling.weight_type),
      score_region_(kernel, attn::AttentionOp(kernel.op).getScore()) {
  softmax.spoil_if(item.is_spoilt);
  if (!kernel.problem.changes_scores) return;
  const QueryTile::Rows rows = score_rows();
  score_region_ = RegionCall(kernel, attn::AttentionOp(kernel.op).getScore(), facts(item, rows))
                      .with({{}, rows.head, rows.token, {}});
}

TileType Attention::scores_type() const {
  const Tiling& tiling = kernel.tiling;
  return {{tiling.warp_rows, tiling.warp_keys}, kernel.b.getF32Type(), tiling.layouts.scores};
}

TileType Attention::output_type() const {
  const Tiling& tiling = kernel.tiling;
  return {{tiling.warp_rows, tiling.width}, kernel.b.getF32Type(), tiling.layouts.output};
}

void Attention::start_loads() {
  if (kernel.tiling.held.scale == KvScale::Token)
    token_scales_.emplace(kernel, item, places, scores_type());
}

Expr Attention::entries_of(Expr step) const {
  TileType type = scores_type().per_column();
  type.layout = type.layout.without_copies(type.shape.column);
  return places.page_of(first_warp_key(kernel, item, step) + kernel.b.column_numbers(type));
}

void Attention::advance(Expr step) {
  if (token_scales_) token_scales_->advance(step);
  // A warp that loads keys has read these already, and has no register to hold them.
  if (kernel.problem.is_indexed() && kernel.tiling.has_loaders()) entries_ = entries_of(step);
}

void Attention::begin_first_step() {
  start_loads();
  advance(kernel.b.i32(0));
}

Expr Attention::last_factor() const {
  return token_scales_ ? token_scales_->unit() : kernel.b.f32(1);
}

void Attention::for_each_step(int first, Accumulator& output, Variables variables,
                              llvm::function_ref<void(Expr)> body, Builder::Body last) {
  Builder& b = kernel.b;
  const Label label(b, "step");
  const Tiling& tiling = kernel.tiling;
  const bool settles = tiling.in_fp8() && tiling.chip.has_narrow_fp8_sums;
  // A mask's second edge and a factor for each row, together, fill a prefill's last registers.
  if (kernel.problem.most_keys && !kernel.problem.decodes() && !score_factor().type().is_scalar()) {
    softmax.spare_registers();
  }
  if (settles) output.begin_settling();
  variables = joined(joined(softmax.variables(), output.variables()), variables);
  if (first == 0) start_loads();
  if (token_scales_) token_scales_->carry(variables);
  b.loop(first, item.keys.steps(), 1, variables, [&](Expr step) {
    advance(step);
    body(step);
    if (!settles) return;
    const int period = ceil_div(kUnsettledKeys, tiling.warp_keys);
    b.when(equal((step + 1 - first) % period, 0), output.variables(), [&] { output.settle(); });
  });
  last();
  if (settles) output.end_settling();
  softmax.end_steps(score_factor());
  if (token_scales_) output.scale(last_factor());
}

QueryTile::Rows Attention::score_rows() const {
  QueryTile tile = item.queries;
  tile.first_token = item.first_position;
  return tile.locate(kernel.first_warp_row() + kernel.b.row_numbers(scores_type()),
                     kernel.problem.group());
}

Expr Attention::score_factor() const {
  if (!kernel.problem.changes_scores) return queries.score_factor();
  return kernel.b.f32(or_one(attn::AttentionOp(kernel.op).getScoreOutAttr()));
}

Scores Attention::scores(Expr step, Expr dot_products) {
  Builder& b = kernel.b;
  const Label label(b, "scores");
  attn::AttentionOp op = kernel.op;
  const Expr first_key = first_warp_key(kernel, item, step);

  Expr scores = dot_products;
  if (token_scales_) scores = scores * token_scales_->for_scores();
  if (kernel.problem.changes_scores) {
    const Expr factor = queries.score_factor() * or_one(op.getScoreInAttr());
    scores = for_each_score(op.getScore(), scores, first_key, [&](Expr some, Expr keys) {
      return score_region_.with({some * factor, {}, {}, keys}).result();
    });
  }
  Variables masked{&scores};
  if (token_scales_) masked.push_back(&token_scales_->values());
  b.when(any(~item.keys.all_visible(first_key, kernel.tiling.warp_keys)), masked, [&] {
    b.forget();
    if (token_scales_) token_scales_->drop_unseen(step);
    scores = hide_keys(scores, first_key);
  });
  if (kernel.problem.is_indexed()) {
    if (!kernel.tiling.has_loaders()) entries_ = entries_of(step);
    b.when(any(entries_ < 0), {&scores}, [&] {
      b.forget();
      scores = select(convert(entries_, b.getI32Type(), scores.type().layout.per_column()) >= 0,
                      scores, -kInfinity);
    });
  }
  return {scores, score_factor()};
}

Expr Attention::hide_keys(Expr scores, Expr first_key) const {
  const Label label(kernel.b, "mask");
  mlir::Region& mask = attn::AttentionOp(kernel.op).getMask();
  const QueryTile::Rows rows = score_rows();
  const RegionCall for_rows = RegionCall(kernel, mask, facts(item, rows)).with({rows.token, {}});
  return for_each_score(mask, scores, first_key, [&](Expr some, Expr keys) {
    Expr visible = keys < item.request.kv_len;
    if (item.request.least_key) visible = visible & (keys >= item.request.least_key);
    if (!mask.empty()) {
      const Expr allowed = for_rows.with({{}, keys}).result();
      visible = is_causal(mask.front().back().getOperand(0)) ? allowed : visible & allowed;
    }
    return select(visible, some, -kInfinity);
  });
}

// A NaN is in the sum of the weights too, which keeps it.
Expr Attention::narrow(Expr weights) const {
  const Tiling& tiling = kernel.tiling;
  return convert_roughly(weights, kernel.b.type(tiling.weight_type), tiling.layouts.weights);
}

Accumulator Attention::new_factor() const {
  Accumulator factor(kernel.b, scores_type().per_row());
  factor.values = kernel.b.fill(factor.values.type(), 1);
  return factor;
}

Expr Attention::make_room(Scores& scores, Accumulator& output) {
  const Expr moved =
      softmax.make_room(scores, output.variables(), [&](Expr factor) { output.scale(factor); });
  weight_scales_ = {};
  return token_scales_ ? moved | token_scales_->raise_unit(output.values) : moved;
}

Expr Attention::weigh(const Scores& scores, int key, int count, int polynomial_keys) {
  const Label label(kernel.b, "weights");
  const Expr weights =
      softmax.weigh({slice(scores.values, key, count), scores.factor}, polynomial_keys);
  if (!token_scales_) return weights;
  // This late, a move among lanes can become part of the multiplication.
  if (!weight_scales_) weight_scales_ = token_scales_->for_weights();
  return weights * slice(weight_scales_, key, count);
}

}  // namespace attngen::codegen
