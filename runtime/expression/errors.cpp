#include "runtime/expression/errors.h"

#include <fmt/format.h>

#include <algorithm>

#include "attngen/error.h"

namespace attngen::expression {
namespace {

/// How much of a long line is shown on each side of the mark.
constexpr std::size_t kShownColumns = 60;

/// What the operands should have been, or nothing if they are.
std::string_view wanted(const Form& form, std::span<const Node> operands) {
  if (form.rule == Rule::Choice) {
    if (operands[0].type != Type::Bool) return "a condition to choose by";
    operands = operands.subspan(1);
  }
  const auto count = [&](Type type) { return std::ranges::count(operands, type, &Node::type); };
  const bool conditions = count(Type::Bool) == std::ssize(operands);
  const bool ints = count(Type::Int) == std::ssize(operands);
  const bool numbers = count(Type::Bool) == 0;
  switch (form.rule) {
    case Rule::Logic:
      return conditions ? "" : "conditions, such as x != 0";
    case Rule::Equality:
    case Rule::Choice:
      return conditions || numbers ? "" : "two numbers or two conditions";
    case Rule::Bits:
      return conditions || ints ? "" : "ints, or conditions that are each in brackets";
    case Rule::Integers:
      return ints ? "" : "ints";
    case Rule::Order:
    case Rule::Numbers:
    case Rule::Real:
      return numbers ? "" : "numbers; int(condition) is 1 or 0";
    default:
      return "";
  }
}

}  // namespace

std::string_view describe(Type type) {
  return type == Type::Bool ? "a condition" : type == Type::Int ? "an int" : "a float";
}

std::string objection(const Form& form, const std::vector<Node>& operands) {
  if (std::ssize(operands) != form.operands) {
    return fmt::format("{} takes {} argument{}, not {}", form.text, form.operands,
                       form.operands == 1 ? "" : "s", operands.size());
  }
  // C and Python disagree here, so either meaning would silently surprise someone.
  if (form.kind == Kind::Divide && operands[0].type == Type::Int && operands[1].type == Type::Int) {
    return "'/' is ambiguous for two ints; write a // b to round down, or float(a) / b";
  }
  const std::string_view needed = wanted(form, operands);
  if (needed.empty()) return {};
  std::vector<std::string_view> types(operands.size());
  std::ranges::transform(operands, types.begin(), describe, &Node::type);
  return fmt::format("'{}' is given {}, but needs {}", form.text, fmt::join(types, " and "),
                     needed);
}

void refuse_at(std::string_view key, std::string_view text, std::size_t offset,
               std::string_view message) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_begin = before.find_last_of("\r\n") + 1;
  const std::size_t line_end = std::min(text.find_first_of("\r\n", offset), text.size());
  const std::size_t column = offset - line_begin;
  const std::size_t mark = std::min(column, kShownColumns);
  std::string shown(text.substr(offset - mark, mark + std::min(line_end - offset, kShownColumns)));
  for (char& c : shown) c = c == '\t' ? ' ' : c < ' ' || c > '~' ? '?' : c;
  const auto line = std::ranges::count(before, before.find('\n') == before.npos ? '\r' : '\n') + 1;
  throw InvalidArgument(fmt::format("{}, {}column {}: {}\n  {}\n  {:>{}}", key,
                                    line > 1 ? fmt::format("line {}, ", line) : "", column + 1,
                                    message, shown, '^', mark + 1));
}

}  // namespace attngen::expression
