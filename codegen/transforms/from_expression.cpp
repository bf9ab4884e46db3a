#include "codegen/transforms/from_expression.h"

#include <numbers>

#include "mlir/IR/Matchers.h"

#include "dialect/attn/attn.h"

namespace attngen::codegen {
namespace {

using namespace mlir;
using expression::Kind;
using expression::Node;

bool is_float(Expr a) { return a.type().element.isF32(); }

Expr as_int(Expr a) {
  Builder& b = a.builder();
  if (is_float(a)) return b.make<attn::ToIntOp>(b.getI32Type(), a.value());
  return a.type().element.isInteger(1) ? b.make<arith::ExtUIOp>(b.getI32Type(), a.value()) : a;
}

Expr as_float(Expr a) {
  Builder& b = a.builder();
  return is_float(a) ? a : b.make<arith::SIToFPOp>(b.getF32Type(), as_int(a).value());
}

Expr integer(attn::Function function, Expr x, Expr y) {
  Builder& b = x.builder();
  return b.make<attn::IntegerOp>(b.getI32Type(), function, x.value(), y.value());
}

/// The value of a positive constant, and otherwise 0.
int positive_constant(Expr a) {
  APInt value;
  if (!matchPattern(a.value(), m_ConstantInt(&value)) || value.isNegative()) return 0;
  return static_cast<int>(value.getSExtValue());
}

Expr quotient(Expr x, Expr y) {
  const int divisor = positive_constant(y);
  return divisor > 0 ? floor_divide(x, divisor) : integer(attn::Function::FloorDivide, x, y);
}

Expr remainder(Expr x, Expr y) {
  return llvm::isPowerOf2_32(positive_constant(y)) ? x & (y - 1) : x - quotient(x, y) * y;
}

Expr unary(Kind kind, Expr x) {
  Builder& b = x.builder();
  switch (kind) {
    case Kind::Not:
      return ~x;
    case Kind::Negate:
      return -x;
    case Kind::Complement:
      return x ^ -1;
    case Kind::Abs:
      return is_float(x) ? abs(x) : b.make<math::AbsIOp>(x.value());
    case Kind::Exp:
      return exp2(as_float(x) * std::numbers::log2e);
    case Kind::Exp2:
      return exp2(as_float(x));
    case Kind::Log:
      return log2(as_float(x)) * std::numbers::ln2;
    case Kind::Log2:
      return log2(as_float(x));
    case Kind::Tanh:
      return b.make<math::TanhOp>(as_float(x).value());
    case Kind::Sqrt:
      return b.make<math::SqrtOp>(as_float(x).value());
    case Kind::Floor:
      return b.make<math::FloorOp>(as_float(x).value());
    case Kind::ToInt:
      return as_int(x);
    default:
      return as_float(x);
  }
}

Expr binary(Kind kind, Expr x, Expr y) {
  switch (kind) {
    case Kind::Or:
    case Kind::BitOr:
      return x | y;
    case Kind::And:
    case Kind::BitAnd:
      return x & y;
    case Kind::BitXor:
      return x ^ y;
    case Kind::Less:
      return x < y;
    case Kind::LessEqual:
      return x <= y;
    case Kind::Greater:
      return x > y;
    case Kind::GreaterEqual:
      return x >= y;
    case Kind::Equal:
      return equal(x, y);
    case Kind::NotEqual:
      return ~equal(x, y);
    case Kind::ShiftLeft:
      return integer(attn::Function::ShiftLeft, x, y);
    case Kind::ShiftRight:
      return integer(attn::Function::ShiftRight, x, y);
    case Kind::Add:
      return x + y;
    case Kind::Subtract:
      return x - y;
    case Kind::Multiply:
      return x * y;
    case Kind::Divide:
      return x / y;
    case Kind::FloorDivide:
      return quotient(x, y);
    case Kind::Modulo:
      return remainder(x, y);
    case Kind::Min:
      return min(x, y);
    default:
      return max(x, y);
  }
}

struct Writer {
  /// Where a float is rounded or compared, its last bit may decide, so quotients must be `exact`.
  Expr write(const Node& node, bool exact = false) const {
    exact |= node.type != expression::Type::Float || node.kind == Kind::Floor;
    SmallVector<Expr> operands;
    for (const Node& operand : node.operands) operands.push_back(write(operand, exact));
    if (node.kind == Kind::Input) {
      return b.make<attn::InputOp>(
          type_of(node), expressions.slot_of(node.name), node.name,
          llvm::map_to_vector(operands, [](Expr index) { return index.value(); }), node.is_byte);
    }
    if (operands.empty()) return leaf(node);
    if (operands.size() == 1) return unary(node.kind, operands[0]);
    const auto number = [&](int i) {
      return node.has_float() ? as_float(operands[i]) : operands[i];
    };
    const Expr first = number(operands.size() == 2 ? 0 : 1);
    const Expr second = number(operands.size() == 2 ? 1 : 2);
    if (node.kind == Kind::Divide && exact) return divide_exactly(first, second);
    return operands.size() == 2 ? binary(node.kind, first, second)
                                : select(operands[0], first, second);
  }

  Expr leaf(const Node& node) const {
    const auto fact = [&](attn::Fact which) { return b.make<attn::FactOp>(b.getI32Type(), which); };
    switch (node.kind) {
      case Kind::Score:
        return arguments.score;
      case Kind::QPos:
        return arguments.q_pos;
      case Kind::KvPos:
        return arguments.kv_pos;
      case Kind::Head:
        return arguments.head ? arguments.head : fact(attn::Fact::Head);
      case Kind::Batch:
        return fact(attn::Fact::Batch);
      case Kind::QLen:
        return fact(attn::Fact::QLen);
      case Kind::KvLen:
        return fact(attn::Fact::KvLen);
      default:
        return b.fill({.element = type_of(node)}, node.value);
    }
  }

  Type type_of(const Node& node) const {
    if (node.type == expression::Type::Float) return b.getF32Type();
    return node.type == expression::Type::Int ? b.getI32Type() : b.getI1Type();
  }

  Builder& b;
  const expression::Expressions& expressions;
  const RegionArguments& arguments;
};

}  // namespace

Expr build_expression(const expression::Expressions& expressions, const Node& root,
                      const RegionArguments& arguments) {
  const Expr result = Writer{arguments.q_pos.builder(), expressions, arguments}.write(root);
  return root.type == expression::Type::Bool ? result : as_float(result);
}

}  // namespace attngen::codegen
