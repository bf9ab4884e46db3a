#include "codegen/algorithm/attention.h"

namespace attngen::codegen {
namespace {

/// A narrow sum of this many keys still resolves a term of average size to 5 bits.
constexpr int kUnsettledKeys = 256;

TileType scores_type(const Kernel& kernel) {
  const Tiling& tiling = kernel.tiling;
  return {{tiling.warp_rows, tiling.warp_keys}, kernel.b.getF32Type(), tiling.layouts.scores};
}

TileType output_type(const Kernel& kernel) {
  const Tiling& tiling = kernel.tiling;
  return {{tiling.warp_rows, tiling.width}, kernel.b.getF32Type(), tiling.layouts.output};
}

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
  return {item.request, rows.head, item.q_len, item.kv_len};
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
      softmax(kernel.b, scores_type(kernel).per_row_and_lane(), output_type(kernel),
              kernel.tiling.weight_type),
      score_region_(kernel, attn::AttentionOp(kernel.op).getScore()) {
  softmax.spoil_if(item.overruns);
  if (kernel.tiling.multiplies_blocks()) scaled_blocks_.emplace(kernel, item.queries);
  if (!kernel.problem.changes_scores) return;
  const QueryTile::Rows rows = score_rows();
  score_region_ = RegionCall(kernel, attn::AttentionOp(kernel.op).getScore(), facts(item, rows))
                      .with({{}, rows.head, position(rows.token), {}});
}

void Attention::for_each_step(int first, Variables variables, llvm::function_ref<void(Expr)> body,
                              Builder::Body last) {
  const Tiling& tiling = kernel.tiling;
  const bool settles = tiling.in_fp8() && tiling.chip.has_narrow_fp8_sums;
  // A mask's second edge and a factor for each row, together, fill a prefill's last registers.
  if (kernel.problem.most_keys && !kernel.problem.decode && !score_factor().type().is_scalar()) {
    softmax.spare_registers();
  }
  if (settles) softmax.begin_settling();
  const Variables sums = softmax.variables();
  variables.insert(variables.begin(), sums.begin(), sums.end());
  if (kernel.problem.kv_scale == KvScale::Token) {
    token_scales_.emplace(kernel, item, places, scores_type(kernel)).carry(variables);
  }
  kernel.b.loop(first, item.keys.steps(), 1, variables, [&](Expr step) {
    if (token_scales_) token_scales_->advance(step);
    body(step);
    if (!settles) return;
    const int period = ceil_div(kUnsettledKeys, tiling.warp_keys);
    kernel.b.when(equal((step + 1 - first) % period, 0), sums, [&] { softmax.settle(); });
  });
  last();
  softmax.end_steps(score_factor());
  if (token_scales_) softmax.scale_values(token_scales_->unit());
}

QueryTile::Rows Attention::score_rows() const {
  return item.queries.locate(kernel.first_warp_row() + kernel.b.row_numbers(scores_type(kernel)),
                             kernel.problem.group());
}

void Attention::publish_latent_keys(const std::vector<Expr>& fetched) const {
  keys.publish(fetched);
  if (scaled_blocks_) scaled_blocks_->publish(fetched);
}

Expr Attention::dot_products(Expr held) const {
  const Expr zeros = kernel.b.fill(scores_type(kernel), 0);
  Expr sums = scaled_blocks_ ? scaled_blocks_->add_products(zeros) : zeros;
  Expr other_sums = zeros;
  const int first = scaled_blocks_ ? kernel.tiling.depth - kRopeColumns : 0;
  for (int column = first; column < kernel.tiling.depth; column += queries.slice_columns()) {
    const Expr q = queries.read(column);
    const Expr k = keys.read(held, {0, column}, {kernel.tiling.warp_keys, q.type().shape.column});
    sums = product_transposed(q, k, sums);
    if (kernel.tiling.alternates_sums()) std::swap(sums, other_sums);
  }
  return kernel.tiling.alternates_sums() ? sums + other_sums : sums;
}

Expr Attention::score_factor() const {
  if (!kernel.problem.changes_scores) return queries.score_factor();
  return kernel.b.f32(or_one(attn::AttentionOp(kernel.op).getScoreOutAttr()));
}

Scores Attention::scores(Expr step, Expr dot_products) {
  Builder& b = kernel.b;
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
  b.when(~item.keys.all_visible(first_key, kernel.tiling.warp_keys), masked, [&] {
    b.forget();
    if (token_scales_) token_scales_->drop_unseen(step);
    scores = hide_keys(scores, first_key);
  });
  if (kernel.problem.is_indexed()) {
    if (kernel.tiling.route == Route::Groups) b.forget();  // The columns' numbers would spill.
    const Expr rows = places.page_of(first_key + b.column_numbers(scores.type()));
    scores = select(rows >= 0, scores, -kInfinity);
  }
  return {scores, score_factor()};
}

Expr Attention::hide_keys(Expr scores, Expr first_key) const {
  mlir::Region& mask = attn::AttentionOp(kernel.op).getMask();
  const QueryTile::Rows rows = score_rows();
  const RegionCall for_rows =
      RegionCall(kernel, mask, facts(item, rows)).with({position(rows.token), {}});
  return for_each_score(mask, scores, first_key, [&](Expr some, Expr keys) {
    Expr visible = keys < item.kv_len;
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

Expr Attention::start_dot_products(Expr stage) const {
  Builder& b = kernel.b;
  const Tiling& tiling = kernel.tiling;
  const int group_rows = tiling.column_parts() > 1 ? 0 : kGroupWarps * tiling.warp_rows;
  const Expr group_row = b.warp() / kGroupWarps * group_rows;
  return b.make<tile::GroupMmaOp>(
      scores_type(kernel).get(),
      (tiling.shares_queries() ? queries.buffer() : queries.read(0)).value(), group_row.value(),
      keys.buffer(stage).value(), mlir::Value(), tiling.depth,
      /*transposed=*/true, mlir::TypeAttr());
}

void Attention::start_adding_values(Expr weights, Expr stage) {
  Builder& b = kernel.b;
  const Tiling& tiling = kernel.tiling;
  const bool parked = tiling.transposes_values();
  const SharedRegion& turned = tiling.turned_values;
  const Expr rhs =
      parked ? stage * turned.size_bytes() + turned.offset_bytes
             : b.view(tiling.values, b.type(tiling.cache_type), stage, kernel.first_warp_column(),
                      tiling.column_parts() > 1 ? tiling.width : tiling.values.columns);
  softmax.values() = b.make<tile::GroupMmaOp>(
      softmax.type().get(), weights.value(), b.i32(0).value(), rhs.value(),
      softmax.values().value(), tiling.warp_keys, /*transposed=*/false,
      parked ? mlir::TypeAttr::get(b.type(tiling.cache_type)) : mlir::TypeAttr());
}

void Attention::accumulate(Scores scores, Expr held) {
  const Tiling& tiling = kernel.tiling;
  softmax.make_room(scores);
  if (token_scales_) token_scales_->raise_unit(softmax.values());
  Expr scales;
  const auto weigh = [&](int key, int count) {
    const Expr weights = softmax.weigh({slice(scores.values, key, count), scores.factor});
    if (!token_scales_) return narrow(weights);
    // This late, a move among lanes can become part of the multiplication.
    if (!scales) scales = token_scales_->for_weights();
    return narrow(weights * slice(scales, key, count));
  };
  if (tiling.route == Route::Groups) {
    start_adding_values(weigh(0, tiling.warp_keys), held);
    return kernel.b.finish({&softmax.values()}, 0);
  }
  // Slice by slice, so that one slice's exponentials run under the last one's products.
  const int count =
      std::max(tiling.layouts.weights.atom().column, tiling.layouts.scores.atom().column);
  for (int key = 0; key < tiling.warp_keys; key += count) {
    const Expr weights = weigh(key, count);
    softmax.values() =
        product(weights, values.read(held, {key, 0}, {count, tiling.width}), softmax.values());
  }
}

}  // namespace attngen::codegen
