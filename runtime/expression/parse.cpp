#include "runtime/expression/parse.h"

#include <fmt/format.h>

#include <charconv>
#include <limits>
#include <utility>

#include "attngen/args.h"
#include "runtime/expression/errors.h"
#include "runtime/expression/lexer.h"
#include "runtime/spec/spelling.h"

namespace attngen::expression {
namespace {

using spelling::quote;

/// Files, the C API and Python name an op's own tensors and an expression's inputs side by side.
constexpr std::string_view kTakenNames[] = {
    "q",          "k",          "v",           "out",
    "lse",        "q_start",    "q_len",       "kv_len",
    "page_table", "page_start", "kv_start",    "k_scale",
    "v_scale",    "q_scale",    "sink_logits", "alibi_slopes",
    "q_rope",     "k_rope",     "kv_index",    "kv_index_start",
    "workspace"};

Type result_type(Rule rule, const Node& node) {
  if (rule == Rule::GivesInt) return Type::Int;
  if (rule == Rule::Order || rule == Rule::Equality) return Type::Bool;
  if (rule == Rule::GivesFloat || rule == Rule::Real || node.has_float()) return Type::Float;
  return node.operands.back().type;
}

/// `(a < b) & (c < d)` is how array libraries spell `and`.
Kind logical(Kind kind) {
  return kind == Kind::BitAnd       ? Kind::And
         : kind == Kind::BitOr      ? Kind::Or
         : kind == Kind::BitXor     ? Kind::NotEqual
         : kind == Kind::Complement ? Kind::Not
                                    : kind;
}

template <class... Nodes>
std::vector<Node> list_of(Nodes... nodes) {
  std::vector<Node> list;
  (list.push_back(std::move(nodes)), ...);
  return list;
}

class Parser {
 public:
  Parser(std::string_view key, std::string_view text, std::vector<Declaration>& inputs,
         bool has_positions = true)
      : key_(key), text_(text), inputs_(inputs), has_positions_(has_positions) {}

  /// Unless `whole`, the next word of a spec may follow.
  Node parse(bool whole) {
    const Token first = next_;
    Node root = expression(kConditional);
    const bool parted = next_.offset > end_;
    const bool is_word = next_.is_name() || next_.text == "@";
    if (!next_.text.empty() && (whole || !(next_.text == "," || (parted && is_word)))) {
      refuse_next("an operator");
    }
    if (whole && text_.size() > kMaxTextBytes) refuse_length();
    if (key_ == "mask" && root.type != Type::Bool) {
      refuse(first, "this is {}, but a mask must be a condition, such as x != 0",
             describe(root.type));
    }
    if (key_ == "score" && root.type == Type::Bool) {
      refuse(first, "this is a condition, but a score must be a number; mask takes a condition");
    }
    return root;
  }

  std::size_t end() const { return end_; }

 private:
  template <class... Args>
  [[noreturn]] void refuse(Token at, fmt::format_string<Args...> format, Args&&... args) const {
    refuse_at(key_, text_, at.offset, fmt::format(format, std::forward<Args>(args)...));
  }

  [[noreturn]] void refuse_next(std::string_view expected) const {
    if (next_.text.empty()) refuse({{}, end_}, "expected {}, but the text ends", expected);
    refuse(next_, "expected {}, not {}{}", expected, quote(next_.text),
           next_.text == "="    ? "; '==' compares"
           : next_.text == "**" ? "; a power of a positive x is exp2(y * log2(x))"
                                : "");
  }

  [[noreturn]] void refuse_length() const {
    refuse({{}, kMaxTextBytes}, "an expression may have at most {} bytes", kMaxTextBytes);
  }

  [[noreturn]] void refuse_nesting(Token at) const {
    refuse(at, "an expression may be nested at most {} deep", kMaxHeight);
  }

  Token take() {
    end_ = next_.end();
    if (end_ > kMaxTextBytes) refuse_length();
    return std::exchange(next_, token_at(text_, end_));
  }

  static bool spells(Token token, std::string_view text) {
    return token.is_name() ? spelling::canonical(token.text) == text : token.text == text;
  }

  bool take_if(std::string_view text) {
    if (!spells(next_, text)) return false;
    take();
    return true;
  }

  void expect(std::string_view text) {
    if (!take_if(text)) refuse_next(quote(text));
  }

