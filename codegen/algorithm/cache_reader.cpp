#include "codegen/algorithm/cache_reader.h"

#include <cmath>
#include <numeric>

namespace attngen::codegen {
namespace {

int widening_exponent(const Kernel& kernel) {
  const Chip& chip = kernel.tiling.chip;
  const DType type = kernel.problem.kv_type;
  return is_fp8(type) ? chip.widening_exponent(chip.target, type) : 0;
}

}  // namespace

Expr cache_origin(const Kernel& kernel, Expr request) {
  Builder& b = kernel.b;
  const auto& args = kernel.args;
  if (kernel.problem.page_size == 0) return b.load_i32(args.kv_start, request);
  Expr offset = wide(request) * args.page_table.row_stride;
  b.when(~equal(args.page_start, 0), {&offset},
         [&] { offset = wide(b.load_i32(args.page_start, request)) * 4; });
  return args.page_table.address + offset;
}

CacheReader CacheReader::for_keys(const Kernel& kernel, const WorkItem& item, Expr origin) {
  const Tiling& tiling = kernel.tiling;
  return {kernel,
          item,
          origin,
          {kernel.args.k, kernel.problem.head_dim, tiling.keys, tiling.layouts.stored_key,
           tiling.layouts.key}};
}

CacheReader CacheReader::for_values(const Kernel& kernel, const WorkItem& item, Expr origin) {
  const Tiling& tiling = kernel.tiling;
  return {kernel,
          item,
          origin,
          {kernel.args.v, kernel.problem.v_head_dim, tiling.values, tiling.layouts.stored_value,
           tiling.layouts.value}};
}

CacheReader::CacheReader(const Kernel& kernel, const WorkItem& item, Expr origin, Source source)
    : kernel_(kernel),
      item_(item),
      source_(std::move(source)),
      layout_(kernel.tiling.route == Route::Registers
                  ? source_.stored
                  : kernel.tiling.copy_layout(source_.region, source_.columns)),
      run_keys_(std::gcd(kernel.tiling.copied_keys, kernel.problem.page_size)),
      gathers_(run_keys_ % std::max(layout::Swizzle::kLeastRows, layout_.lane_rows()) != 0) {
  if (gathers_) run_keys_ = kernel.tiling.copied_keys;
  const bool paged = kernel.problem.page_size > 0;
  base_ = row_address(source_.tensor, paged ? kernel.b.i32(0) : origin, item.queries.kv_head);
  if (paged) page_table_ = origin;
}

Expr CacheReader::first_key(Expr step, int run) const {
  return item_.keys.first_key(step) + kernel_.b.warp() * kernel_.tiling.copied_keys +
         run * run_keys_;
}

Expr CacheReader::rows(int count) const { return kernel_.b.row_numbers({{count, 1}, {}, layout_}); }

Expr CacheReader::buffer(Expr stage) const {
  return kernel_.b.view(source_.region, kernel_.b.type(kernel_.problem.kv_type), stage);
}

Expr CacheReader::paged_key(Expr step, int run) const {
  return gathers_ ? first_key(step, run) + rows(run_keys_) : first_key(step, run);
}

CacheReader::Pages CacheReader::look_up(Expr step) const {
  Pages pages;
  for (int run = 0; page_table_ && run * run_keys_ < kernel_.tiling.copied_keys; ++run) {
    const Expr key = item_.keys.nearest(paged_key(step, run));
    pages.push_back(kernel_.b.load_i32(page_table_, key / kernel_.problem.page_size));
  }
  return pages;
}

Expr CacheReader::run_address(Expr step, const Pages& pages, int run) const {
  const TensorParameter<Expr>& tensor = source_.tensor;
  if (pages.empty()) return base_ + wide(first_key(step, run)) * tensor.row_stride;
  return base_ + wide(pages[run]) * tensor.outer_stride +
         wide(paged_key(step, run) % kernel_.problem.page_size) * tensor.row_stride;
}

void CacheReader::copy(Expr step, const Pages& pages, Expr stage) const {
  Builder& b = kernel_.b;
  const Expr to = buffer(stage);
  for (int run = 0; run * run_keys_ < kernel_.tiling.copied_keys; ++run) {
    b.copy(run_address(step, pages, run), gathers_ ? 0 : source_.tensor.row_stride,
           item_.keys.contains(first_key(step, run), rows(run_keys_)), source_.columns, to,
           b.warp() * kernel_.tiling.copied_keys + run * run_keys_);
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
                 b.type(kernel_.problem.product_type()), source_.widened,
                 widening_exponent(kernel_));
}

Expr cache_scale(const Kernel& kernel, Expr scale_address) {
  if (!is_fp8(kernel.problem.kv_type)) return {};
  return kernel.b.load(scale_address, kernel.b.getF32Type()) *
         std::ldexp(1.0, -widening_exponent(kernel));
}

}  // namespace attngen::codegen
