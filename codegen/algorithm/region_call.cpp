#include "codegen/algorithm/region_call.h"

#include <fmt/format.h>

namespace attngen::codegen {
namespace {

using namespace mlir;

/// In a lane's instructions: what a region may cost without a loop, and in one trip of a loop.
constexpr int kMostUnrolledCost = 900;
constexpr int kMostTripCost = 300;
/// Each has a slow path that is a call, and ptxas's time grows faster than their number.
constexpr int kSlowOperationCost = 40;
constexpr int kMostSlowOperations = 32;

Expr fact(const Facts& facts, attn::Fact which) {
  return std::array{facts.batch, facts.head, facts.q_len, facts.kv_len}[static_cast<int>(which)];
}

Expr read_input(const Kernel& kernel, attn::InputOp op, ArrayRef<Expr> indices) {
  const InputParameter<Expr, Expr>& input = kernel.args.inputs[op.getSlot()];
  if (indices.empty()) return op.getType().isF32() ? bitcast(input.bits) : input.bits;
  SmallVector<Expr> offsets;
  for (auto [axis, index] : llvm::enumerate(indices)) {
    const Expr stride =
        axis + 1 < indices.size() ? input.strides[axis] : Expr(op.getBytes() ? 1 : 4);
    offsets.push_back(wide(max(min(index, input.last_indices[axis]), 0)) * stride);
  }
  // Small tiles first, so that as few additions as possible are made for each score.
  llvm::sort(offsets, [](Expr a, Expr b) {
    const Coord x = a.type().shape;
    const Coord y = b.type().shape;
    return std::pair(x.column, x.row) < std::pair(y.column, y.row);
  });
  Expr address = input.address;
  for (const Expr& offset : offsets) address = address + offset;
  return kernel.b.load_widened(address, op.getBytes() ? kernel.b.getI8Type() : op.getType());
}

template <class Op>
Expr apply(Expr a, Expr b) {
  Expr both[] = {a, b};
  unify(both, a);
  return a.builder().make<Op>(both[0].value(), both[1].value());
}

Expr integer_function(attn::Function function, Expr a, Expr b) {
  if (function == attn::Function::FloorDivide) {
    // These two divisors can trap, and their products with `a` are the quotients that we want.
    const Expr traps = below(b + 1, 2);
    return select(traps, a * b, apply<arith::FloorDivSIOp>(a, select(traps, 1, b)));
  }
  const Expr fits = below(b, 32);
  const Expr count = select(fits, b, 31);
  return function == attn::Function::ShiftLeft ? select(fits, apply<arith::ShLIOp>(a, count), 0)
                                               : apply<arith::ShRSIOp>(a, count);
}

Expr to_int(Expr a) {
  constexpr double kLimit = 0x1p31;
  Builder& b = a.builder();
  const Expr fits = abs(a) < kLimit;
  const Expr rounded =
      b.make<arith::FPToSIOp>(a.type().with(b.getI32Type()).get(), select(fits, a, 0).value());
  return select(a >= kLimit, kLimit - 1, select(a <= -kLimit, -kLimit, rounded));
}

/// Roughly its instructions.
int cost_of(Operation& op) {
  if (isa<attn::InputOp>(op)) return 8;
  if (auto integer = dyn_cast<attn::IntegerOp>(op)) {
    return integer.getFunction() == attn::Function::FloorDivide ? kSlowOperationCost : 4;
  }
  if (auto divide = dyn_cast<arith::DivFOp>(op)) {
    return divide.getFastmath() == arith::FastMathFlags::afn ? 2 : kSlowOperationCost;
  }
  if (isa<math::SqrtOp>(op)) return kSlowOperationCost;
  return isa<arith::FloorDivSIOp, arith::DivSIOp, arith::RemSIOp, attn::ToIntOp>(op) ? 8 : 1;
}

/// In a lane that holds so many scores, of so many keys. What concerns only rows is not counted.
int cost_of(Region& region, int scores, int keys) {
  if (region.empty()) return 0;
  enum Varies : std::uint8_t { kByRow = 1, kByColumn = 2 };
  const int counts[] = {0, 0, keys, scores};
  DenseMap<Value, int> varies;
  for (BlockArgument argument : region.getArguments()) {
    varies[argument] = argument.getType().isF32()                 ? kByRow | kByColumn
                       : argument == region.getArguments().back() ? kByColumn
                                                                  : kByRow;
  }
  int cost = 0;
  for (Operation& op : region.front().without_terminator()) {
    auto fact = dyn_cast<attn::FactOp>(op);
    int how = fact && fact.getFact() == attn::Fact::Head ? kByRow : 0;
    for (Value operand : op.getOperands()) how |= varies.lookup(operand);
    varies[op.getResult(0)] = how;
    cost += counts[how] * cost_of(op);
  }
  return cost;
}

int lane_elements(const TileType& tile) {
  return static_cast<int>(tile.layout.register_positions(tile.shape).size());
}

}  // namespace

void refuse_slow_compile(std::string_view name, Region& region) {
  const auto count = llvm::count_if(
      region.getOps(), [](Operation& op) { return cost_of(op) == kSlowOperationCost; });
  if (count <= kMostSlowOperations) return;
  throw InvalidArgument(fmt::format(
      "{} has {} square roots and exact divisions by values that vary, but more than {} would "
      "take too long to compile",
      name, count, kMostSlowOperations));
}

int cost_per_score(Region& region) { return cost_of(region, 1, 1); }

// Registers cannot be indexed, so each trip takes the first columns and puts its result last.
Expr for_each_score(Region& region, Expr scores, Expr first_key,
                    function_ref<Expr(Expr, Expr)> change) {
  Builder& b = scores.builder();
  const TileType type = scores.type();
  const int atoms = type.shape.column / type.layout.atom().column;
  const int cost = cost_of(region, lane_elements(type), lane_elements(type.per_column()));
  int trips = 1;
  if (cost > kMostUnrolledCost) {
    while (trips < atoms && (atoms % trips != 0 || cost / trips > kMostTripCost)) ++trips;
  }
  const int columns = type.shape.column / trips;
  const auto change_first = [&](Expr key) {
    const Expr some = slice(scores, 0, columns);
    return b.fill(some.type(), change(some, key + b.column_numbers(some.type())));
  };
  if (trips == 1) return change_first(first_key);
  b.loop(0, type.shape.column, columns, {&scores}, [&](Expr column) {
    const Expr changed = change_first(first_key + column);
    scores = join({slice(scores, columns, type.shape.column - columns), changed});
  });
  return scores;
}

RegionCall RegionCall::with(llvm::ArrayRef<Expr> arguments) const {
  RegionCall call = *this;
  if (region_->empty()) return call;
  for (auto [argument, value] : llvm::zip_equal(region_->getArguments(), arguments)) {
    if (value) call.known_[argument] = value;
  }
  const auto is_known = [&](mlir::Value value) { return call.known_.contains(value); };
  for (mlir::Operation& op : region_->front().without_terminator()) {
    if (is_known(op.getResult(0)) || !llvm::all_of(op.getOperands(), is_known)) continue;
    const Expr result = call.emit(op);
    call.known_[op.getResult(0)] = result;
  }
  return call;
}

Expr RegionCall::result(unsigned index) const {
  return known_.at(region_->front().back().getOperand(index));
}

Expr RegionCall::emit(mlir::Operation& op) const {
  Builder& b = kernel_->b;
  auto operands =
      llvm::map_to_vector(op.getOperands(), [&](mlir::Value value) { return known_.at(value); });
  if (mlir::isa<attn::LookupOp>(op)) return b.load_f32(kernel_->args.alibi_slopes, operands[0]);
  if (auto which = dyn_cast<attn::FactOp>(op)) return fact(facts_, which.getFact());
  if (auto input = dyn_cast<attn::InputOp>(op)) return read_input(*kernel_, input, operands);
  if (auto integer = dyn_cast<attn::IntegerOp>(op)) {
    return integer_function(integer.getFunction(), operands[0], operands[1]);
  }
  if (isa<attn::ToIntOp>(op)) return to_int(operands[0]);
  if (operands.empty()) return {b, b.clone(op)->getResult(0)};

  unify(operands, operands[0]);
  mlir::Operation* copy = b.clone(op);
  copy->setOperands(llvm::map_to_vector(operands, [](Expr operand) { return operand.value(); }));
  copy->getResult(0).setType(operands[0].type().with(op.getResult(0).getType()).get());
  return {b, copy->getResult(0)};
}

}  // namespace attngen::codegen
