#include "codegen/schedule/warps/emit.h"

#include "codegen/algorithm/merge.h"

namespace attngen::codegen {

namespace {

constexpr int kColumnsReadAhead = 64;

/// Where two lanes each hold and transpose a value, reading far ahead would fill the registers.
bool is_crowded(const Tiling& tiling) {
  return tiling.shares_keys && !tiling.turns_values && tiling.layouts.value.copies() > 1;
}

/// The last warps' columns may be padding, in part or in whole.
void write_own_columns(const Kernel& kernel, const WorkItem& item, const OnlineSoftmax& softmax,
                       Expr values) {
  const Expr first = kernel.first_warp_column();
  const auto write = [&](Expr condition, int columns) {
    kernel.b.when(condition, {}, [&] {
      write_item(kernel, item, {softmax, values, kernel.first_warp_row(), false, first, columns});
    });
  };
  const int rest = kernel.problem.v_head_dim % kernel.tiling.width;
  const int whole = kernel.problem.v_head_dim - rest;
  if (whole > 0) write(first < whole, kernel.tiling.width);
  if (rest > 0) write(equal(first, whole), rest);
}

}  // namespace

WarpAttention::WarpAttention(const Kernel& kernel, const WorkItem& item)
    : Attention(kernel, item), output(kernel.b, output_type()) {
  if (kernel.tiling.multiplies_blocks()) scaled_blocks_.emplace(kernel, item.queries);
}

void WarpAttention::publish(const CacheReader& reader, const std::vector<Expr>& fetched,
                            Expr stage) const {
  reader.publish(fetched, stage);
  if (scaled_blocks_ && &reader == &keys) scaled_blocks_->publish(fetched);
}

Expr WarpAttention::dot_products(CacheReader::Held held) const {
  const Tiling& tiling = kernel.tiling;
  const Label label(kernel.b, "dot_products");
  // One instruction's scores, in a long chain, would wait on themselves.
  const Coord atom = tiling.chip.matrices.front().c.atom();
  const bool alternates = tiling.chip.stalls_on_chained_sums && tiling.depth >= 256 &&
                          tiling.warp_rows * tiling.warp_keys == atom.row * atom.column;
  const Expr zeros = kernel.b.fill(scores_type(), 0);
  Expr sums = scaled_blocks_ ? scaled_blocks_->add_products(zeros) : zeros;
  Expr other_sums = zeros;
  const int first = scaled_blocks_ ? scaled_blocks_->columns() : 0;
  for (int column = first; column < tiling.depth; column += queries.slice_columns()) {
    const Expr q = queries.read(column);
    const Expr k = keys.read(held, {0, column}, {tiling.warp_keys, q.type().shape.column});
    sums = product_transposed(q, k, sums);
    if (alternates) std::swap(sums, other_sums);
    if (is_crowded(tiling) && (column + queries.slice_columns()) % kColumnsReadAhead == 0)
      kernel.b.barrier(tile::Scope::Warp);
  }
  return alternates ? sums + other_sums : sums;
}

int WarpAttention::slice_keys() const {
  const ProductLayouts& layouts = kernel.tiling.layouts;
  return std::max(layouts.weights.atom().column, layouts.scores.atom().column);
}

void WarpAttention::add_values(Expr weights, int key, CacheReader::Held held) {
  const Label label(kernel.b, "output");
  const Tiling& tiling = kernel.tiling;
  const int columns = is_crowded(tiling) ? tiling.layouts.value.atom().column : tiling.width;
  llvm::SmallVector<Expr> sums;
  for (int column = 0; column < tiling.width; column += columns) {
    const Expr some = values.read(held, {key, column}, {slice_keys(), columns});
    sums.push_back(product(weights, some, slice(output.values, column, columns)));
    if (is_crowded(tiling)) kernel.b.barrier(tile::Scope::Warp);
  }
  output.values = join(sums);
}

void WarpAttention::accumulate(Scores scores, CacheReader::Held held) {
  make_room(scores, output);
  // Slice by slice, so that one slice's exponentials run under the last one's products.
  for (int key = 0; key < kernel.tiling.warp_keys; key += slice_keys()) {
    add_values(narrow(weigh(scores, key, slice_keys())), key, held);
  }
}

void emit_warps(const Kernel& kernel, bool copies_keys, void (*loop)(WarpAttention&)) {
  Builder& b = kernel.b;
  const Tiling& tiling = kernel.tiling;
  for_each_work_item(kernel, {}, [&](const WorkItem& item) {
    b.forget();
    WarpAttention attention(kernel, item);
    b.commit();
    b.when(item.keys.steps() > 0,
           joined(attention.softmax.variables(), attention.output.variables()),
           [&] { loop(attention); });

    // The results reuse the buffers, which copies past the last step are still filling with zeros.
    if (copies_keys || tiling.copies_queries()) b.wait(0);
    if (tiling.shares_keys) b.barrier(tile::Scope::Block);
    b.forget();
    (tiling.splits_keys() ? merge_warps
     : tiling.column_parts > 1
         ? write_own_columns
         : write_rows)(kernel, item.after_steps(), attention.softmax, attention.output.values);
  });
  clear_padding(kernel);
}

}  // namespace attngen::codegen