  /// The form that the next token spells between two operands, or else before any.
  const Form* next_form(bool infix) const {
    for (const Form& form : forms()) {
      const bool is_infix = form.level != kAtom && form.operands > 1;
      if (is_infix == infix && spells(next_, form.text)) return &form;
    }
    return nullptr;
  }

  Node counted(Node node, Token at) {
    for (const Node& operand : node.operands) {
      node.height = std::max(node.height, operand.height + 1);
    }
    if (node.height > kMaxHeight) refuse_nesting(at);
    if (++nodes_ > kMaxNodes) {
      refuse(at, "an expression may have at most {} operations and values", kMaxNodes);
    }
    return node;
  }

  Node apply(const Form& form, Token at, std::vector<Node> operands) {
    if (const std::string why = objection(form, operands); !why.empty()) refuse(at, "{}", why);
    Node node{.kind = form.kind, .operands = std::move(operands)};
    node.type = result_type(form.rule, node);
    if (node.type == Type::Bool) node.kind = logical(node.kind);
    return counted(std::move(node), at);
  }

  /// Takes the operators that bind at least as tightly as `least`.
  Node expression(int least) {
    // A level of the tree may take two calls: one for an operand, and one for its brackets.
    if (++depth_ > 2 * kMaxHeight) refuse_nesting(next_);
    Node left = operand();
    for (bool compared = false;;) {
      const Form* form = next_form(/*infix=*/true);
      if (form == nullptr || form->level < least || form->level == kConditional) break;
      if (std::exchange(compared, form->level == kComparison) && compared) {
        refuse(next_, "comparisons do not chain; join them with 'and' or '&&'");
      }
      const Token at = take();
      Node right = expression(form->level + 1);
      left = apply(*form, at, list_of(std::move(left), std::move(right)));
    }
    if (least == kConditional) left = conditional(std::move(left));
    --depth_;
    return left;
  }

  /// `first ? a : b`, `first if condition else b`, or just `first`.
  Node conditional(Node first) {
    const Token at = next_;
    const bool as_in_c = take_if("?");
    if (!as_in_c && !take_if("if")) return first;
    Node second = expression(kConditional);
    expect(as_in_c ? ":" : "else");
    if (!as_in_c) std::swap(first, second);
    Form form = form_of(Kind::Conditional);
    form.text = at.text;
    return apply(form, at, list_of(std::move(first), std::move(second), expression(kConditional)));
  }

  Node operand() {
    if (take_if("(")) {
      Node inner = expression(kConditional);
      expect(")");
      return inner;
    }
    if (next_.is_number()) return number(take());
    const Form* form = next_form(/*infix=*/false);
    if (form == nullptr) {
      if (!next_.is_name()) refuse_next("a value");
      return other_name(take());
    }
    const Token at = take();
    if (form->level != kAtom) return apply(*form, at, list_of(expression(form->level)));
    if (form->operands > 0) {
      expect("(");
      return apply(*form, at, arguments(")"));
    }
    if (form->kind == Kind::Score && key_ == "mask") {
      refuse(at, "a mask cannot depend on the score; a score of -inf hides a key too");
    }
    if (!has_positions_ && form->kind != Kind::Score && form->kind != Kind::Head) {
      refuse(at, "kv_layout=indexed has no {}: it has no requests or positions", form->text);
    }
    return apply(*form, at, {});
  }

  std::vector<Node> arguments(std::string_view closing) {
    std::vector<Node> nodes;
    do {
      nodes.push_back(expression(kConditional));
    } while (take_if(","));
    expect(closing);
    return nodes;
  }

  Node literal(Token at, Type type, double value) {
    return counted({.type = type, .value = value}, at);
  }

  template <class Number>
  Node number_of(Token token, Type type) {
    Number value{};
    const std::string_view text = token.text;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (end != text.data() + text.size())
      refuse(token, "{} is not a number such as 12, 0.5 or 1e-3", quote(token.text));
    if (error != std::errc{}) {
      refuse(token, "{} is outside the range of {} of 32 bits", quote(token.text), describe(type));
    }
    return literal(token, type, value);
  }

  Node number(Token token) {
    return std::ranges::all_of(token.text, is_digit) ? number_of<std::int32_t>(token, Type::Int)
                                                     : number_of<float>(token, Type::Float);
  }

