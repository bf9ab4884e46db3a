// The pass that reads a mask as intervals of keys, so that the loop can skip what no query sees and
// need not mask what all of them see. It knows no variant: only comparisons, `and` and `or`.
#include "mlir/IR/Matchers.h"

#include "codegen/builder/builder.h"
#include "codegen/passes.h"

namespace attngen::codegen {
namespace {

using namespace mlir;

/// query * q_pos + key * kv_pos + constant.
struct Linear {
  Linear plus(Linear other, int sign) const {
    return {query + sign * other.query, key + sign * other.key, constant + sign * other.constant};
  }

  std::int64_t query = 0, key = 0, constant = 0;
};

/// q_pos rounded down to a multiple of `period`, plus `offset`. A period of 0 leaves q_pos out.
/// It never falls as q_pos grows, so a span of queries is bounded by its first and its last.
struct Bound {
  Expr at(Expr q_pos) const {
    if (period == 0) return q_pos.builder().i32(offset);
    return floor_divide(q_pos, period) * period + offset;
  }

  int period = 0;
  int offset = 0;
};

/// The keys from every begin up to every end. If not exact, the mask may hide some of them.
struct Interval {
  /// The most keys that it holds for any one query.
  std::int64_t most_keys() const {
    std::int64_t most = attn::kMaxPosition;
    for (const Bound& end : ends) {
      if (end.period == 0) most = std::min<std::int64_t>(most, end.offset);
      for (const Bound& begin : begins) {
        if (end.period == 0 || begin.period == 0) continue;
        const int lag = begin.period == end.period ? 0 : begin.period - 1;
        most = std::min(most, std::int64_t{end.offset} - begin.offset + lag);
      }
    }
    return std::max<std::int64_t>(most, 0);
  }

  SmallVector<Bound> begins, ends;
  bool exact = true;
};

using Union = SmallVector<Interval, attn::kMaxIntervals>;

Union unknown() { return {{.exact = false}}; }

Union either(Union a, const Union& b) {
  a.append(b);
  return a.size() <= attn::kMaxIntervals ? a : unknown();
}

Union both(const Union& a, const Union& b) {
  if (a.size() * b.size() > attn::kMaxIntervals) return both(a, unknown());
  Union result;
  for (const Interval& x : a) {
    for (Interval y : b) {
      y.begins.append(x.begins);
      y.ends.append(x.ends);
      y.exact &= x.exact;
      result.push_back(y);
    }
  }
  return result;
}

/// Reads a mask's operations in order, and remembers what each value is known to be.
class MaskReader {
 public:
  Union read(Block& mask) {
    linear_[mask.getArgument(0)] = {.query = 1};
    linear_[mask.getArgument(1)] = {.key = 1};
    for (Operation& op : mask.without_terminator()) {
      const Value result = op.getResult(0);
      if (result.getType().isInteger(32)) read_number(op);
      if (result.getType().isInteger(1)) {
        Union keys = read_condition(op);
        keys_[result] = std::move(keys);
      }
    }
    return keys_.at(mask.back().getOperand(0));
  }

 private:
  std::optional<Linear> linear(Value value) const {
    const auto found = linear_.find(value);
    return found == linear_.end() ? std::nullopt : std::optional(found->second);
  }

  void read_number(Operation& op) {
    std::optional<Linear> form;
    if (APInt value; matchPattern(&op, m_ConstantInt(&value))) {
      form = {.constant = value.getSExtValue()};
    } else if (isa<arith::AddIOp, arith::SubIOp>(op)) {
      const auto a = linear(op.getOperand(0));
      const auto b = linear(op.getOperand(1));
      if (a && b) form = a->plus(*b, isa<arith::AddIOp>(op) ? 1 : -1);
    }
    // Anything larger could wrap.
    if (form && std::abs(form->query) <= 1 && std::abs(form->key) <= 1 &&
        std::abs(form->constant) <= attn::kMaxPosition) {
      linear_[op.getResult(0)] = *form;
    }
  }

