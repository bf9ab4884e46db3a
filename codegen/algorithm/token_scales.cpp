#include "codegen/algorithm/token_scales.h"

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
      next_(load(kernel.b.i32(0), places.page_of(keys_of(kernel.b.i32(0))))),
      page_(places.page_of(keys_of(kernel.b.i32(1)))),
      unit_(kernel.b.f32(kLeastUnit)),
      inverse_unit_(kernel.b.f32(1 / kLeastUnit)) {}

void TokenScales::carry(Variables& variables) {
  variables.insert(variables.end(), {&next_.keys, &next_.values, &unit_, &inverse_unit_});
  if (page_) variables.push_back(&page_);
}

Expr TokenScales::keys_of(Expr step) const {
  return first_warp_key(kernel_, item_, step) + kernel_.b.column_numbers(loaded_);
}

/// A key that no query sees borrows a neighbour's scale, as its own may be NaN or unmapped.
TokenScales::Scales TokenScales::load(Expr step, Expr page) const {
  const Expr key = item_.keys.nearest(keys_of(step));
  const auto from = [&](Expr base, CacheTensor tensor) {
    const Expr address = base + places_.offset(tensor, key, page);
    if (!kernel_.problem.is_indexed()) return kernel_.b.load(address, loaded_.element);
    // A blank in the list has no scale, so it reads a word that is there and drops it.
    const Expr safe = select(page >= 0, address, kernel_.args.q.address);
    return select(page >= 0, kernel_.b.load(safe, loaded_.element), 0);
  };
  return {from(bases_.keys, &Cache::k_scale), from(bases_.values, &Cache::v_scale)};
}

void TokenScales::advance(Expr step) {
  current_ = std::exchange(next_, load(step + 1, page_));
  page_ = places_.page_of(keys_of(step + 2));
}

Expr TokenScales::per_column(Expr scales) const {
  return convert(scales, columns_.element, columns_.layout);
}

Expr TokenScales::for_scores() const { return per_column(current_.keys); }

Expr TokenScales::for_weights(Expr& sums) {
  const Expr sizes = abs(current_.values);
  kernel_.b.when(any(sizes > unit_), {&unit_, &inverse_unit_, &sums}, [&] {
    const Expr largest = row_max(sizes);
    inverse_unit_ = 1 / largest;
    sums = sums * (unit_ * inverse_unit_);
    unit_ = largest;
  });
  return per_column(current_.values * inverse_unit_);
}

}  // namespace attngen::codegen
