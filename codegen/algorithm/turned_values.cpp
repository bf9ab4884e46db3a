#include "codegen/algorithm/turned_values.h"

namespace attngen::codegen {
namespace {

constexpr int kKeys = 8;

/// Its elements in the order of the buffer: keys first.
Layout with_keys_packed(const Layout& layout) { return layout.packing(layout.per_row().registers); }

}  // namespace

TurnedValues::TurnedValues(Builder& b, const Tiling& tiling)
    : b_(b), tiling_(tiling), element_(b.type(tiling.held.cache)), region_(tiling.values) {
  region_.rows /= kKeys;
  region_.columns *= kKeys;
}

void TurnedValues::store(Expr rows, Expr first_key, int exponent) const {
  const TileType given = rows.type();
  const Expr turned = convert(rows, element_, with_keys_packed(given.layout), exponent);
  const int lanes = tiling_.chip.lanes;
  const TileType stored{{given.shape.row / kKeys, given.shape.column * kKeys},
                        element_,
                        Layout::row_major(kKeys / 2, lanes, lanes)};
  b_.store_shared(b_.recast(turned, stored.get()).front(), b_.view(region_, element_),
                  first_key / kKeys);
}

Expr TurnedValues::load(int first_key, Expr first_column) const {
  const Layout& wanted = tiling_.layouts.value;
  // The second eight keys are in the other half of the lanes, or else in both halves' registers.
  Layout stored = Layout::row_major(kKeys, wanted.lanes_per_row(), tiling_.chip.lanes);
  if (wanted.copies() > 1) stored.registers.push_back(std::exchange(stored.lanes.back(), {}));
  const int keys = wanted.atom().row;
  const int columns = tiling_.width * kKeys;
  const Expr loaded = b_.load_shared(b_.view(region_, element_, 0, first_column * kKeys, columns),
                                     b_.i32(first_key / kKeys), 0, {keys / kKeys, columns}, stored);
  return b_
      .recast(loaded, TileType{{keys, tiling_.width}, element_, with_keys_packed(wanted)}.get())
      .front();
}

}  // namespace attngen::codegen
