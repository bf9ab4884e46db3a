// Builds a spec's `mask` and `score` with operators. docs/expressions.md defines the language.
//
//   using namespace attngen::expr;
//   spec.mask = kv_pos <= q_pos || kv_pos < int_input("prefix", batch);
//   spec.score = score + float_input("bias", head, q_pos - kv_pos);
#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "attngen/spec.h"

namespace attngen {

/// A tensor or a scalar that a launch must be given by name.
struct ExpressionInput {
  std::string name;
  bool is_float = false;  ///< float32, or else int32.
  int axes = 0;           ///< 0 for a scalar.
};

/// What the spec's mask and score name.
ATTNGEN_API std::vector<ExpressionInput> expression_inputs(const Spec& spec);

/// The names of those that are tensors of uint8 or bool.
ATTNGEN_API std::vector<std::string> byte_inputs(const Spec& spec);

}  // namespace attngen

namespace attngen::expr {

/// An expression's text. Its types are checked when the spec is resolved.
class ATTNGEN_API Expression {
 public:
  Expression(std::same_as<bool> auto truth) : text_(truth ? "true" : "false") {}
  template <std::integral Integer>
    requires(!std::same_as<Integer, bool>)
  Expression(Integer number) : Expression(of_integer(std::to_string(number))) {}
  Expression(std::floating_point auto number) : Expression(of_float(static_cast<double>(number))) {}

  /// Takes in a part that is written as text.
  static Expression from_text(std::string_view text);

  operator std::string() const { return text_; }

 private:
  Expression() = default;
  static Expression of_integer(std::string_view digits);
  static Expression of_float(double number);

  std::string text_;
};

namespace detail {
ATTNGEN_API Expression infix(const Expression& a, std::string_view sign, const Expression& b);
ATTNGEN_API Expression call(std::string_view name, std::initializer_list<Expression> arguments);
ATTNGEN_API Expression input(std::string_view type, std::string_view name,
                             std::initializer_list<Expression> indices);
}  // namespace detail

inline const Expression score = Expression::from_text("score");
inline const Expression batch = Expression::from_text("batch");
inline const Expression head = Expression::from_text("head");
inline const Expression q_pos = Expression::from_text("q_pos");
inline const Expression kv_pos = Expression::from_text("kv_pos");
inline const Expression q_len = Expression::from_text("q_len");
inline const Expression kv_len = Expression::from_text("kv_len");

/// `int.NAME[indices...]`, or without indices the scalar `int.NAME`.
Expression int_input(std::string_view name, const auto&... indices) {
  return detail::input("int", name, {indices...});
}
Expression byte_input(std::string_view name, const auto&... indices) {
  return detail::input("byte", name, {indices...});
}
Expression float_input(std::string_view name, const auto&... indices) {
  return detail::input("float", name, {indices...});
}

#define ATTNGEN_INFIX(function, sign)                                    \
  inline Expression function(const Expression& a, const Expression& b) { \
    return detail::infix(a, sign, b);                                    \
  }
// NOLINTNEXTLINE(bugprone-macro-parentheses): the sign is part of a name.
#define ATTNGEN_OPERATOR(sign) ATTNGEN_INFIX(operator sign, #sign)
#define ATTNGEN_CALL(function, name) \
  inline Expression function(const Expression& a) { return detail::call(name, {a}); }

// clang-format off
ATTNGEN_OPERATOR(||) ATTNGEN_OPERATOR(&&)
ATTNGEN_OPERATOR(<) ATTNGEN_OPERATOR(<=) ATTNGEN_OPERATOR(>) ATTNGEN_OPERATOR(>=)
ATTNGEN_OPERATOR(==) ATTNGEN_OPERATOR(!=)
ATTNGEN_OPERATOR(|) ATTNGEN_OPERATOR(^) ATTNGEN_OPERATOR(&) ATTNGEN_OPERATOR(<<) ATTNGEN_OPERATOR(>>)
ATTNGEN_OPERATOR(+) ATTNGEN_OPERATOR(-) ATTNGEN_OPERATOR(*) ATTNGEN_OPERATOR(/) ATTNGEN_OPERATOR(%)
ATTNGEN_INFIX(floor_divide, "//")
ATTNGEN_CALL(operator!, "!") ATTNGEN_CALL(operator-, "-") ATTNGEN_CALL(operator~, "~")
ATTNGEN_CALL(abs, "abs") ATTNGEN_CALL(floor, "floor") ATTNGEN_CALL(sqrt, "sqrt")
ATTNGEN_CALL(exp, "exp") ATTNGEN_CALL(exp2, "exp2") ATTNGEN_CALL(tanh, "tanh")
ATTNGEN_CALL(log, "log") ATTNGEN_CALL(log2, "log2")
ATTNGEN_CALL(to_int, "int") ATTNGEN_CALL(to_float, "float")

#undef ATTNGEN_INFIX
#undef ATTNGEN_OPERATOR
#undef ATTNGEN_CALL

inline Expression min(const Expression& a, const Expression& b) {
  return detail::call("min", {a, b});
}
// clang-format on
inline Expression max(const Expression& a, const Expression& b) {
  return detail::call("max", {a, b});
}
inline Expression where(const Expression& condition, const Expression& a, const Expression& b) {
  return detail::call("where", {condition, a, b});
}

}  // namespace attngen::expr
