#include "codegen/algorithm/cache_reader.h"

#include <cmath>

namespace attngen::codegen {
namespace {

int widening_exponent(const Kernel& kernel) {
  const Chip& chip = kernel.tiling.chip;
  const std::optional<DType> type = kernel.tiling.widened_type();
  return type ? chip.widening_exponent(chip.target, *type) : 0;
}

}  // namespace

CacheReader CacheReader::for_keys(const Kernel& kernel, const WorkItem& item,
                                  const KeyPlaces& places) {
  const Tiling& tiling = kernel.tiling;
  return {kernel,
          item,
          places,
          {&Cache::k, "keys", kernel.problem.key_format(), kernel.problem.head_dim, tiling.keys,
           tiling.layouts.stored_key, tiling.layouts.key}};
}

CacheReader CacheReader::for_values(const Kernel& kernel, const WorkItem& item,
                                    const KeyPlaces& places) {
  const Tiling& tiling = kernel.tiling;
  return {kernel,
          item,
          places,
          {&Cache::v, "values",
           RowFormat::stored(KvFormat::Plain, kernel.problem.kv_type, kernel.problem.v_head_dim),
           kernel.problem.v_head_dim, tiling.values, tiling.layouts.stored_value,
           tiling.layouts.value}};
}

CacheReader::CacheReader(const Kernel& kernel, const WorkItem& item, const KeyPlaces& places,
                         Source source)
    : kernel_(kernel),
      item_(item),
      places_(places),
      source_(std::move(source)),
      layout_(kernel.tiling.held.converts_keys ? kernel.tiling.packed_layout()
              : !kernel.tiling.shares_keys
                  ? source_.stored
                  : kernel.tiling.copy_layout(source_.region, source_.columns)),
      keys_(kernel.tiling.copied_keys),
      run_keys_(kernel.tiling.run_keys()),
      gathers_(run_keys_ % std::max(layout::Swizzle::kLeastRows, layout_.lane_rows()) != 0) {
  if (gathers_) run_keys_ = kernel.tiling.copied_keys;
  base_ = places.base(source_.tensor);
  if (source_.format.has_rope_plane()) rope_base_ = places.base(&Cache::k_rope);
}

CacheReader CacheReader::piece(int index, int count) const {
  CacheReader piece = *this;
  piece.keys_ = keys_ / count;
  piece.skipped_keys_ = index * piece.keys_;
  piece.run_keys_ = std::gcd(run_keys_, piece.keys_);
  return piece;
}

Expr CacheReader::first_row() const {
  return kernel_.loading_warp() * kernel_.tiling.copied_keys + skipped_keys_;
}

Expr CacheReader::first_key(Expr step, int run) const {
  return item_.keys.first_key(step) + first_row() + run * run_keys_;
}

Expr CacheReader::rows(int count) const { return kernel_.b.row_numbers({{count, 1}, {}, layout_}); }

Expr CacheReader::buffer(Expr stage) const {
  return kernel_.b.view(source_.region, kernel_.b.type(kernel_.tiling.held.cache), stage);
}

Expr CacheReader::run_keys(Expr step, int run) const {
  return gathers_ ? first_key(step, run) + rows(run_keys_) : first_key(step, run);
}

CacheReader::Pages CacheReader::look_up(Expr step) const {
  const Label label(kernel_.b, "pages");
  Pages pages;
  for (int run = 0; places_.has_pages() && run * run_keys_ < keys_; ++run) {
    pages.push_back(places_.page_of(run_keys(step, run)));
  }
  return pages;
}

Expr CacheReader::run_address(Plane plane, Expr step, const Pages& pages, int run) const {
  const bool is_rope = plane == Plane::Rope;
  return (is_rope ? rope_base_ : base_) + places_.offset(is_rope ? &Cache::k_rope : source_.tensor,
                                                         run_keys(step, run),
                                                         pages.empty() ? Expr() : pages[run]);
}

Expr CacheReader::run_stride(Plane plane) const {
  const Cache& cache = kernel_.args.cache;
  return gathers_ ? 0 : (plane == Plane::Rope ? cache.k_rope : cache.*source_.tensor).row_stride;
}

Expr CacheReader::mask(Expr step, const Pages& pages, int run, int count) const {
  return places_.without_blanks(item_.keys.contains(first_key(step, run), rows(count)),
                                pages.empty() ? Expr() : pages[run]);
}

void CacheReader::copy(Expr step, const Pages& pages, Expr stage) const {
  Builder& b = kernel_.b;
  const Label label(b, source_.label);
  for (const Segment& segment : source_.format.segments()) {
    const Expr to = view_of_segment(b, source_.format, segment, source_.region, stage);
    for (int run = 0; run * run_keys_ < keys_; ++run) {
      const Expr address = run_address(segment.plane, step, pages, run);
      b.copy(address, run_stride(segment.plane), mask(step, pages, run, run_keys_), segment.columns,
             to, first_row() + run * run_keys_);
    }
  }
}

Expr CacheReader::are_all_seen(Expr step) const {
  return item_.keys.contains_all(first_key(step, 0), keys_);
}

void CacheReader::copy_boxes(Expr map, Expr step, const Pages& pages, Expr stage,
                             Expr signal) const {
  const Label label(kernel_.b, source_.label);
  const int keys = keys_;
  for (int run = 0; run * run_keys_ < keys; ++run) {
    kernel_.b.copy_boxes(
        map, places_.coordinates(first_key(step, run), pages.empty() ? Expr() : pages[run]),
        buffer(stage), first_row() + run * run_keys_, run_keys_, signal);
  }
}

std::vector<Expr> CacheReader::fetch(Expr step, const Pages& pages) const {
  Builder& b = kernel_.b;
  const Label label(b, source_.label);
  const int keys = keys_;
  const Expr seen = mask(step, pages, 0, keys);
  return load_segments(b, source_.format, {keys, source_.region.columns}, layout_,
                       [&](Plane plane, int offset_bytes, const TileType& type, int columns) {
                         llvm::SmallVector<Expr> addresses;
                         for (int run = 0; run * run_keys_ < keys; ++run) {
                           addresses.push_back(run_address(plane, step, pages, run) + offset_bytes);
                         }
                         return b.fetch(addresses, run_stride(plane), seen, columns, type);
                       });
}

void CacheReader::publish(const std::vector<Expr>& fetched, Expr stage) const {
  Builder& b = kernel_.b;
  const Label label(b, source_.label);
  const mlir::Type type = b.type(kernel_.tiling.held.cache);
  const Expr row = first_row();
  if (kernel_.tiling.held.leaves_exponent) {
    // Slab by slab, as whole rows would spill once widened.
    for (int column = 0; column < source_.columns; column += kConvertedColumns) {
      const Expr codes = slice(fetched[0], column, kConvertedColumns);
      b.store_shared(convert(codes, type, layout_, widening_exponent(kernel_)),
                     b.view(source_.region, type, stage, column, kConvertedColumns), row);
    }
    return;
  }
  if (!source_.format.scales()) return b.store_shared(join(fetched), buffer(stage), row);
  for_each_run(source_.format, fetched, type, kernel_.tiling.chip, [&](int column, Expr run) {
    b.store_shared(run, b.view(source_.region, type, stage, column, run.type().shape.column), row);
  });
}

Expr CacheReader::read(Expr held, Coord first, Coord shape) const {
  Builder& b = kernel_.b;
  const Label label(b, source_.label);
  const Tiling& tiling = kernel_.tiling;
  const Expr row = (tiling.splits_keys() ? b.warp() * tiling.warp_keys : b.i32(0)) + first.row;
  return convert(tiling.shares_keys
                     ? b.load_shared(buffer(held), row, first.column, shape, source_.stored)
                     : slice(held, first, shape),
                 b.type(tiling.cache_type), source_.widened,
                 tiling.held.converts_keys ? 0 : widening_exponent(kernel_));
}

Expr cache_scale(const Kernel& kernel, const TensorParameter<Expr>& scales, Expr kv_head) {
  Builder& b = kernel.b;
  if (!is_fp8(kernel.tiling.held.cache) && !kernel.tiling.widened_type()) return {};
  const KvScale scope = kernel.tiling.held.scale;
  const Expr scale = scope == KvScale::Token
                         ? b.f32(1)
                         : b.load_f32(scales.address, scope == KvScale::Head ? kv_head : b.i32(0));
  return scale * std::ldexp(1.0, -widening_exponent(kernel));
}

}  // namespace attngen::codegen
