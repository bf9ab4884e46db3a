#include "tools/harness/evaluate.h"

#include <algorithm>
#include <cmath>

namespace attngen::harness {
namespace {

using expression::Node;
using expression::Type;
using enum expression::Kind;

double read_input(const Node& node, const Tensors& inputs, const Point& point) {
  const Tensor& tensor = inputs.at(node.name);
  std::int64_t element = 0;
  for (std::size_t axis = 0; axis < node.operands.size(); ++axis) {
    const auto index = static_cast<std::int64_t>(evaluate(node.operands[axis], inputs, point));
    const std::int64_t extent = tensor.shape[axis];
    element = element * extent + std::clamp<std::int64_t>(index, 0, extent - 1);
  }
  return tensor.get(element);
}

/// Exact, before it wraps.
std::int64_t of_ints(expression::Kind kind, std::int64_t a, std::int64_t b) {
  const auto quotient = [&] { return b == 0 ? 0 : floor_divide(a, b); };
  const std::int64_t count = b >= 0 && b < 32 ? b : 32;
  // clang-format off
  switch (kind) {
    case BitOr: return a | b;
    case BitXor: return a ^ b;
    case BitAnd: return a & b;
    case ShiftLeft: return a << count;
    case ShiftRight: return a >> count;
    case Add: return a + b;
    case Subtract: return a - b;
    case Multiply: return a * b;
    case FloorDivide: return quotient();
    case Modulo: return a - quotient() * b;
    case Negate: return -a;
    case Complement: return ~a;
    case Min: return std::min(a, b);
    case Max: return std::max(a, b);
    default: return std::abs(a);
  }
  // clang-format on
}

double of_reals(expression::Kind kind, double a, double b) {
  // clang-format off
  switch (kind) {
    case Or: return a != 0 || b != 0;
    case And: return a != 0 && b != 0;
    case Not: return a == 0;
    case Less: return a < b;
    case LessEqual: return a <= b;
    case Greater: return a > b;
    case GreaterEqual: return a >= b;
    case Equal: return a == b;
    case NotEqual: return a != b;
    case Add: return a + b;
    case Subtract: return a - b;
    case Multiply: return a * b;
    case Divide: return a / b;
    case Negate: return -a;
    case Min: return std::fmin(a, b);
    case Max: return std::fmax(a, b);
    case Abs: return std::abs(a);
    case Exp: return std::exp(a);
    case Exp2: return std::exp2(a);
    case Log: return std::log(a);
    case Log2: return std::log2(a);
    case Tanh: return std::tanh(a);
    case Sqrt: return std::sqrt(a);
    case Floor: return std::floor(a);
    case ToInt: return std::isnan(a) ? 0 : static_cast<int>(std::clamp(a, -0x1p31, 0x1p31 - 1));
    default: return a;
  }
  // clang-format on
}

}  // namespace

double evaluate(const Node& node, const Tensors& inputs, const Point& point) {
  const auto operand = [&](std::size_t index) {
    return index < node.operands.size() ? evaluate(node.operands[index], inputs, point) : 0;
  };
  // clang-format off
  switch (node.kind) {
    case Literal: return node.value;
    case expression::Kind::Input: return read_input(node, inputs, point);
    case Score: return point.score;
    case Batch: return point.batch;
    case Head: return point.head;
    case QPos: return static_cast<double>(point.q_pos);
    case KvPos: return static_cast<double>(point.kv_pos);
    case QLen: return point.lengths.q_len;
    case KvLen: return point.lengths.kv_len;
    case Conditional: return operand(operand(0) != 0 ? 1 : 2);
    default: break;
  }
  // clang-format on
  if (node.type != Type::Int || node.kind == ToInt)
    return of_reals(node.kind, operand(0), operand(1));
  return static_cast<std::int32_t>(of_ints(node.kind, static_cast<std::int64_t>(operand(0)),
                                           static_cast<std::int64_t>(operand(1))));
}

}  // namespace attngen::harness
