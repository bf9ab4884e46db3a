// The public face of expressions: C++ operators, which write text, and the list of inputs.
#include <fmt/format.h>

#include "attngen/expression.h"
#include "runtime/expression/lexer.h"
#include "runtime/expression/parse.h"
#include "runtime/spec/spelling.h"

namespace attngen {

std::vector<ExpressionInput> expression_inputs(const Spec& spec) {
  const expression::Expressions expressions(resolve(spec));
  std::vector<ExpressionInput> inputs;
  inputs.reserve(expressions.inputs.size());
  for (const auto& [name, type, axes, is_byte] : expressions.inputs) {
    inputs.push_back({name, type == expression::Type::Float, static_cast<int>(axes)});
  }
  return inputs;
}

std::vector<std::string> byte_inputs(const Spec& spec) {
  const expression::Expressions expressions(resolve(spec));
  std::vector<std::string> names;
  for (const expression::Declaration& input : expressions.inputs) {
    if (input.is_byte) names.push_back(input.name);
  }
  return names;
}

}  // namespace attngen

namespace attngen::expr {
namespace {

bool is_one_token(std::string_view text) { return expression::token_at(text, 0).text == text; }

std::string list(std::initializer_list<Expression> items) {
  return fmt::to_string(fmt::join(std::vector<std::string>(items.begin(), items.end()), ", "));
}

/// Brackets keep the tree that C++ built, whose operators bind in another order than the text's.
std::string as_operand(const std::string& text) {
  return is_one_token(text) ? text : "(" + text + ")";
}

}  // namespace

Expression Expression::from_text(std::string_view text) {
  Expression expression;
  expression.text_ = text;
  return expression;
}

// A literal has no sign, and the least int has no positive counterpart.
Expression Expression::of_integer(std::string_view digits) {
  return from_text(digits == "-2147483648" ? "-2147483647 - 1" : digits);
}

Expression Expression::of_float(double number) {
  const std::string text = fmt::format("{}", number);
  return from_text(text.find_first_not_of("-0123456789") == text.npos ? text + ".0" : text);
}

Expression detail::infix(const Expression& a, std::string_view sign, const Expression& b) {
  return Expression::from_text(fmt::format("{} {} {}", as_operand(a), sign, as_operand(b)));
}

Expression detail::call(std::string_view name, std::initializer_list<Expression> arguments) {
  return Expression::from_text(fmt::format("{}({})", name, list(arguments)));
}

Expression detail::input(std::string_view type, std::string_view name,
                         std::initializer_list<Expression> indices) {
  const std::string text = fmt::format("{}.{}", type, name);
  if (!is_one_token(text)) {
    throw InvalidArgument(fmt::format("an input's name is letters, digits and '_', and {} is not",
                                      spelling::quote(name)));
  }
  return Expression::from_text(indices.size() == 0 ? text : text + "[" + list(indices) + "]");
}

}  // namespace attngen::expr
