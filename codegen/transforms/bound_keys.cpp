// The pass that reads a mask as intervals of keys, so that the loop can skip what no query sees and
// need not mask what all of them see. It knows no variant: only comparisons and logic.
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

#include "codegen/passes.h"
#include "codegen/transforms/key_intervals.h"

namespace attngen::codegen {
namespace {

using namespace mlir;
using attn::kMaxPosition;

/// How many levels of min, max and abs a comparison is read through. Each doubles the work.
constexpr int kMostChoices = 4;

std::optional<std::int64_t> constant_of(Expr a) {
  APInt value;
  if (!matchPattern(a.value(), m_ConstantInt(&value))) return std::nullopt;
  return value.getSExtValue();
}

/// query * floor(q_pos / unit) + key * floor(kv_pos / unit) + rest, where the rest is the same for
/// a whole request. Sums wrap here as they do in the mask.
struct Linear {
  bool moves() const { return query != 0 || key != 0; }

  /// One position or their difference, which stay below kMaxPosition.
  bool is_small() const {
    return std::abs(query) <= 1 && std::abs(key) <= 1 && std::abs(query + key) <= 1;
  }

  std::optional<Linear> plus(const Linear& other, int sign) const {
    if (moves() && other.moves() && unit != other.unit) return std::nullopt;
    const Linear sum{query + sign * other.query, key + sign * other.key,
                     moves() ? unit : other.unit, sign > 0 ? rest + other.rest : rest - other.rest};
    return sum.is_small() ? std::optional(sum) : std::nullopt;
  }

  int query = 0, key = 0, unit = 1;
  Expr rest;
};

/// The keys for which a condition holds, and those for which it fails.
struct Split {
  Split negated() const { return {fails, holds}; }

  Union holds = KeySets::unknown(), fails = KeySets::unknown();
};

/// Reads a mask's operations in order, and remembers what each value is known to be.
class MaskReader {
 public:
  MaskReader(Builder& b, const KeySets& sets) : b_(b), sets_(sets) {}

  Union read(Block& mask) {
    linear_[mask.getArgument(0)] = {.query = 1, .rest = b_.i32(0)};
    linear_[mask.getArgument(1)] = {.key = 1, .rest = b_.i32(0)};
    for (Operation& op : mask.without_terminator()) {
      const Value result = op.getResult(0);
      if (is_per_request(op)) {
        copy(op);
      } else if (result.getType().isInteger(1)) {
        Split keys = read_condition(op);
        keys_[result] = std::move(keys);
      } else if (const std::optional<Linear> form = read_number(op)) {
        linear_[result] = *form;
      }
    }
    return keys_.at(mask.back().getOperand(0)).holds;
  }

 private:
  bool is_per_request(Operation& op) const {
    if (auto fact = dyn_cast<attn::FactOp>(op)) return fact.getFact() != attn::Fact::Head;
    return llvm::all_of(op.getOperands(), [&](Value value) { return copies_.contains(value); });
  }

  /// Repeats an operation in the `keys` region.
  void copy(Operation& op) {
    const Value result = op.getResult(0);
    const Expr value(b_, b_.clone(op, copies_)->getResult(0));
    if (result.getType().isInteger(32)) linear_[result] = {.rest = value};
    if (result.getType().isInteger(1)) {
      keys_[result] = {sets_.all_if(value, value), sets_.all_if(~value, ~value)};
    }
  }

  std::optional<Linear> linear(Value value) const {
    const auto found = linear_.find(value);
    return found == linear_.end() ? std::nullopt : std::optional(found->second);
  }

  std::optional<Linear> read_number(Operation& op) const {
    if (!isa<arith::AddIOp, arith::SubIOp, arith::FloorDivSIOp>(op)) return std::nullopt;
    const auto a = linear(op.getOperand(0));
    const auto b = linear(op.getOperand(1));
    if (!a || !b) return std::nullopt;
    if (!isa<arith::FloorDivSIOp>(op)) return a->plus(*b, isa<arith::AddIOp>(op) ? 1 : -1);
    const std::optional<std::int64_t> unit = constant_of(b->rest);
    if (!isa<BlockArgument>(op.getOperand(0)) || !unit || *unit > kMaxPosition) return std::nullopt;
    return Linear{a->query, a->key, static_cast<int>(*unit), a->rest};
  }

