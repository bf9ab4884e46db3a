#include "codegen/algorithm/scaled_blocks.h"

#include "codegen/algorithm/queries.h"
#include "codegen/format/decode.h"

namespace attngen::codegen {

ScaledBlocks::ScaledBlocks(const Kernel& kernel, const QueryTile& tile)
    : kernel_(kernel),
      matrix_(*kernel.tiling.chip.scaled_matrix()),
      format_(kernel.problem.key_format()) {
  const std::vector<Expr> loaded = load_query_segments(kernel, tile, kernel.first_warp_row(),
                                                       kernel.tiling.warp_rows, matrix_.b);
  queries_ = loaded.front();
  for (int step = 0; step < format_.scale_words(); ++step) {
    query_scales_.push_back(scales_of(scale_word(loaded.back(), step), step));
  }
}

// The bytes after the last scale may hold anything, and 255 would be NaN.
Expr ScaledBlocks::scales_of(Expr word, int step) const {
  const TileType type{{word.type().shape.row, matrix_.a.per_row_and_lane().atom().column},
                      {},
                      matrix_.a.per_row_and_lane()};
  const int bits = format_.scale_count() * format_.scales()->stride_bits - 32 * step;
  if (bits < 32) word = word & ((1 << bits) - 1);
  return word >> kernel_.b.column_numbers(type) * 8 & 0xFF;
}

void ScaledBlocks::publish(const std::vector<Expr>& fetched) const {
  Builder& b = kernel_.b;
  const Tiling& tiling = kernel_.tiling;
  for (auto [part, region] :
       {std::pair(fetched.front(), tiling.codes), {fetched.back(), tiling.code_scales}}) {
    b.store_shared(part, b.view(region, part.type().element), b.warp() * tiling.copied_keys);
  }
}

Expr ScaledBlocks::add_products(Expr sums) const {
  Builder& b = kernel_.b;
  const Tiling& tiling = kernel_.tiling;
  const int depth = matrix_.a.atom().column;
  const Expr words = b.load_shared(b.view(tiling.code_scales, b.getI32Type()), 0, 0,
                                   {tiling.warp_keys, format_.scale_words()},
                                   matrix_.a.per_row().widened_to(format_.scale_words()).sorted());
  for (int step = 0; step < format_.scale_words(); ++step) {
    const Expr keys = b.load_shared(b.view(tiling.codes, queries_.type().element), 0, step * depth,
                                    {tiling.warp_keys, depth}, matrix_.a);
    sums = b.make<tile::ScaledMmaOp>(sums.value().getType(),
                                     slice(queries_, step * depth, depth).value(),
                                     query_scales_[step].value(), keys.value(),
                                     scales_of(column_of(words, step), step).value(), sums.value());
  }
  return sums;
}

}  // namespace attngen::codegen
