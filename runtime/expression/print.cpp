// From a tree to its canonical text.
#include <fmt/format.h>

#include "runtime/expression/tree.h"

namespace attngen::expression {
namespace {

std::string literal(const Node& node) {
  if (node.type == Type::Bool) return node.value != 0 ? "true" : "false";
  if (node.type == Type::Int) return std::to_string(static_cast<int>(node.value));
  const std::string text = fmt::format("{}", static_cast<float>(node.value));
  return text.find_first_not_of("0123456789") == text.npos ? text + ".0" : text;
}

std::string list(const std::vector<Node>& nodes) {
  std::string text;
  for (const Node& node : nodes) text += (text.empty() ? "" : ", ") + to_string(node);
  return text;
}

std::string binding(const Node& node, int least_level) {
  const bool is_leaf = node.kind == Kind::Literal || node.kind == Kind::Input;
  return is_leaf || form_of(node.kind).level >= least_level ? to_string(node)
                                                            : "(" + to_string(node) + ")";
}

}  // namespace

std::string to_string(const Node& node) {
  const std::vector<Node>& operands = node.operands;
  if (node.kind == Kind::Literal) return literal(node);
  if (node.kind == Kind::Input) {
    const std::string name = (node.is_byte             ? "byte."
                              : node.type == Type::Int ? "int."
                                                       : "float.") +
                             node.name;
    return operands.empty() ? name : fmt::format("{}[{}]", name, list(operands));
  }
  const Form& form = form_of(node.kind);
  if (operands.empty()) return std::string(form.text);
  if (form.level == kAtom) return fmt::format("{}({})", form.text, list(operands));
  if (operands.size() == 1) return fmt::format("{}{}", form.text, binding(operands[0], kSign));
  if (operands.size() == 3) {
    return fmt::format("{} ? {} : {}", binding(operands[0], kOr), binding(operands[1], kOr),
                       to_string(operands[2]));
  }
  const bool chains = form.level != kComparison;
  return fmt::format("{} {} {}", binding(operands[0], form.level + (chains ? 0 : 1)), form.text,
                     binding(operands[1], form.level + 1));
}

}  // namespace attngen::expression
