#include "codegen/algorithm/token_scales.h"

#include <numeric>

namespace attngen::codegen {
namespace {

constexpr float kLeastUnit = std::numeric_limits<float>::min();

}  // namespace

TokenScales::TokenScales(const Kernel& kernel, const WorkItem& item, const KeyPlaces& places,
                         const TileType& scores)
    : kernel_(kernel),
      item_(item),
      places_(places),
      columns_(scores.per_column()),
      loaded_{columns_.shape, columns_.element,
              columns_.layout.without_copies(columns_.shape.column)},
      bases_{places.base(&Cache::k_scale), places.base(&Cache::v_scale)},
      next_page_(page_of(kernel.b.i32(0))),
      next_(load(kernel.b.i32(0), next_page_)),
      page_(page_of(kernel.b.i32(1))),
      unit_(kernel.b.f32(kLeastUnit)),
      inverse_unit_(kernel.b.f32(1 / kLeastUnit)) {}

void TokenScales::carry(Variables& variables) {
  variables.insert(variables.end(), {&next_.keys, &next_.values, &unit_, &inverse_unit_});
  if (page_) variables.insert(variables.end(), {&next_page_, &page_});
}

Expr TokenScales::keys_of(Expr step) const {
  return first_warp_key(kernel_, item_, step) + kernel_.b.column_numbers(loaded_);
}

Expr TokenScales::page_of(Expr step) const {
  const int unit = std::gcd(std::max(kernel_.problem.page_size, 1), kernel_.tiling.warp_keys);
  return places_.page_of(first_warp_key(kernel_, item_, step) +
                         kernel_.b.column_numbers(loaded_) / unit * unit);
}

/// A key that no query sees may have no memory, so it reads a word that is there. In a page any
/// slot will do, which keeps a lane's slot the same from step to step.
TokenScales::Scales TokenScales::load(Expr step, Expr page) const {
  const Expr key = page ? keys_of(step) : item_.keys.nearest(keys_of(step));
  const auto from = [&](Expr base, CacheTensor tensor) {
    Expr address = base + places_.offset(tensor, key, page);
    if (kernel_.problem.is_indexed()) {
      address = select(is_seen(step, page), address, kernel_.args.q.address);
    }
    return kernel_.b.load(address, loaded_.element);
  };
  return {from(bases_.keys, &Cache::k_scale), from(bases_.values, &Cache::v_scale)};
}

Expr TokenScales::is_seen(Expr step, Expr page) const {
  return places_.without_blanks(
      item_.keys.contains(first_warp_key(kernel_, item_, step), kernel_.b.column_numbers(loaded_)),
      page);
}

void TokenScales::advance(Expr step) {
  const Label label(kernel_.b, "scales");
  current_ = std::exchange(next_, load(step + 1, page_));
  const Expr page = std::exchange(next_page_, std::exchange(page_, page_of(step + 2)));
  if (kernel_.problem.is_indexed())
    current_.values = select(is_seen(step, page), current_.values, 0);
}

// The mask replaces such a key's score, but its weight of 0 would not absorb a NaN.
void TokenScales::drop_unseen(Expr step) {
  if (kernel_.problem.kv_layout != KvLayout::Paged) return;
  current_.values = select(is_seen(step, {}), current_.values, 0);
}

Expr TokenScales::per_column(Expr scales) const {
  return convert(scales, columns_.element, columns_.layout);
}

Expr TokenScales::for_scores() const { return per_column(current_.keys); }

Expr TokenScales::raise_unit(Expr& sums) {
  const Expr sizes = abs(current_.values);
  const Expr rises = any(sizes > unit_);
  kernel_.b.when(rises, {&unit_, &inverse_unit_, &sums}, [&] {
    const Expr largest = row_max(sizes);
    inverse_unit_ = bitcast(uniform(bitcast(1 / largest)));
    sums = sums * (unit_ * inverse_unit_);
    unit_ = largest;
  });
  return rises;
}

Expr TokenScales::for_weights() const { return per_column(current_.values * inverse_unit_); }

}  // namespace attngen::codegen
