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
      run_keys_(std::gcd(kernel.tiling.copied_keys, kernel.problem.page_size)),
      gathers_(run_keys_ % layout::Swizzle::kPeriodRows != 0) {
  if (gathers_) run_keys_ = kernel.tiling.copied_keys;
  const bool paged = kernel.problem.page_size > 0;
  base_ = row_address(source_.tensor, paged ? kernel.b.i32(0) : origin, item.queries.kv_head);
  if (paged) page_table_ = origin;
}

Expr CacheReader::first_key(Expr step, int run) const {
  return item_.keys.first_key(step) + kernel_.b.warp() * kernel_.tiling.copied_keys +
         run * run_keys_;
}

Expr CacheReader::run_rows() const {
  const Layout layout = kernel_.tiling.copy_layout(source_.region, source_.columns);
  return kernel_.b.row_numbers({{run_keys_, 1}, {}, layout});
}

Expr CacheReader::paged_key(Expr step, int run) const {
  return gathers_ ? first_key(step, run) + run_rows() : first_key(step, run);
}

CacheReader::Pages CacheReader::look_up(Expr step) const {
  Pages pages;
  for (int run = 0; page_table_ && run * run_keys_ < kernel_.tiling.copied_keys; ++run) {
    const Expr key = item_.keys.nearest(paged_key(step, run));
    pages.push_back(kernel_.b.load_i32(page_table_, key / kernel_.problem.page_size));
  }
  return pages;
}

void CacheReader::copy(Expr step, const Pages& pages, Expr stage) const {
  Builder& b = kernel_.b;
  const TensorParameter<Expr>& tensor = source_.tensor;
  const Expr buffer = b.view(source_.region, b.type(kernel_.problem.kv_type), stage);
  for (int run = 0; run * run_keys_ < kernel_.tiling.copied_keys; ++run) {
    const Expr address =
        pages.empty()
            ? base_ + wide(first_key(step, run)) * tensor.row_stride
            : base_ + wide(pages[run]) * tensor.outer_stride +
                  wide(paged_key(step, run) % kernel_.problem.page_size) * tensor.row_stride;
    b.copy(address, gathers_ ? 0 : tensor.row_stride,
           item_.keys.contains(first_key(step, run), run_rows()), source_.columns, buffer,
           b.warp() * kernel_.tiling.copied_keys + run * run_keys_);
  }
}

Expr CacheReader::read(Expr stage, Coord first, Coord shape) const {
  Builder& b = kernel_.b;
  const Tiling& tiling = kernel_.tiling;
  const Expr buffer = b.view(source_.region, b.type(kernel_.problem.kv_type), stage);
  const Expr row = (tiling.splits_keys() ? b.warp() * tiling.warp_keys : b.i32(0)) + first.row;
  return convert(b.load_shared(buffer, row, first.column, shape, source_.stored),
                 b.type(kernel_.problem.product_type()), source_.widened,
                 widening_exponent(kernel_));
}

Expr cache_scale(const Kernel& kernel, Expr scale_address) {
  if (!is_fp8(kernel.problem.kv_type)) return {};
  return kernel.b.load(scale_address, kernel.b.getF32Type()) *
         std::ldexp(1.0, -widening_exponent(kernel));
}

}  // namespace attngen::codegen