  Union read_condition(Operation& op) const {
    const auto operand = [&](int index) { return keys_.at(op.getOperand(index)); };
    if (isa<arith::AndIOp>(op)) return both(operand(0), operand(1));
    if (isa<arith::OrIOp>(op)) return either(operand(0), operand(1));
    auto compare = dyn_cast<arith::CmpIOp>(op);
    if (!compare) return unknown();
    const Value a = compare.getLhs();
    const Value b = compare.getRhs();
    switch (compare.getPredicate()) {
      case arith::CmpIPredicate::sle:
        return at_most(a, b, 0);
      case arith::CmpIPredicate::slt:
        return at_most(a, b, 1);
      case arith::CmpIPredicate::sge:
        return at_most(b, a, 0);
      case arith::CmpIPredicate::sgt:
        return at_most(b, a, 1);
      case arith::CmpIPredicate::eq:
        return same(a, b);
      default:
        return unknown();
    }
  }

  /// a + margin <= b.
  Union at_most(Value a, Value b, int margin) const {
    auto magnitude = a.getDefiningOp<math::AbsIOp>();
    const auto left = linear(magnitude ? magnitude.getOperand() : a);
    const auto right = linear(b);
    if (!left || !right) return unknown();
    const Linear rest = Linear{.constant = margin}.plus(*right, -1);
    const Union keys = not_positive(rest.plus(*left, 1));
    return magnitude ? both(keys, not_positive(rest.plus(*left, -1))) : keys;
  }

  static Union not_positive(Linear form) {
    if (std::abs(form.key) != 1 || (form.query != 0 && form.query != -form.key) ||
        std::abs(form.constant) > attn::kMaxPosition) {
      return unknown();
    }
    const int period = form.query != 0 ? 1 : 0;
    const int constant = static_cast<int>(form.constant);
    if (form.key < 0) return {{.begins = {{period, constant}}}};
    return {{.ends = {{period, 1 - constant}}}};
  }

  Union same(Value a, Value b) const {
    auto x = a.getDefiningOp<arith::FloorDivSIOp>();
    auto y = b.getDefiningOp<arith::FloorDivSIOp>();
    if (!x || !y) return both(at_most(a, b, 0), at_most(b, a, 0));
    const auto size = linear(x.getRhs());
    const auto other_size = linear(y.getRhs());
    if (!size || !other_size || size->constant != other_size->constant ||
        x.getLhs() == y.getLhs() || !isa<BlockArgument>(x.getLhs()) ||
        !isa<BlockArgument>(y.getLhs())) {
      return unknown();
    }
    const int period = static_cast<int>(size->constant);
    return {{.begins = {{period, 0}}, .ends = {{period, period}}}};
  }

  DenseMap<Value, Linear> linear_;
  DenseMap<Value, Union> keys_;
};

void build_keys_region(attn::AttentionOp op) {
  const Union intervals = op.getMask().empty() ? Union(1) : MaskReader().read(op.getMask().front());
  Builder b(op.getLoc(), op.getContext());
  const Type i32 = b.getI32Type();
  op.getKeys().getBlocks().clear();
  const auto [first, last, kv_len] = b.begin_region<3>(op.getKeys(), {i32, i32, i32});

  SmallVector<Value> results;
  const auto append = [&](const Interval& interval, Expr begins_at, Expr ends_at) {
    Expr begin = b.i32(0);
    Expr end = kv_len;
    for (const Bound& bound : interval.begins) begin = max(begin, bound.at(begins_at));
    for (const Bound& bound : interval.ends) end = min(end, bound.at(ends_at));
    results.append({begin.value(), end.value()});
  };
  std::int64_t most_keys = 0;
  for (const Interval& interval : intervals) {
    most_keys += interval.most_keys();
    append(interval, first, last);
    if (interval.exact) {
      append(interval, last, first);
    } else {
      results.append(2, b.i32(0).value());
    }
  }
  attn::YieldOp::create(b, results);
  op.setMostKeysAttr(most_keys < attn::kMaxPosition ? b.getI64IntegerAttr(most_keys)
                                                    : IntegerAttr());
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