  Split both(const Split& a, const Split& b) const {
    return {sets_.both(a.holds, b.holds), sets_.either(a.fails, b.fails)};
  }
  Split either(const Split& a, const Split& b) const {
    return both(a.negated(), b.negated()).negated();
  }
  Split choice(const Split& condition, const Split& a, const Split& b) const {
    const auto side = [&](const Union& if_true, const Union& if_false) {
      return sets_.either(sets_.both(condition.holds, if_true),
                          sets_.both(condition.fails, if_false));
    };
    return {side(a.holds, b.holds), side(a.fails, b.fails)};
  }

  Split read_condition(Operation& op) const {
    const auto operand = [&](int index) { return keys_.at(op.getOperand(index)); };
    if (isa<arith::AndIOp>(op)) return both(operand(0), operand(1));
    if (isa<arith::OrIOp>(op)) return either(operand(0), operand(1));
    if (isa<arith::SelectOp>(op)) return choice(operand(0), operand(1), operand(2));
    if (isa<arith::XOrIOp>(op) && matchPattern(op.getOperand(1), m_One())) {
      return operand(0).negated();
    }
    auto compare = dyn_cast<arith::CmpIOp>(op);
    if (!compare) return {};
    const Value a = compare.getLhs();
    const Value b = compare.getRhs();
    switch (compare.getPredicate()) {
      case arith::CmpIPredicate::sle:
        return at_most(a, b);
      case arith::CmpIPredicate::slt:
        return at_most(b, a).negated();
      case arith::CmpIPredicate::sge:
        return at_most(b, a);
      case arith::CmpIPredicate::sgt:
        return at_most(a, b).negated();
      case arith::CmpIPredicate::eq:
        return both(at_most(a, b), at_most(b, a));
      case arith::CmpIPredicate::ne:
        return both(at_most(a, b), at_most(b, a)).negated();
      default:
        return {};
    }
  }

  /// a <= b.
  Split at_most(Value a, Value b, int depth = 0) const {
    const auto left = linear(a);
    const auto right = linear(b);
    if (left && right) return at_most(*left, *right);
    // The side that is not linear may be the larger or the smaller of two that are.
    Operation* op = (left ? b : a).getDefiningOp();
    if (op == nullptr || depth == kMostChoices) return {};
    const auto join = [&](const Split& x, const Split& y) {
      return isa<arith::MinSIOp>(op) == left.has_value() ? both(x, y) : either(x, y);
    };
    if (isa<arith::MinSIOp, arith::MaxSIOp>(op)) {
      const auto with = [&](Value side) {
        return left ? at_most(a, side, depth + 1) : at_most(side, b, depth + 1);
      };
      const Split first = with(op->getOperand(0));
      return join(first, with(op->getOperand(1)));
    }
    const auto inner = isa<math::AbsIOp>(op) ? linear(op->getOperand(0)) : std::nullopt;
    if (!inner || (!left && !right)) return {};
    const auto with = [&](const Linear& side) {
      return left ? at_most(*left, side) : at_most(side, *right);
    };
    const Split first = with(*inner);
    return join(first, with(*Linear{.rest = b_.i32(0)}.plus(*inner, -1)));
  }

