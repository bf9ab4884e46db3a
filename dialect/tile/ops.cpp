// The verifiers of the tile dialect's operations.
#include "mlir/IR/Builders.h"

#include "dialect/tile/tile.h"

#define GET_OP_CLASSES
#include "dialect/tile/tile_ops.cpp.inc"

namespace attngen::tile {
namespace {

using namespace mlir;
using layout::Coord;

TileType type_of(Value value) { return TileType::of(value.getType()); }

/// Whether `value` has the shape and layout of `type`, whatever its elements.
bool is_like(Value value, const TileType& type) {
  return value.getType() == type.with(getElementTypeOrSelf(value)).get();
}

bool are_factors(Type a, Type b) { return a.isFloat(8) ? b.isFloat(8) : a == b && a.isFloat(16); }

/// Whether `value` has one element for each group of the tile's columns.
bool is_per_group(Value value, const TileType& tile) {
  const int groups = type_of(value).shape.column;
  return tile.shape.column % groups == 0 && llvm::isPowerOf2_32(tile.shape.column / groups) &&
         is_like(value, tile.grouped(tile.shape.column / groups));
}

LogicalResult verify_runs(Operation* op, ValueRange addresses, Value mask, const TileType& tile) {
  if (addresses.empty() || !is_like(mask, tile.per_row())) {
    return op->emitOpError("needs an address, and a mask per row in the tile's layout");
  }
  const int runs = static_cast<int>(addresses.size());
  const bool gathers = runs == 1 && is_like(addresses.front(), tile.per_row());
  if (!gathers && (tile.shape.row % (runs * tile.layout.lane_rows()) != 0 ||
                   !llvm::all_of(addresses, [](Value a) { return type_of(a).is_scalar(); }))) {
    return op->emitOpError("needs one address per row, or per run of rows that spans the lanes");
  }
  return success();
}

bool fit_a_word(uint32_t bytes) { return bytes == 1 || bytes == 2 || bytes == 4; }

LogicalResult verify_columns(Operation* op, const TileType& tile, std::optional<uint32_t> columns) {
  // A lane may access its 16 bytes as two halves.
  const int run = std::min(tile.access_length(), 8);
  if (columns && (std::cmp_greater(*columns, tile.shape.column) || *columns % run != 0)) {
    return op->emitOpError() << "rows of " << *columns << " columns exceed the tile, or end inside "
                             << "a lane's run of " << run;
  }
  return success();
}

LogicalResult verify_global_access(Operation* op, Value address, const TileType& tile,
                                   std::optional<uint32_t> columns) {
  const TileType elements{tile.shape, tile.element, tile.layout.sorted()};
  if (!is_like(address, tile.per_row()) &&
      (columns || !(is_like(address, tile) || is_like(address, elements)))) {
    return op->emitOpError("needs one address per row, or per element, in the tile's layout");
  }
  return verify_columns(op, tile, columns);
}

LogicalResult verify_shared_access(Operation* op, SharedType buffer, const TileType& tile,
                                   int column) {
  if (tile.element != buffer.getElementType()) {
    return op->emitOpError("the tile and the buffer differ in element type");
  }
  if (tile.shape.row > buffer.getRows() || column + tile.shape.column > buffer.getColumns()) {
    return op->emitOpError("the tile reaches outside the buffer");
  }
  if (column % tile.layout.atom().column != 0) {
    return op->emitOpError() << "column " << column << " lies inside an atom";
  }
  return success();
}

}  // namespace

LogicalResult BroadcastOp::verify() {
  const TileType from = type_of(getSource());
  const TileType to = type_of(getResult());
  if (from.element == to.element && (from.is_scalar() || is_like(getSource(), to.per_row()) ||
                                     is_like(getSource(), to.per_column()))) {
    return success();
  }
  return emitOpError("the source must be a scalar, a row or a column of the result");
}

LogicalResult RepeatOp::verify() {
  const TileType to = type_of(getResult());
  if (type_of(getSource()).element == to.element && to.element_bits() >= 32 &&
      is_per_group(getSource(), to)) {
    return success();
  }
  return emitOpError(
      "needs one element, of 32 bits or more, for each group of the result's columns");
}

LogicalResult RecastOp::verify() {
  const auto has_words = [](Value value) {
    const TileType type = type_of(value);
    return type.element.isInteger(32) || type.element_bits() == 8 || type.element_bits() == 16;
  };
  if (llvm::all_of(getSources(), has_words) && llvm::all_of(getResults(), has_words))
    return success();
  return emitOpError("takes and gives only i32, and narrower elements that share those");
}

LogicalResult SliceOp::verify() {
  const TileType from = type_of(getSource());
  const TileType to = type_of(getResult());
  if (from.element_bits() >= 32 && from.layout.lanes_per_row() == 1 && getRow() == 0 &&
      getType() == from.per_row().get() && std::cmp_less(getColumn(), from.shape.column)) {
    return success();
  }
  if (from.element != to.element || from.layout != to.layout) {
    return emitOpError("must keep the element type and the layout");
  }
  const Coord atom = from.layout.atom();
  if (getColumn() % atom.column != 0 || getRow() % atom.row != 0 ||
      std::cmp_greater(getColumn() + to.shape.column, from.shape.column) ||
      std::cmp_greater(getRow() + to.shape.row, from.shape.row)) {
    return emitOpError("must take whole atoms inside the source");
  }
  return success();
}

LogicalResult JoinOp::verify() {
  const TileType whole = type_of(getResult());
  int columns = 0;
  for (Value source : getSources()) {
    TileType part = type_of(source);
    columns += std::exchange(part.shape.column, whole.shape.column);
    if (part.get() != getType())
      return emitOpError("needs tiles that differ only in their columns");
  }
  if (columns != whole.shape.column) return emitOpError("must have the columns of all its sources");
  return success();
}

LogicalResult ConvertOp::verify() {
  const TileType from = type_of(getSource());
  const TileType to = type_of(getResult());
  if (from.shape != to.shape || from.layout.lanes != to.layout.lanes) {
    return emitOpError("must keep the shape, and each element in its lane");
  }
  const auto is_half = [](Type type) { return type.isF16() || type.isBF16(); };
  const bool from_fp8 = from.element_bits() == 8 && to.element.isF16();
  if (!from_fp8 && !(from.element.isF32() && (is_half(to.element) || to.element.isFloat(8))) &&
      !(is_half(from.element) && to.element.isF32())) {
    return emitOpError(
        "converts between f32 and 16 bits, from f32 to 8 bits, or from 8 bits to f16");
  }
  if (getExponent() != 0 && !from_fp8) return emitOpError("only 8-bit sources take an exponent");
  return success();
}

LogicalResult UnpackOp::verify() {
  const TileType codes = type_of(getCodes());
  if (is_like(getResult(), codes) && is_per_group(getScales(), codes) &&
      codes.layout == codes.layout.sorted() && codes.layout.run_length() >= 4) {
    return success();
  }
  return emitOpError(
      "needs words of four columns and one scale per group, and must keep the layout");
}

LogicalResult UnpackNibblesOp::verify() {
  const TileType to = type_of(getResult());
  if (to.layout.run_length() >= kNibblesPerWord &&
      is_like(getWords(), to.grouped(kNibblesPerWord)) && is_per_group(getScales(), to) &&
      4 % getPacked() == 0 && to.shape.column / type_of(getScales()).shape.column >= 4 &&
      (to.element.isF16() || getExponent() == 0) && to.layout.registers.front().column <= 1) {
    return success();
  }
  return emitOpError(
      "needs a word for each 8 of a lane's columns, and a scale per group. A word of the result "
      "holds two rows or neighbouring columns, and only f16 takes an exponent");
}

LogicalResult ScaledMmaOp::verify() {
  const Coord sums = type_of(getSum()).shape;
  const int depth = type_of(getLhs()).shape.column;
  const auto is_factor = [&](Value codes, Value scales, int rows) {
    return type_of(codes).shape == Coord{rows, depth} &&
           type_of(scales).shape == Coord{rows, depth / layout::kScaledBlock};
  };
  if (is_factor(getLhs(), getLhsScales(), sums.row) &&
      is_factor(getRhs(), getRhsScales(), sums.column)) {
    return success();
  }
  return emitOpError("needs factors that suit the sum, and a scale for each 32 of their columns");
}

LogicalResult ExchangeOp::verify() {
  const TileType from = type_of(getSource());
  const TileType to = type_of(getResult());
  if (from.shape == to.shape && from.element == to.element) return success();
  return emitOpError("must keep the shape and the element type");
}

LogicalResult ReduceOp::verify() {
  const TileType from = type_of(getSource());
  if (!from.element.isF32() && !from.element.isInteger(32) && !from.element.isInteger(64)) {
    return emitOpError("reduces f32, i32 or i64");
  }
  if (const auto group = getGroup()) {
    if (getType() == from.grouped(static_cast<int>(*group)).get()) return success();
    return emitOpError("the result must have one element for each group");
  }
  if (getType() == from.element || getType() == from.per_row().get() ||
      getType() == from.per_column().get() || getType() == from.per_row_and_lane().get()) {
    return success();
  }
  return emitOpError() << "the result must be " << from.per_row().get() << " or "
                       << from.per_row_and_lane().get();
}

LogicalResult TogetherOp::verify() {
  if (getSources().getTypes() == getResults().getTypes()) return success();
  return emitOpError("must give the types that it takes");
}

LogicalResult ScanOp::verify() {
  const TileType type = type_of(getSource());
  const int lanes = 1 << type.layout.lanes.size();
  const auto is = [&](int columns) {
    return type.shape == Coord{lanes / columns, columns} &&
           type.layout == layout::Layout::row_major(1, columns, lanes);
  };
  if (is(lanes) || is(1)) {
    return success();
  }
  return emitOpError("needs one row, with column i in lane i, or one such column");
}

LogicalResult MmaOp::verify() {
  const TileType lhs = type_of(getLhs());
  const TileType rhs = type_of(getRhs());
  const Coord right = getTransposed() ? rhs.shape.transposed() : rhs.shape;
  if (!are_factors(lhs.element, rhs.element)) {
    return emitOpError("both factors must be f16, both bf16, or both FP8");
  }
  if (lhs.shape.column != right.row ||
      type_of(getSum()).shape != Coord{lhs.shape.row, right.column}) {
    return emitOpError("the shapes do not form a matrix product");
  }
  return success();
}

Type GroupMmaOp::element_of(Value factor) {
  if (auto shared = dyn_cast<SharedType>(factor.getType())) return shared.getElementType();
  return factor == getRhs() ? getParked().value_or(factor.getType()) : getElementTypeOrSelf(factor);
}

LogicalResult GroupMmaOp::verify() {
  const Type element = element_of(getLhs());
  if (!are_factors(element, element_of(getRhs())) ||
      (getSum() && getSum().getType() != getType())) {
    return emitOpError("needs factors that are both f16, bf16 or FP8, and a sum like its result");
  }
  const auto rhs = dyn_cast<SharedType>(getRhs().getType());
  if (rhs ? element.isFloat(8) && !getTransposed() : !element.isFloat(8)) {
    return emitOpError(
        "multiplies FP8 only along the rows of a shared tile, and parks nothing else");
  }
  const Coord shape = type_of(getResult()).shape;
  const Coord right{static_cast<int>(getDepth()), shape.column};
  const Coord needed = getTransposed() ? right.transposed() : right;
  const auto lhs = dyn_cast<SharedType>(getLhs().getType());
  if (shape.row != 16 || shape.column > 256 ||
      right.row * element.getIntOrFloatBitWidth() % 256 != 0 ||
      (lhs ? lhs.getColumns() < right.row : type_of(getLhs()).shape != Coord{16, right.row}) ||
      (rhs && (rhs.getRows() < needed.row || rhs.getColumns() < needed.column))) {
    return emitOpError(
        "needs 16 rows a warp, up to 256 columns, and a depth of whole 32 bytes that both factors "
        "have");
  }
  return success();
}

LogicalResult FinishOp::verify() {
  if (!getValues().empty() && getValues().getTypes() == getResultTypes()) return success();
  return emitOpError("must give the one or more tiles that it takes");
}

LogicalResult LoadOp::verify() {
  if (const std::optional<Type> from = getFrom()) {
    const TileType tile = type_of(getResult());
    if (type_of(getAddress()).shape != tile.shape ||
        !(from->isInteger() ? tile.element.isInteger(32) : tile.element.isF32())) {
      return emitOpError("widens only single elements: bytes to i32, and floats to f32");
    }
  }
  return verify_global_access(*this, getAddress(), type_of(getResult()), getColumns());
}

LogicalResult StoreOp::verify() {
  const TileType tile = type_of(getValue());
  if (!is_like(getAddress(), tile.per_row()) ||
      (getMask() && !is_like(getMask(), tile.per_row()))) {
    return emitOpError("needs one address, and any mask, per row in the tile's layout");
  }
  return verify_global_access(*this, getAddress(), tile, getColumns());
}

LogicalResult ScatterOp::verify() {
  const TileType tile = type_of(getValue());
  if (tile.element_bits() == 32 && is_like(getAddress(), tile) && is_like(getMask(), tile) &&
      fit_a_word(getBytes())) {
    return success();
  }
  return emitOpError("needs an address and a mask for each 32-bit element, and 1, 2 or 4 bytes");
}

LogicalResult GatherOp::verify() {
  const TileType tile = type_of(getResult());
  if (!is_like(getOffsets(), tile) || !fit_a_word(getBytes())) {
    return emitOpError("needs an offset for each element, and 1, 2 or 4 bytes");
  }
  return verify_runs(*this, getAddresses(), getMask(), tile);
}

LogicalResult FetchOp::verify() {
  const TileType tile = type_of(getResult());
  return success(succeeded(verify_runs(*this, getAddresses(), getMask(), tile)) &&
                 succeeded(verify_columns(*this, tile, getColumns())));
}

LogicalResult LoadSharedOp::verify() {
  TileType tile = type_of(getResult());
  if (failed(verify_columns(*this, tile, getColumns()))) return failure();
  tile.shape.column = static_cast<int>(getColumns().value_or(tile.shape.column));
  return verify_shared_access(*this, getBuffer().getType(), tile, getColumn());
}

LogicalResult StoreSharedOp::verify() {
  TileType tile = type_of(getValue());
  tile.shape.row = static_cast<int>(getRows().value_or(tile.shape.row));
  return verify_shared_access(*this, getBuffer().getType(), tile, 0);
}

int CopyOp::piece_bytes() {
  if (getWordAligned()) return 4;
  return layout::copy_piece_bytes(
      getColumns() * getBuffer().getType().getElementType().getIntOrFloatBitWidth() / 8);
}

LogicalResult CopyOp::verify() {
  const SharedType buffer = getBuffer().getType();
  const TileType mask = type_of(getMask());
  if (mask.shape.column != 1 || mask.shape.row > buffer.getRows() ||
      (!type_of(getAddress()).is_scalar() && !is_like(getAddress(), mask))) {
    return emitOpError("needs a mask per row of the buffer, and one address or one per row");
  }
  if (std::cmp_greater(getColumns(), buffer.getColumns()) ||
      getColumns() * buffer.getElementType().getIntOrFloatBitWidth() % 64 != 0) {
    return emitOpError("rows must fit the buffer, and be a multiple of 8 bytes");
  }
  const int lanes_per_row = buffer.swizzle().slab_bytes() / piece_bytes();
  const int lanes = 1 << mask.layout.lanes.size();
  if (mask.layout != layout::Layout::row_major(1, lanes_per_row, lanes).per_row()) {
    return emitOpError() << "each row of the mask must lie in " << lanes_per_row
                         << " neighbouring lanes";
  }
  return success();
}

}  // namespace attngen::tile
