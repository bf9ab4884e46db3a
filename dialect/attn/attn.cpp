#include "dialect/attn/attn.h"

#include "llvm/ADT/TypeSwitch.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/Matchers.h"

#include "dialect/format/formats.h"

#include "dialect/attn/attn_dialect.cpp.inc"
#include "dialect/attn/attn_enums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "dialect/attn/attn_attrs.cpp.inc"

namespace attngen::attn {
namespace {

// NOLINTBEGIN(readability-identifier-naming): TableGen calls these by name.
mlir::ParseResult parseFormat(mlir::OpAsmParser& parser, mlir::IntegerAttr& id) {
  for (const formats::Format& format : formats::kFormats) {
    if (failed(parser.parseOptionalKeyword(format.name))) continue;
    id = parser.getBuilder().getI32IntegerAttr(static_cast<int>(format.id));
    return mlir::success();
  }
  return parser.emitError(parser.getCurrentLocation(), "expected the name of a kv_format");
}

void printFormat(mlir::OpAsmPrinter& printer, mlir::Operation* /*op*/, mlir::IntegerAttr id) {
  printer << llvm::StringRef(formats::kFormats[id.getInt()].name);
}
// NOLINTEND(readability-identifier-naming)

}  // namespace
}  // namespace attngen::attn

#define GET_OP_CLASSES
#include "dialect/attn/attn_ops.cpp.inc"

namespace attngen::attn {
namespace {

using namespace mlir;

constexpr std::size_t kMaxIndices = 4;

bool is_region_scalar(Type type) {
  return type.isF32() || type.isSignlessInteger(1) || type.isSignlessInteger(32);
}

/// Every backend lowers these, which is what keeps a hand-written region from failing inside LLVM.
bool is_region_op(Operation* op) {
  using namespace arith;
  return isa<LookupOp, FactOp, InputOp, IntegerOp, ToIntOp, YieldOp, ConstantOp, AddIOp, SubIOp,
             MulIOp, DivSIOp, RemSIOp, FloorDivSIOp, MinSIOp, MaxSIOp, AndIOp, OrIOp, XOrIOp,
             CmpIOp, SelectOp, ExtUIOp, SIToFPOp, AddFOp, SubFOp, MulFOp, DivFOp, NegFOp, MinNumFOp,
             MaxNumFOp, CmpFOp, math::AbsIOp, math::AbsFOp, math::FmaOp, math::Exp2Op, math::Log2Op,
             math::TanhOp, math::SqrtOp, math::FloorOp>(op);
}

LogicalResult verify_region_op(Operation& op) {
  if (!is_region_op(&op)) return op.emitOpError("is not allowed in a region of attn.attention");
  if (!llvm::all_of(op.getResultTypes(), is_region_scalar)) {
    return op.emitOpError("must give an i1, i32 or f32 in a region of attn.attention");
  }
  if (isa<arith::DivSIOp, arith::RemSIOp, arith::FloorDivSIOp>(op)) {
    APInt divisor;
    if (!matchPattern(op.getOperand(1), m_ConstantInt(&divisor)) || !divisor.isStrictlyPositive()) {
      return op.emitOpError("must divide by a positive constant");
    }
  }
  return success();
}

LogicalResult verify_region(AttentionOp op, Region& region, StringRef name, ArrayRef<Type> takes,
                            ArrayRef<Type> yields) {
  if (region.empty()) return success();
  Block& block = region.front();
  if (!llvm::equal(block.getArgumentTypes(), takes)) {
    return op.emitOpError() << "'" << name << "' must take (" << takes << ")";
  }
  auto yield = dyn_cast<YieldOp>(block.back());
  if (!yield || !llvm::equal(yield.getOperandTypes(), yields)) {
    return op.emitOpError() << "'" << name << "' must yield (" << yields << ")";
  }
  return success(
      llvm::all_of(block, [](Operation& op) { return succeeded(verify_region_op(op)); }));
}

LogicalResult verify_head_dim(Operation* op, StringRef name, uint64_t value) {
  if (value % 8 == 0) return success();
  return op->emitOpError() << name << " is " << value << ", not a multiple of 8";
}

/// The name becomes an entry point, and assemblers take less than MLIR does.
LogicalResult verify_name(Operation* op, StringRef name) {
  if (!name.empty() && llvm::isAlpha(name.front()) &&
      llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; })) {
    return success();
  }
  return op->emitOpError() << "the name '" << name
                           << "' must be a letter followed by letters, digits and '_'";
}

