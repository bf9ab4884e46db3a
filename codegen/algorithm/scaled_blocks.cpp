#include "codegen/algorithm/scaled_blocks.h"

#include "codegen/algorithm/queries.h"
#include "codegen/algorithm/row_parts.h"

namespace attngen::codegen {

ScaledBlocks::ScaledBlocks(const Kernel& kernel, const QueryTile& tile)
    : kernel_(kernel), matrix_(*kernel.tiling.chip.scaled_matrix) {
  const std::vector<Expr> parts =
      load_query_parts(kernel, tile, kernel.first_warp_row(), kernel.tiling.warp_rows, matrix_.b);
  queries_ = parts.front();
  for (int step = 0; step < kScaleWords; ++step) {
    query_scales_.push_back(scales_of(scale_word(parts.back(), step), step));
  }
}

// The bytes after the last scale may hold anything, and 255 would be NaN.
Expr ScaledBlocks::scales_of(Expr word, int step) const {
  const TileType type{{word.type().shape.row, matrix_.a.per_row_and_lane().atom().column},
                      {},
                      matrix_.a.per_row_and_lane()};
  if (step + 1 == kScaleWords) word = word & 0xFFFF;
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
                                   {tiling.warp_keys, kScaleWords},
                                   matrix_.a.per_row().widened_to(kScaleWords).sorted());
  for (int step = 0; step < kScaleWords; ++step) {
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
