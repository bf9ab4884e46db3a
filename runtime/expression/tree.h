// A mask or score expression as a typed tree. docs/expressions.md defines the language.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace attngen::expression {

enum class Type : std::uint8_t { Bool, Int, Float };

// clang-format off
enum class Kind : std::uint8_t {
  Literal, Input,
  Score, Batch, Head, QPos, KvPos, QLen, KvLen,
  Conditional, Or, And, Not,
  Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual,
  BitOr, BitXor, BitAnd, ShiftLeft, ShiftRight,
  Add, Subtract, Multiply, Divide, FloorDivide, Modulo, Negate, Complement,
  Min, Max, Abs, Exp, Exp2, Log, Log2, Tanh, Sqrt, Floor, ToInt, ToFloat,
};
// clang-format on

/// Where an int meets a float, as in `score + 1`, the int keeps its type and is converted on use.
struct Node {
  Kind kind = Kind::Literal;
  Type type = Type::Bool;
  std::vector<Node> operands;  ///< Or an input's indices.
  double value = 0;            ///< Of a literal, exact in its type.
  std::string name;            ///< Of an input.
  int height = 1;
  bool is_byte = false;  ///< Of an int input: its elements are unsigned bytes.

  /// Whether some operand is a float.
  bool has_float() const;

  template <class Visit>
  void for_each(Visit&& visit) const {
    visit(*this);
    for (const Node& operand : operands) operand.for_each(visit);
  }
};

/// How tightly a form binds. This is Python's order, in which `&` binds tighter than `==`.
// clang-format off
enum Level : std::uint8_t {
  kConditional, kOr, kAnd, kNot, kComparison, kBitOr, kBitXor, kBitAnd, kShift, kSum, kProduct,
  kSign, kAtom,
};
// clang-format on

/// What a form takes and gives.
enum class Rule : std::uint8_t {
  GivesInt,    ///< From anything.
  GivesFloat,  ///< Likewise.
  Logic,       ///< Conditions.
  Order,       ///< Numbers, to a condition.
  Equality,    ///< Numbers or conditions, to a condition.
  Bits,        ///< Conditions or ints.
  Integers,
  Numbers,  ///< To a float if any is one.
  Real,     ///< Numbers, to a float.
  Choice,   ///< A condition, then numbers or conditions.
};

/// One spelling of a name, an operator or a function. The first of a kind is the one printed.
struct Form {
  std::string_view text;
  Kind kind;
  int operands;
  Level level;  ///< kAtom for names and functions.
  Rule rule;
};

std::span<const Form> forms();

/// Of anything but a literal or an input.
const Form& form_of(Kind kind);

/// Text with even spacing and the fewest brackets, which parses to the same tree.
std::string to_string(const Node& node);

}  // namespace attngen::expression