LogicalResult verify_name_and_rows(auto op) {
  return success(succeeded(verify_name(op, op.getSymName())) &&
                 succeeded(verify_head_dim(op, "head_dim", op.getHeadDim())) &&
                 succeeded(verify_head_dim(op, "v_head_dim", op.getVHeadDim())));
}

LogicalResult verify_format(auto op, std::size_t id) {
  if (id >= std::size(formats::kFormats)) return op.emitOpError("has an unknown kv_format");
  const formats::Format& format = formats::kFormats[id];
  if (format.values_are_keys && (op.getKvHeads() != 1 || op.getVHeadDim() > op.getHeadDim())) {
    return op.emitOpError("a latent format has one KV head, whose values are part of its keys");
  }
  if (format.is_packed() && (std::cmp_not_equal(op.getHeadDim(), format.packed_columns()) ||
                             !op.getKvType().isFloat(16))) {
    return op.emitOpError("a packed format has a fixed head_dim, and is unpacked to 16 bits");
  }
  return success();
}

LogicalResult verify_cache(auto op) {
  if (op.getPageSize().has_value() != (op.getKvLayout() == CacheLayout::Paged)) {
    return op.emitOpError("a paged cache needs a page_size, and no other takes one");
  }
  const unsigned bits = op.getKvType().getIntOrFloatBitWidth();
  if ((op.getKvScale() || op.getWordAligned()) && bits != 8) {
    return op.emitOpError("only an 8-bit cache takes a kv_scale, or is word_aligned");
  }
  const uint64_t group = bits != 4 ? 1 : op.getMx() ? 32 : 16;
  if ((op.getMx() && bits != 4) || op.getHeadDim() % group != 0 || op.getVHeadDim() % group != 0) {
    return op.emitOpError("only a 4-bit cache is mx, and its rows are whole groups of 16 or 32");
  }
  if (op.getSwizzledScales() &&
      (group != 16 || op.getPageSize().value_or(1) % 4 != 0 || op.getVHeadDim() % 64 != 0)) {
    return op.emitOpError("swizzled_scales are NVFP4's, in pages of 4n keys with values of 64n");
  }
  return verify_format(op, op.getKvFormat().value_or(0));
}

bool is_positive(FloatAttr number) {
  return !number.getValue().isNegative() && number.getValue().isNormal();
}

}  // namespace

void AttnDialect::initialize() {
  addAttributes<TilesAttr>();
  addOperations<
#define GET_OP_LIST
#include "dialect/attn/attn_ops.cpp.inc"
      >();
}

LogicalResult AttentionOp::verify() {
  if (failed(verify_name_and_rows(*this)) || failed(verify_cache(*this))) return failure();
  if (getHeads() % getKvHeads() != 0) {
    return emitOpError() << "heads is " << getHeads() << ", not a multiple of kv_heads, "
                         << getKvHeads();
  }
  if (getKeptSlots() && getKvLayout() != CacheLayout::Ring) {
    return emitOpError("only a ring takes kept_slots");
  }
  if (getKvLayout() == CacheLayout::Indexed && (getQTokens() || !getMask().empty())) {
    return emitOpError("an indexed cache has no q_tokens and no mask");
  }
  if (const auto extra = getExtraKvFormat()) {
    if (getKvLayout() != CacheLayout::Indexed || getKvFormat().value_or(0) == 0 || *extra == 0)
      return emitOpError("only an indexed cache of two latent formats takes an extra_kv_format");
    if (failed(verify_format(*this, *extra))) return failure();
  }
  if (getPhase() == Phase::Index &&
      (getKvHeads() != 1 || getKvFormat() || getKvLayout() == CacheLayout::Indexed ||
       !getScore().empty() || !getOutType().isF32() || getSharedPrefix())) {
    return emitOpError(
        "an index has one head of plain keys with positions, no score, and gives f32");
  }
  if (getInvariant() && getSplitK()) return emitOpError("takes split_k or invariant, not both");
  if (getSharedPrefix() && !getPageSize())
    return emitOpError("a shared prefix needs a paged cache");
  if (getShortTiles() && (!getTiles() || getPhase() != Phase::Prefill || getInvariant() ||
                          getSplitK().value_or(1) > 1 || getKvLayout() == CacheLayout::Indexed)) {
    return emitOpError(
        "only a prefill of requests that has tiles and no fixed parts takes short_tiles");
  }
  if (getQTokens() && getPhase() != Phase::Decode) return emitOpError("only decode takes q_tokens");
  if (getQType().isF16() && getKvType().isBF16()) {
    return emitOpError(
        "f16 queries cannot meet a bf16 cache: f16 lacks the range, and bf16 the "
        "precision");
  }
  for (FloatAttr factor : {getScoreInAttr(), getScoreOutAttr()}) {
    if (!factor) continue;
    if (getScore().empty()) return emitOpError("score_in and score_out need a 'score' region");
    if (!is_positive(factor)) {
      return emitOpError("score_in and score_out must be positive and finite");
    }
  }
  return success();
}