  Node other_name(Token token) {
    const std::string name = spelling::canonical(token.text);
    if (name == "true" || name == "false") return literal(token, Type::Bool, name == "true");
    if (name == "inf") return literal(token, Type::Float, std::numeric_limits<double>::infinity());
    if (name.starts_with("int.")) return input(token, Type::Int);
    if (name.starts_with("float.")) return input(token, Type::Float);
    if (name.starts_with("byte.")) return input(token, Type::Int, /*is_byte=*/true);
    if (name.starts_with("bool.")) {
      Node byte = input(token, Type::Int, /*is_byte=*/true);
      return apply(form_of(Kind::NotEqual), token,
                   list_of(std::move(byte), literal(token, Type::Int, 0)));
    }
    const bool is_called = next_.text == "(";
    std::vector<std::string_view> names;
    for (const Form& form : forms()) {
      if (form.level == kAtom && (form.operands > 0) == is_called) names.push_back(form.text);
    }
    std::string hint = next_.text == "[" ? "" : spelling::suggestion(token.text, names);
    if (hint.empty()) {
      hint = fmt::format("; there are {}{}", fmt::join(names, ", "),
                         is_called ? "" : ", and inputs written int.NAME or float.NAME");
    }
    refuse(token, "unknown {} {}{}", is_called ? "function" : "name", quote(token.text), hint);
  }

  Node input(Token token, Type type, bool is_byte = false) {
    const std::string name(token.text.substr(token.text.find('.') + 1));
    if (name.empty() || !is_letter(name[0]) || name.find('.') != name.npos ||
        name.size() > kMaxNameBytes) {
      refuse(token, "an input's name is up to {} letters, digits and '_', with no digit first",
             kMaxNameBytes);
    }
    if (std::ranges::count(kTakenNames, name) > 0 || name.starts_with("extra_")) {
      refuse(token, "the name {} is kept for attention's own tensors; choose another", quote(name));
    }
    Node node{.kind = Kind::Input, .type = type, .name = name, .is_byte = is_byte};
    if (take_if("[")) node.operands = arguments("]");
    if (node.operands.size() > kMaxAxes) refuse(token, "a tensor has at most {} axes", kMaxAxes);
    if (is_byte && node.operands.empty()) {
      refuse(token, "only a tensor has bytes; a number is int.{}", name);
    }
    for (const Node& index : node.operands) {
      if (index.type == Type::Int) continue;
      refuse(token, "an index of {} is {}, but must be an int", name, describe(index.type));
    }
    declare(token, {name, type, node.operands.size(), is_byte});
    return counted(std::move(node), token);
  }

  void declare(Token at, const Declaration& input) {
    const auto earlier = std::ranges::find(inputs_, input.name, &Declaration::name);
    if (earlier == inputs_.end()) {
      if (inputs_.size() == kMaxNamedInputs) {
        refuse(at, "mask and score may name at most {} inputs between them", kMaxNamedInputs);
      }
      inputs_.push_back(input);
    } else if (*earlier != input) {
      const auto element = [](const Declaration& of) {
        return of.is_byte ? "a byte" : describe(of.type);
      };
      refuse(at, "{} is {} with {} indices here, but {} with {} elsewhere", input.name,
             element(input), input.axes, element(*earlier), earlier->axes);
    }
  }

  std::string_view key_, text_;
  std::vector<Declaration>& inputs_;
  bool has_positions_;
  Token next_ = token_at(text_, 0);
  std::size_t end_ = 0;  ///< Of the last token taken.
  int nodes_ = 0;
  int depth_ = 0;
};

}  // namespace

Expressions::Expressions(const Spec& spec) {
  const bool has_positions = spec.kv_layout != KvLayout::Indexed;
  if (!spec.mask.empty()) mask = Parser("mask", spec.mask, inputs).parse(/*whole=*/true);
  if (!spec.score.empty()) {
    score = Parser("score", spec.score, inputs, has_positions).parse(/*whole=*/true);
  }
}

std::size_t Expressions::slot_of(std::string_view name) const {
  return std::ranges::find(inputs, name, &Declaration::name) - inputs.begin();
}

void check(std::string_view key, std::string_view text) {
  std::vector<Declaration> inputs;
  Parser(key, text, inputs).parse(/*whole=*/true);
}

std::size_t check_prefix(std::string_view key, std::string_view text) {
  std::vector<Declaration> inputs;
  Parser parser(key, text, inputs);
  parser.parse(/*whole=*/false);
  return parser.end();
}

}  // namespace attngen::expression
