#include "runtime/expression/tree.h"

#include <algorithm>

namespace attngen::expression {
namespace {

using enum Kind;
using enum Rule;

constexpr Form kForms[] = {{"score", Score, 0, kAtom, GivesFloat},
                           {"batch", Batch, 0, kAtom, GivesInt},
                           {"head", Head, 0, kAtom, GivesInt},
                           {"q_pos", QPos, 0, kAtom, GivesInt},
                           {"kv_pos", KvPos, 0, kAtom, GivesInt},
                           {"q_len", QLen, 0, kAtom, GivesInt},
                           {"kv_len", KvLen, 0, kAtom, GivesInt},
                           {"?", Conditional, 3, kConditional, Choice},
                           {"where", Conditional, 3, kAtom, Choice},
                           {"||", Or, 2, kOr, Logic},
                           {"or", Or, 2, kOr, Logic},
                           {"&&", And, 2, kAnd, Logic},
                           {"and", And, 2, kAnd, Logic},
                           {"!", Not, 1, kNot, Logic},
                           {"not", Not, 1, kNot, Logic},
                           {"<", Less, 2, kComparison, Order},
                           {"<=", LessEqual, 2, kComparison, Order},
                           {">", Greater, 2, kComparison, Order},
                           {">=", GreaterEqual, 2, kComparison, Order},
                           {"==", Equal, 2, kComparison, Equality},
                           {"!=", NotEqual, 2, kComparison, Equality},
                           {"|", BitOr, 2, kBitOr, Bits},
                           {"^", BitXor, 2, kBitXor, Bits},
                           {"&", BitAnd, 2, kBitAnd, Bits},
                           {"<<", ShiftLeft, 2, kShift, Integers},
                           {">>", ShiftRight, 2, kShift, Integers},
                           {"+", Add, 2, kSum, Numbers},
                           {"-", Subtract, 2, kSum, Numbers},
                           {"*", Multiply, 2, kProduct, Numbers},
                           {"/", Divide, 2, kProduct, Real},
                           {"//", FloorDivide, 2, kProduct, Integers},
                           {"%", Modulo, 2, kProduct, Integers},
                           {"-", Negate, 1, kSign, Numbers},
                           {"~", Complement, 1, kSign, Bits},
                           {"min", Min, 2, kAtom, Numbers},
                           {"max", Max, 2, kAtom, Numbers},
                           {"abs", Abs, 1, kAtom, Numbers},
                           {"exp", Exp, 1, kAtom, Real},
                           {"exp2", Exp2, 1, kAtom, Real},
                           {"log", Log, 1, kAtom, Real},
                           {"log2", Log2, 1, kAtom, Real},
                           {"tanh", Tanh, 1, kAtom, Real},
                           {"sqrt", Sqrt, 1, kAtom, Real},
                           {"floor", Floor, 1, kAtom, Real},
                           {"int", ToInt, 1, kAtom, GivesInt},
                           {"float", ToFloat, 1, kAtom, GivesFloat}};

}  // namespace

bool Node::has_float() const { return std::ranges::count(operands, Type::Float, &Node::type) > 0; }

std::span<const Form> forms() { return kForms; }

const Form& form_of(Kind kind) { return *std::ranges::find(kForms, kind, &Form::kind); }

}  // namespace attngen::expression
