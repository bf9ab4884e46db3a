// The verifiers of roles, channels and tensor memory.
#include <numeric>

#include "dialect/tile/tile.h"

namespace attngen::tile {
namespace {

using namespace mlir;

constexpr int kGroupWarps = 4;

LogicalResult verify_quarter(Operation* op, Value value, TmemType buffer) {
  const TileType tile = TileType::of(value.getType());
  if (tile.shape == layout::Coord{buffer.getRows() / kGroupWarps, buffer.getColumns()} &&
      tile.element == buffer.getElementType()) {
    return success();
  }
  return op->emitOpError(
      "needs a tile with the buffer's type and columns, and a quarter of its rows");
}

}  // namespace

LogicalResult RolesOp::verify() {
  const ArrayRef<int> warps = getWarps();
  const auto all = (*this)->getParentOp()->getAttrOfType<IntegerAttr>(kWarpsAttr);
  if (!all || warps.size() != getRoles().size() || warps.size() != getRegisters().size() ||
      std::reduce(warps.begin(), warps.end()) != all.getInt() ||
      llvm::any_of(warps, [](int count) { return count < 1 || count % kGroupWarps != 0; })) {
    return emitOpError(
        "must give all of its kernel's warps, in whole groups, a role and registers");
  }
  // By a channel and a state: the warps of the roles that bring it about.
  using End = std::pair<Value, unsigned>;
  const auto end_of = [](auto op) {
    return End(op.getChannel(), llvm::to_underlying(op.getState()));
  };
  DenseMap<End, int> arriving;
  for (auto [role, count] : llvm::zip_equal(getRoles(), warps)) {
    DenseSet<End> own;
    role.walk([&](ArriveOp op) { own.insert(end_of(op)); });
    for (const End& end : own) arriving[end] += count;
  }
  const WalkResult result = (*this)->walk([&](Operation* op) -> WalkResult {
    auto barrier = dyn_cast<BarrierOp>(op);
    if (isa<PhaseOp>(op) || (barrier && barrier.getScope() == Scope::Block))
      return op->emitOpError("waits for the whole block, but is in one role");
    auto wait = dyn_cast<AwaitOp>(op);
    if (!wait) return WalkResult::advance();
    const ChannelType type = wait.getChannel().getType();
    const int needed = wait.getState() == State::Full ? type.getFillers() : type.getFreers();
    if (arriving.lookup(end_of(wait)) >= needed) return WalkResult::advance();
    return op->emitOpError() << "waits for " << needed << " warps, but the roles that arrive have "
                             << arriving.lookup(end_of(wait));
  });
  return failure(result.wasInterrupted());
}

LogicalResult ArriveOp::verify() {
  if (getChannel().getType().getMemory() == Memory::Shared ||
      (getAfter() != After::Copies && getAfter() != After::Products)) {
    return success();
  }
  return emitOpError("vouches for accesses that cannot reach tensor memory");
}

LogicalResult CopyBoxesOp::verify() {
  if (getChannel().getType().getMemory() == Memory::Shared) return success();
  return emitOpError("fills only channels in shared memory");
}

LogicalResult LoadTmemOp::verify() {
  return verify_quarter(*this, getResult(), getBuffer().getType());
}

LogicalResult StoreTmemOp::verify() {
  return verify_quarter(*this, getValue(), getBuffer().getType());
}

LogicalResult IssueMmaOp::verify() {
  const TmemType sums = getSums().getType();
  const SharedType rhs = getRhs().getType();
  const layout::Coord right{static_cast<int>(getDepth()), sums.getColumns()};
  const layout::Coord needed = getTransposed() ? right.transposed() : right;
  const auto fits = [&](auto lhs) {
    const Type element = lhs.getElementType();
    return (element == rhs.getElementType() ||
            (element.isFloat(8) && rhs.getElementType().isFloat(8))) &&
           element.getIntOrFloatBitWidth() <= 16 && lhs.getRows() >= sums.getRows() &&
           lhs.getColumns() >= right.row && right.row * element.getIntOrFloatBitWidth() % 256 == 0;
  };
  const auto held = dyn_cast<TmemType>(getLhs().getType());
  if ((held ? fits(held) : fits(cast<SharedType>(getLhs().getType()))) &&
      sums.getElementType().isF32() && sums.getColumns() <= 256 && rhs.getRows() >= needed.row &&
      rhs.getColumns() >= needed.column) {
    return success();
  }
  return emitOpError(
      "needs float32 sums of up to 256 columns, and factors of one size that have their rows, "
      "their "
      "columns and a depth of whole 32 bytes");
}

}  // namespace attngen::tile