  Split at_most(const Linear& a, const Linear& b) const {
    const std::optional<Linear> form = a.plus(b, -1);
    if (!form || !form->moves()) return {};
    // Where a side's sum could wrap, nothing is known.
    Expr safe = b_.fill({.element = b_.getI1Type()}, 1);
    for (const Linear& side : {a, b}) {
      if (side.moves()) safe = safe & (side.rest > -kMaxPosition) & (side.rest < kMaxPosition);
    }
    // The positions' part is at most `limit`. Cutting that to their range changes no answer.
    const auto near = [](Expr any, Expr small) {
      return min(max(any, small - kMaxPosition), small + kMaxPosition);
    };
    const Expr limit = a.moves() ? near(b.rest, a.rest) - a.rest : b.rest - near(a.rest, b.rest);
    if (constant_of(safe) == 0) return {};
    const Linear opposite{-form->query, -form->key, form->unit};
    return {keys_with(*form, limit, safe), keys_with(opposite, -1 - limit, safe)};
  }

  /// The keys for which the positions' part of `form` is at most `limit`.
  Union keys_with(const Linear& form, Expr limit, Expr safe) const {
    const Expr first = floor_divide(sets_.first_q_pos, form.unit);
    const Expr last = floor_divide(sets_.last_q_pos, form.unit);
    if (form.key == 0) {
      const Expr at_first = first * form.query <= limit;
      const Expr at_last = last * form.query <= limit;
      return sets_.all_if(at_first | at_last | ~safe, at_first & at_last & safe);
    }
    const bool is_end = form.key > 0;
    const Expr offset = is_end ? limit + 1 : -limit;
    Bound bound;
    if (const auto units = constant_of(offset); units && constant_of(safe)) {
      if (form.unit > 1 && std::abs(*units * form.unit) > kMaxPosition) return KeySets::unknown();
      bound = {form.query != 0 ? form.unit : 0, static_cast<int>(*units * form.unit)};
    } else if (form.unit == 1) {
      const auto at = [&](Expr q_pos) { return form.query != 0 ? q_pos + offset : offset; };
      const Expr all = is_end ? sets_.kv_len : 0;
      const Expr none = is_end ? 0 : sets_.kv_len;
      bound.for_some = select(safe, at(is_end ? last : first), all);
      bound.for_all = select(safe, at(is_end ? first : last), none);
    } else {
      return KeySets::unknown();
    }
    return {is_end ? Interval{.ends = {bound}} : Interval{.begins = {bound}}};
  }

  Builder& b_;
  const KeySets& sets_;
  IRMapping copies_;
  DenseMap<Value, Linear> linear_;
  DenseMap<Value, Split> keys_;
};

void build_keys_region(attn::AttentionOp op) {
  Builder b(op.getLoc(), op.getContext());
  const Type i32 = b.getI32Type();
  op.getKeys().getBlocks().clear();
  const auto [first, last, kv_len] = b.begin_region<3>(op.getKeys(), {i32, i32, i32});
  const KeySets sets{first, last, kv_len};
  const Union intervals =
      op.getMask().empty() ? Union(1) : MaskReader(b, sets).read(op.getMask().front());

  SmallVector<Value> results;
  std::int64_t most_keys = 0;
  for (const Interval& interval : intervals) {
    most_keys += interval.most_keys();
    for (const Expr& bound : sets.bounds(interval)) results.push_back(bound.value());
  }
  attn::YieldOp::create(b, results);
  op.setMostKeysAttr(most_keys < kMaxPosition ? b.getI64IntegerAttr(most_keys) : IntegerAttr());

  // The reader works out each condition's negation too, and few of those are used.
  for (Operation& written : llvm::make_early_inc_range(llvm::reverse(op.getKeys().front()))) {
    if (isOpTriviallyDead(&written)) written.erase();
  }
}

struct BoundKeys : PassWrapper<BoundKeys, OperationPass<ModuleOp>> {
  StringRef getArgument() const override { return "attn-bound-keys"; }
  StringRef getDescription() const override { return "Derive the keys region from the mask"; }

  void runOnOperation() override {
    for (attn::AttentionOp op : getOperation().getOps<attn::AttentionOp>()) build_keys_region(op);
  }
};

}  // namespace

std::unique_ptr<Pass> create_bound_keys() { return std::make_unique<BoundKeys>(); }

}  // namespace attngen::codegen