LogicalResult AttentionOp::verifyRegions() {
  Builder b(getContext());
  const Type i32 = b.getI32Type();
  const Type f32 = b.getF32Type();
  const bool two_intervals =
      !getKeys().empty() && getKeys().front().back().getNumOperands() > kValuesPerInterval;
  const SmallVector<Type> bounds(kValuesPerInterval * (two_intervals ? kMaxIntervals : 1), i32);
  return success(
      succeeded(verify_region(*this, getMask(), "mask", {i32, i32}, {b.getI1Type()})) &&
      succeeded(verify_region(*this, getScore(), "score", {f32, i32, i32, i32}, {f32})) &&
      succeeded(verify_region(*this, getKeys(), "keys", {i32, i32, i32}, bounds)));
}

void AttentionOp::getAsmBlockArgumentNames(Region& region, OpAsmSetValueNameFn set_name) {
  SmallVector<StringRef> names{"first_q_pos", "last_q_pos", "kv_len"};
  if (&region == &getMask()) names = {"q_pos", "kv_pos"};
  if (&region == &getScore()) names = {"score", "head", "q_pos", "kv_pos"};
  for (auto [argument, name] : llvm::zip(region.getArguments(), names)) set_name(argument, name);
}

LogicalResult MergeOp::verify() {
  return success(succeeded(verify_name(*this, getSymName())) &&
                 succeeded(verify_head_dim(*this, "v_head_dim", getVHeadDim())));
}

LogicalResult AppendOp::verify() {
  const uint64_t columns = getRopeDim().value_or(0);
  if (getHeads().has_value() != (columns > 0) || columns > getHeadDim() ||
      columns % (getKvType().isFloat(4) ? 16 : 8) != 0) {
    return emitOpError(
        "a rope_dim needs heads, and is a multiple of 8, or 16 for 4 bits, within head_dim");
  }
  return success(succeeded(verify_name_and_rows(*this)) && succeeded(verify_cache(*this)));
}

LogicalResult CalibrateOp::verify() {
  if (!llvm::all_of(std::array{getKRangeAttr(), getVRangeAttr(), getQRangeAttr()}, is_positive)) {
    return emitOpError("the ranges must be positive and finite");
  }
  return verify_name_and_rows(*this);
}

LogicalResult LookupOp::verify() {
  // Any other index could lie outside the table.
  auto head = dyn_cast<BlockArgument>(getHead());
  if (head && head.getArgNumber() == 1 &&
      head.getParentRegion() == &cast<AttentionOp>((*this)->getParentOp()).getScore()) {
    return success();
  }
  return emitOpError("must be indexed by the 'score' region's head");
}

LogicalResult FactOp::verify() {
  auto attention = cast<AttentionOp>((*this)->getParentOp());
  if (getFact() == Fact::Head && (*this)->getParentRegion() == &attention.getKeys()) {
    return emitOpError("cannot give the head in 'keys', whose bounds serve several heads");
  }
  return success();
}

LogicalResult InputOp::verify() {
  if (getIndices().size() > kMaxIndices) return emitOpError("takes at most 4 indices");
  if (getBytes() && (getIndices().empty() || getType().isF32())) {
    return emitOpError("reads bytes only from a tensor, and as i32");
  }
  const uint64_t inputs = cast<AttentionOp>((*this)->getParentOp()).getInputs().value_or(0);
  if (getSlot() < inputs) return success();
  return emitOpError() << "reads slot " << getSlot() << ", but 'inputs' is " << inputs;
}

}  // namespace attngen::attn
