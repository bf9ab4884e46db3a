#include "codegen/algorithm/queries.h"

#include <bit>
#include <cmath>

#include "codegen/algorithm/cache_reader.h"

namespace attngen::codegen {
namespace {

constexpr int kFractionBits = 23;
constexpr int kExponentBias = 127;
constexpr int kLargestExponentField = 254;
/// A row's largest magnitude is moved to this binade, one below f16's last.
constexpr int kHalfBinade = 14;
/// The K columns that one widest read of shared memory gives 16 keys.
constexpr int kSliceBytes = 32;

Expr power_of_two(Expr exponent) {
  return bitcast((exponent + kExponentBias) * (1 << kFractionBits));
}

QueryTile::Rows rows_of(const Kernel& kernel, const QueryTile& tile, Expr first, int count,
                        const Layout& layout) {
  return tile.locate(first + kernel.b.row_numbers({{count, 1}, {}, layout}),
                     kernel.problem.group());
}

Expr address_of(const Kernel& kernel, const QueryTile::Rows& rows, Plane plane) {
  return row_address(plane == Plane::Rope ? kernel.args.q_rope : kernel.args.q, rows.token,
                     rows.head);
}

Expr load_queries(const Kernel& kernel, const QueryTile& tile, Expr first, int count,
                  const Layout& layout) {
  return whole_rows(kernel.problem.query_format(),
                    load_query_segments(kernel, tile, first, count, layout),
                    kernel.b.type(kernel.tiling.held.queries), kernel.tiling.chip);
}

void store_queries(const Kernel& kernel, const std::vector<Expr>& segments, Expr region, Expr row) {
  const mlir::Type type = kernel.b.type(kernel.tiling.held.queries);
  for_each_run(
      kernel.problem.query_format(), segments, type, kernel.tiling.chip, [&](int column, Expr run) {
        kernel.b.store_shared(
            run,
            kernel.b.view(kernel.tiling.queries, type, region, column, run.type().shape.column),
            row);
      });
}

}  // namespace

std::vector<Expr> load_query_segments(const Kernel& kernel, const QueryTile& tile, Expr first,
                                      int count, const Layout& layout) {
  Builder& b = kernel.b;
  const QueryTile::Rows rows = rows_of(kernel, tile, first, count, layout);
  return load_segments(b, kernel.problem.query_format(),
                       {count, round_up(kernel.tiling.depth, layout.atom().column)}, layout,
                       [&](Plane plane, int offset_bytes, const TileType& type, int columns) {
                         return b.load_rows(address_of(kernel, rows, plane) + offset_bytes, type,
                                            columns);
                       });
}

void copy_queries(const Kernel& kernel, const QueryTile& tile, Expr first, int count, Expr region,
                  Expr row) {
  const Label label(kernel.b, "queries");
  const SharedRegion& queries = kernel.tiling.queries;
  if (kernel.tiling.held.converts_queries) {
    return store_queries(
        kernel, load_query_segments(kernel, tile, first, count, kernel.tiling.packed_layout()),
        region, row);
  }
  const RowFormat format = kernel.problem.query_format();
  const QueryTile::Rows rows = rows_of(kernel, tile, first, count,
                                       kernel.tiling.copy_layout(queries, kernel.problem.head_dim));
  for (const Segment& segment : format.segments()) {
    kernel.b.copy(address_of(kernel, rows, segment.plane), 0, rows.valid, segment.columns,
                  view_of_segment(kernel.b, format, segment, queries, region), row);
  }
}

Queries::Queries(const Kernel& kernel, const QueryTile& tile)
    : kernel_(kernel), scale_(cache_scale(kernel, kernel.args.cache.k_scale, tile.kv_head)) {
  Builder& b = kernel.b;
  const Tiling& tiling = kernel.tiling;
  const Label label(b, "queries");
  if (is_fp8(kernel.problem.q_type) && !kernel.problem.packs_queries()) {
    Expr own = b.f32(1);
    const auto load = [&] { own = scale_of_head(kernel.args.q_scale, tile.kv_head); };
    // The indexer's weights may hold it.
    kernel.problem.op == Op::Index ? b.when(~equal(kernel.args.q_scale.address, 0), {&own}, load)
                                   : load();
    scale_ = scale_ ? scale_ * own : own;
  }
  if (!tiling.copies_queries() && tiling.shares_queries) {
    // Warps that have the same rows load some each.
    const Layout layout = tiling.held.converts_queries
                              ? tiling.packed_layout()
                              : tiling.copy_layout(tiling.queries, kernel.problem.head_dim);
    const int rows = std::max(
        layout.lane_rows(),
        tiling.warp_rows / static_cast<int>(std::bit_floor<unsigned>(tiling.column_parts)));
    first_passing_row_ = b.warp() / kernel.row_warps() * rows;
    passing_ = load_query_segments(kernel, tile,
                                   kernel.first_warp_row() + first_passing_row_ % tiling.warp_rows,
                                   rows, layout);
    return;
  }
  if (!tiling.copies_queries()) {
    loaded_ = load_queries(kernel, tile, kernel.first_warp_row(), tiling.warp_rows,
                           tiling.layouts.stored_query);
    return;
  }
  buffer_ = b.view(tiling.queries, b.type(tiling.held.queries), region_index());
  if (tiling.has_loaders()) return;
  b.when(equal(region_index(), b.warp()), {}, [&] {
    copy_queries(kernel, tile, kernel.first_warp_row(), tiling.warp_rows, region_index(), 0);
  });
}

Expr Queries::region_index() const {
  const Tiling& tiling = kernel_.tiling;
  return tiling.splits_keys() || tiling.has_loaders() ? kernel_.b.i32(0) : kernel_.b.warp();
}

int Queries::slice_columns() const {
  const Tiling& tiling = kernel_.tiling;
  if (tiling.matrix_warps > 1) return tiling.depth;
  const int columns =
      std::max(kSliceBytes / size_bytes(tiling.held.cache), tiling.layouts.key.atom().column);
  // Of so few rows, only twice the columns fill a lane's widest read.
  const bool doubles = tiling.parks_queries && tiling.warp_rows == layout::Swizzle::kLeastRows &&
                       tiling.depth % (2 * columns) == 0;
  return doubles ? 2 * columns : columns;
}

Expr Queries::parking_place(int column) const {
  const SharedRegion& region = kernel_.tiling.queries;
  return region_index() * region.size_bytes() +
         (region.offset_bytes + column * region.rows * size_bytes(kernel_.tiling.query_type));
}

bool Queries::are_normalised() const {
  return kernel_.tiling.held.queries == DType::BF16 && kernel_.tiling.query_type == DType::F16;
}

Expr Queries::take_multiplier(Expr largest) {
  Builder& b = kernel_.b;
  Expr multiplier = b.f32(1);
  if (scale_) {
    // The largest dot product must give the largest score, so Q takes the scale's sign.
    multiplier = select(scale_ < 0, -multiplier, multiplier);
    score_factor_ = score_factor_ * abs(scale_);
  }
  if (are_normalised()) {
    // A power of two per row fits bf16's range into f16's, and rounds nothing that matters.
    const Expr field = bitcast(largest) / (1 << kFractionBits);
    const Expr excess =
        min(max(field, kHalfBinade + 1), kLargestExponentField) - (kExponentBias + kHalfBinade);
    multiplier = multiplier * power_of_two(-excess);
    score_factor_ = score_factor_ * convert(power_of_two(excess), b.getF32Type(),
                                            kernel_.tiling.layouts.scores.per_row());
  }
  // A factor of 0 would turn a masked -inf into NaN.
  constexpr float kLeast = std::numeric_limits<float>::min();
  score_factor_ = select(score_factor_ < kLeast, kLeast, score_factor_);
  return multiplier;
}

Expr Queries::to_product_type(Expr queries) {
  Builder& b = kernel_.b;
  const Tiling& tiling = kernel_.tiling;
  const DType type = tiling.held.queries;
  if (!scale_ && type == tiling.query_type) return queries;
  const int exponent = is_fp8(type) ? tiling.chip.widening_exponent(tiling.chip.target, type) : 0;
  if (is_fp8(type))
    queries = convert(queries, b.getF16Type(), tiling.layouts.stored_query, exponent);
  const Expr exact = convert(queries, b.getF32Type());
  const Expr multiplier = take_multiplier(row_max(abs(exact))) * std::ldexp(1.0F, -exponent);
  return convert(exact * multiplier, b.type(tiling.query_type), tiling.layouts.query);
}

bool Queries::are_rewritten() const {
  const Tiling& tiling = kernel_.tiling;
  return tiling.shares_queries && (scale_ || tiling.held.queries != tiling.query_type);
}

// A slab at a time, as whole rows could spill.
void Queries::rewrite() {
  Builder& b = kernel_.b;
  const Tiling& tiling = kernel_.tiling;
  const Expr row = kernel_.first_warp_row();
  const int bytes = tiling.queries.element_bytes;
  const int columns = layout::Swizzle{0, tiling.queries.columns * bytes}.slab_bytes() / bytes;
  const auto slab = [&](DType type, Expr column) {
    return b.view(tiling.queries, b.type(type), 0, column, columns);
  };
  const auto load = [&](Expr column) {
    const Layout& layout = tiling.layouts.stored_query;
    const Expr held = b.load_shared(slab(tiling.held.queries, column), row, 0,
                                    {tiling.warp_rows, columns}, layout);
    return convert(tiling.in_fp8() ? convert(held, b.getF16Type(), layout) : held, b.getF32Type());
  };
  Expr largest =
      b.fill({{tiling.warp_rows, 1}, b.getF32Type(), tiling.layouts.stored_query.per_row()}, 0);
  if (are_normalised()) {
    b.loop(0, tiling.depth, columns, {&largest},
           [&](Expr column) { largest = max(largest, row_max(abs(load(column)))); });
  }
  const Expr multiplier = take_multiplier(largest);
  Expr end = tiling.held.queries != tiling.query_type
                 ? b.i32(tiling.depth)
                 : select(any(scale_ < 0), tiling.depth, b.i32(0));
  if (tiling.reads_own_columns()) {
    b.barrier(tile::Scope::Block);
    end = select(b.warp() < kernel_.row_warps(), end, 0);
  }
  b.loop(0, end, columns, {}, [&](Expr column) {
    const Expr converted =
        convert(load(column) * multiplier, b.type(tiling.query_type), tiling.layouts.query);
    b.barrier(tile::Scope::Warp);
    b.store_shared(converted, slab(tiling.query_type, column), row);
  });
}

Expr Queries::buffer() const {
  return kernel_.b.view(kernel_.tiling.queries, kernel_.b.type(kernel_.tiling.query_type));
}

void Queries::prepare() {
  Builder& b = kernel_.b;
  const Tiling& tiling = kernel_.tiling;
  const Label label(b, "queries");
  score_factor_ = kernel_.args.scale;
  if (!passing_.empty()) {
    b.when(first_passing_row_ < tiling.warp_rows, {}, [&] {
      store_queries(kernel_, passing_, 0, kernel_.first_warp_row() + first_passing_row_);
    });
    if (are_rewritten()) b.barrier(tile::Scope::Block);
  }
  if (are_rewritten()) rewrite();
  if (tiling.shares_queries) return;
  const Expr row = tiling.has_loaders() ? kernel_.first_warp_row() : b.i32(0);
  const Expr all =
      to_product_type(loaded_ ? loaded_
                              : b.load_shared(buffer_, row, 0, {tiling.warp_rows, tiling.depth},
                                              tiling.layouts.stored_query));
  if (tiling.parks_queries) b.barrier(tile::Scope::Warp);  // Parking overwrites what was just read.
  for (int column = 0; column < tiling.depth; column += slice_columns()) {
    slices_.push_back(slice(all, column, std::min(slice_columns(), tiling.depth - column)));
    if (tiling.parks_queries) b.park(slices_.back(), parking_place(column));
  }
}

Expr Queries::read(int column) const {
  const Tiling& tiling = kernel_.tiling;
  const Label label(kernel_.b, "queries");
  if (tiling.shares_queries) {
    return kernel_.b.load_shared(
        buffer(), kernel_.first_warp_row(), column,
        {tiling.warp_rows, std::min(slice_columns(), tiling.depth - column)},
        tiling.layouts.stored_query);
  }
  const Expr held = slices_[column / slice_columns()];
  if (!tiling.parks_queries) return held;
  return kernel_.b.unpark(held.value().getType(), parking_place(column));
}

}  // namespace attngen::codegen
