#include "codegen/algorithm/cache_reader.h"

#include <cmath>

namespace attngen::codegen {
namespace {

int widening_exponent(const Kernel& kernel) {
  const Chip& chip = kernel.tiling.chip;
  const DType type = kernel.problem.kv_type;
  return type != kernel.tiling.cache_type ? chip.widening_exponent(chip.target, type) : 0;
}

}  // namespace

CacheReader CacheReader::for_keys(const Kernel& kernel, const WorkItem& item,
                                  const KeyPlaces& places) {
  const Tiling& tiling = kernel.tiling;
  return {kernel,
          item,
          places,
          {kernel.args.k, kernel.problem.head_dim, tiling.keys, tiling.layouts.stored_key,
           tiling.layouts.key}};
}

CacheReader CacheReader::for_values(const Kernel& kernel, const WorkItem& item,
                                    const KeyPlaces& places) {
  const Tiling& tiling = kernel.tiling;
  return {kernel,
          item,
          places,
          {kernel.args.v, kernel.problem.v_head_dim, tiling.values, tiling.layouts.stored_value,
           tiling.layouts.value}};
}

CacheReader::CacheReader(const Kernel& kernel, const WorkItem& item, const KeyPlaces& places,
                         Source source)
    : kernel_(kernel),
      item_(item),
      places_(places),
      source_(std::move(source)),
      layout_(kernel.tiling.route == Route::Registers
                  ? source_.stored
                  : kernel.tiling.copy_layout(source_.region, source_.columns)),
      run_keys_(kernel.tiling.run_keys()),
      gathers_(run_keys_ % std::max(layout::Swizzle::kLeastRows, layout_.lane_rows()) != 0) {
  if (gathers_) run_keys_ = kernel.tiling.copied_keys;
  base_ = places.base(source_.tensor);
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
  for (int run = 0; kernel_.problem.page_size > 0 && run * run_keys_ < kernel_.tiling.copied_keys;
       ++run) {
    pages.push_back(places_.page_of(run_keys(step, run)));
  }
  return pages;
}

Expr CacheReader::run_address(Expr step, const Pages& pages, int run) const {
  return base_ +
         places_.offset(source_.tensor, run_keys(step, run), pages.empty() ? Expr() : pages[run]);
}

void CacheReader::copy(Expr step, const Pages& pages, Expr stage) const {
  Builder& b = kernel_.b;
  const Expr to = buffer(stage);
  for (int run = 0; run * run_keys_ < kernel_.tiling.copied_keys; ++run) {
    b.copy(run_address(step, pages, run), gathers_ ? 0 : source_.tensor.row_stride,
           item_.keys.contains(first_key(step, run), rows(run_keys_)), source_.columns, to,
           kernel_.loading_warp() * kernel_.tiling.copied_keys + run * run_keys_);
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

Expr CacheReader::fetch(Expr step, const Pages& pages) const {
  Builder& b = kernel_.b;
  const int keys = kernel_.tiling.copied_keys;
  llvm::SmallVector<Expr> addresses;
  for (int run = 0; run * run_keys_ < keys; ++run)
    addresses.push_back(run_address(step, pages, run));
  return b.fetch(addresses, gathers_ ? 0 : source_.tensor.row_stride,
                 item_.keys.contains(first_key(step, 0), rows(keys)), source_.columns,
                 {{keys, source_.region.columns}, b.type(kernel_.problem.kv_type), layout_});
}

void CacheReader::publish(Expr fetched) const {
  kernel_.b.store_shared(fetched, buffer(0), kernel_.b.warp() * kernel_.tiling.copied_keys);
}

Expr CacheReader::read(Expr held, Coord first, Coord shape) const {
  Builder& b = kernel_.b;
  const Tiling& tiling = kernel_.tiling;
  const Expr row = (tiling.splits_keys() ? b.warp() * tiling.warp_keys : b.i32(0)) + first.row;
  return convert(tiling.route == Route::Registers
                     ? slice(held, first, shape)
                     : b.load_shared(buffer(held), row, first.column, shape, source_.stored),
                 b.type(tiling.cache_type), source_.widened, widening_exponent(kernel_));
}

Expr cache_scale(const Kernel& kernel, const TensorParameter<Expr>& scales, Expr kv_head) {
  Builder& b = kernel.b;
  if (!is_fp8(kernel.problem.kv_type)) return {};
  const KvScale scope = kernel.problem.kv_scale;
  const Expr scale = scope == KvScale::Token
                         ? b.f32(1)
                         : b.load_f32(scales.address, scope == KvScale::Head ? kv_head : b.i32(0));
  return scale * std::ldexp(1.0, -widening_exponent(kernel));
}

}  // namespace attngen::codegen
