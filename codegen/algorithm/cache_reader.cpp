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
          {&Cache::k, kernel.problem.key_format(), kernel.problem.head_dim, tiling.keys,
           tiling.layouts.stored_key, tiling.layouts.key}};
}

CacheReader CacheReader::for_values(const Kernel& kernel, const WorkItem& item,
                                    const KeyPlaces& places) {
  const Tiling& tiling = kernel.tiling;
  return {kernel,
          item,
          places,
          {&Cache::v,
           {KvFormat::Plain, kernel.problem.kv_type, kernel.problem.v_head_dim},
           kernel.problem.v_head_dim,
           tiling.values,
           tiling.layouts.stored_value,
           tiling.layouts.value}};
}

CacheReader::CacheReader(const Kernel& kernel, const WorkItem& item, const KeyPlaces& places,
                         Source source)
    : kernel_(kernel),
      item_(item),
      places_(places),
      source_(std::move(source)),
      layout_(kernel.problem.unpacks_keys() ? kernel.tiling.packed_layout()
              : kernel.tiling.route == Route::Registers
                  ? source_.stored
                  : kernel.tiling.copy_layout(source_.region, source_.columns)),
      run_keys_(kernel.tiling.run_keys()),
      gathers_(run_keys_ % std::max(layout::Swizzle::kLeastRows, layout_.lane_rows()) != 0) {
  if (gathers_) run_keys_ = kernel.tiling.copied_keys;
  base_ = places.base(source_.tensor);
  if (source_.format.has_rope_tensor()) rope_base_ = places.base(&Cache::k_rope);
}

Expr CacheReader::first_key(Expr step, int run) const {
  return item_.keys.first_key(step) + kernel_.loading_warp() * kernel_.tiling.copied_keys +
         run * run_keys_;
}

Expr CacheReader::rows(int count) const { return kernel_.b.row_numbers({{count, 1}, {}, layout_}); }

Expr CacheReader::buffer(Expr stage) const {
  return kernel_.b.view(source_.region, kernel_.b.type(kernel_.problem.kv_type), stage);
}

Expr CacheReader::run_keys(Expr step, int run) const {
  return gathers_ ? first_key(step, run) + rows(run_keys_) : first_key(step, run);
}

CacheReader::Pages CacheReader::look_up(Expr step) const {
  Pages pages;
  for (int run = 0; places_.has_pages() && run * run_keys_ < kernel_.tiling.copied_keys; ++run) {
    pages.push_back(places_.page_of(run_keys(step, run)));
  }
  return pages;
}

Expr CacheReader::run_address(bool in_rope_tensor, Expr step, const Pages& pages, int run) const {
  return (in_rope_tensor ? rope_base_ : base_) +
         places_.offset(in_rope_tensor ? &Cache::k_rope : source_.tensor, run_keys(step, run),
                        pages.empty() ? Expr() : pages[run]);
}

Expr CacheReader::run_stride(bool in_rope_tensor) const {
  const Cache& cache = kernel_.args.cache;
  return gathers_ ? 0 : (in_rope_tensor ? cache.k_rope : cache.*source_.tensor).row_stride;
}

Expr CacheReader::mask(Expr step, const Pages& pages, int run, int count) const {
  return places_.without_blanks(item_.keys.contains(first_key(step, run), rows(count)),
                                pages.empty() ? Expr() : pages[run]);
}

void CacheReader::copy(Expr step, const Pages& pages, Expr stage) const {
  Builder& b = kernel_.b;
  for (const RowPart& part : source_.format.all_parts()) {
    const Expr to = view_of_part(b, source_.format, part, source_.region, stage);
    for (int run = 0; run * run_keys_ < kernel_.tiling.copied_keys; ++run) {
      const Expr address = run_address(part.in_rope_tensor, step, pages, run);
      b.copy(address, run_stride(part.in_rope_tensor), mask(step, pages, run, run_keys_),
             part.columns, to,
             kernel_.loading_warp() * kernel_.tiling.copied_keys + run * run_keys_);
    }
  }
}

