// The tile dialect. tile.td describes its operations.
#pragma once

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "dialect/layout/layout.h"

namespace attngen::layout {
llvm::hash_code hash_value(const Layout& layout);
}  // namespace attngen::layout

namespace attngen::tile {

inline constexpr llvm::StringLiteral kWarpsAttr = "tile.warps";
inline constexpr llvm::StringLiteral kSharedBytesAttr = "tile.shared_bytes";

inline constexpr int kWidestAccessBytes = 16;
inline constexpr int kNibblesPerWord = 8;
inline constexpr int kUpperLanes = 16 << 16;

bool is_tile(mlir::Type type);

/// A tile's type, taken apart. A scalar is 1 x 1 and has no steps.
struct TileType {
  layout::Coord shape{1, 1};
  mlir::Type element;
  layout::Layout layout;

  static TileType of(mlir::Type type);
  mlir::Type get() const;

  bool is_scalar() const { return shape == layout::Coord{1, 1}; }
  int element_bits() const { return static_cast<int>(element.getIntOrFloatBitWidth()); }
  /// The columns that a lane reads or writes at once.
  int access_length() const {
    return std::min(layout.run_length(), 8 * kWidestAccessBytes / element_bits());
  }

  TileType with(mlir::Type other) const { return {shape, other, layout}; }
  TileType per_row() const { return {{shape.row, 1}, element, layout.per_row()}; }
  TileType per_column() const { return {{1, shape.column}, element, layout.per_column()}; }
  TileType per_row_and_lane() const;
  TileType grouped(int columns) const {
    return {{shape.row, shape.column / columns}, element, layout.grouped(columns)};
  }
};

}  // namespace attngen::tile

#include "dialect/tile/tile_dialect.h.inc"
#include "dialect/tile/tile_enums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "dialect/tile/tile_attrs.h.inc"
#define GET_TYPEDEF_CLASSES
#include "dialect/tile/tile_types.h.inc"
#define GET_OP_CLASSES
#include "dialect/tile/tile_ops.h.inc"