Expr CacheReader::are_all_seen(Expr step) const {
  return item_.keys.contains_all(first_key(step, 0), kernel_.tiling.copied_keys);
}

void CacheReader::copy_boxes(Expr map, Expr step, const Pages& pages, Expr stage,
                             Expr signal) const {
  const int keys = kernel_.tiling.copied_keys;
  for (int run = 0; run * run_keys_ < keys; ++run) {
    kernel_.b.copy_boxes(
        map, places_.coordinates(first_key(step, run), pages.empty() ? Expr() : pages[run]),
        buffer(stage), kernel_.loading_warp() * keys + run * run_keys_, run_keys_, signal);
  }
}

std::vector<Expr> CacheReader::fetch(Expr step, const Pages& pages) const {
  Builder& b = kernel_.b;
  const int keys = kernel_.tiling.copied_keys;
  const Expr seen = mask(step, pages, 0, keys);
  return load_parts(
      b, source_.format, {keys, source_.region.columns}, layout_,
      [&](bool in_rope_tensor, int offset_bytes, const TileType& type, int columns) {
        llvm::SmallVector<Expr> addresses;
        for (int run = 0; run * run_keys_ < keys; ++run) {
          addresses.push_back(run_address(in_rope_tensor, step, pages, run) + offset_bytes);
        }
        return b.fetch(addresses, run_stride(in_rope_tensor), seen, columns, type);
      });
}

void CacheReader::publish(const std::vector<Expr>& fetched, Expr stage) const {
  Builder& b = kernel_.b;
  const mlir::Type type = b.type(kernel_.problem.kv_type);
  const Expr row = kernel_.loading_warp() * kernel_.tiling.copied_keys;
  if (kernel_.problem.stored_kv_type && kernel_.tiling.widened_type()) {
    // Slab by slab, as whole rows would spill once widened.
    for (int column = 0; column < source_.columns; column += kRopeColumns) {
      const Expr codes = slice(fetched[0], column, kRopeColumns);
      b.store_shared(convert(codes, type, layout_, widening_exponent(kernel_)),
                     b.view(source_.region, type, stage, column, kRopeColumns), row);
    }
    return;
  }
  const Expr rows = whole_rows(source_.format, fetched, type, kernel_.tiling.chip);
  if (!is_packed(source_.format.format)) return b.store_shared(rows, buffer(stage), row);
  // The rotary part first, which frees its registers for unpacking the rest.
  for (const RowPart& part : llvm::reverse(source_.format.all_parts())) {
    b.store_shared(slice(rows, part.first_column, part.columns),
                   b.view(source_.region, type, stage, part.first_column, part.columns), row);
  }
}

Expr CacheReader::read(Expr held, Coord first, Coord shape) const {
  Builder& b = kernel_.b;
  const Tiling& tiling = kernel_.tiling;
  const Expr row = (tiling.splits_keys() ? b.warp() * tiling.warp_keys : b.i32(0)) + first.row;
  return convert(tiling.route == Route::Registers
                     ? slice(held, first, shape)
                     : b.load_shared(buffer(held), row, first.column, shape, source_.stored),
                 b.type(tiling.cache_type), source_.widened,
                 kernel_.problem.stored_kv_type ? 0 : widening_exponent(kernel_));
}

Expr cache_scale(const Kernel& kernel, const TensorParameter<Expr>& scales, Expr kv_head) {
  Builder& b = kernel.b;
  if (!is_fp8(kernel.problem.kv_type) && !kernel.tiling.widened_type()) return {};
  const KvScale scope = kernel.problem.kv_scale;
  const Expr scale = scope == KvScale::Token
                         ? b.f32(1)
                         : b.load_f32(scales.address, scope == KvScale::Head ? kv_head : b.i32(0));
  return scale * std::ldexp(1.0, -widening_exponent(kernel));
}

}  // namespace attngen::codegen
