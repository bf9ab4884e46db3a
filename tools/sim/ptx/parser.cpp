#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <utility>

#include "tools/sim/core/text.h"
#include "tools/sim/ptx/lexer.h"
#include "tools/sim/ptx/syntax.h"

namespace attngen::sim::ptx {
namespace {

constexpr int kDeepestNesting = 200;

template <class Number, class... Base>
bool read_number(std::string_view digits, Number& number, Base... base) {
  const auto [stop, error] = std::from_chars(digits.begin(), digits.end(), number, base...);
  return error == std::errc() && stop == digits.end();
}

std::optional<Operand> literal_from(std::string_view text) {
  Operand literal{.kind = Operand::Kind::kInteger};
  const char prefix = text.size() > 2 && text[0] == '0' ? static_cast<char>(text[1] | ' ') : '\0';
  bool valid = false;
  if (prefix == 'f' || prefix == 'd') {
    literal.kind = prefix == 'f' ? Operand::Kind::kFloat32 : Operand::Kind::kFloat64;
    valid = read_number(text.substr(2), literal.value, 16);
  } else if (prefix != 'x' && text.find_first_of(".eE") != std::string_view::npos) {
    double value = 0;
    valid = read_number(text, value);
    literal = {.kind = Operand::Kind::kFloat64, .value = std::bit_cast<std::uint64_t>(value)};
  } else {
    if (text.ends_with('U')) text.remove_suffix(1);
    if (prefix == 'x' || prefix == 'b') {
      valid = read_number(text.substr(2), literal.value, prefix == 'x' ? 16 : 2);
    } else {
      valid = read_number(text, literal.value, text[0] == '0' ? 8 : 10);
    }
  }
  return valid ? std::optional(literal) : std::nullopt;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : tokens_(tokenize(text)) {}

  ModuleSyntax parse_module() {
    ModuleSyntax result;
    header(result);
    while (peek().kind != Token::Kind::kEnd) {
      if (skip_annotation()) continue;
      while (at(".visible") || at(".extern") || at(".weak") || at(".common")) next();
      if (at(".entry") || at(".func")) {
        result.functions.push_back(function());
      } else {
        declarations(
            [&](Declaration variable) { result.variables.push_back(std::move(variable)); });
      }
    }
    return result;
  }

 private:
  const Token& peek() const { return tokens_[position_]; }
  bool at(std::string_view text) const { return peek().text == text; }

  const Token& next() {
    if (peek().kind == Token::Kind::kEnd) fail("more");
    return tokens_[position_++];
  }

  bool accept(std::string_view text) {
    if (!at(text)) return false;
    ++position_;
    return true;
  }

  void expect(std::string_view text) {
    if (!accept(text)) fail(concat("'", text, "'"));
  }

  std::string_view expect(Token::Kind kind, std::string_view what) {
    if (peek().kind != kind) fail(what);
    return next().text;
  }

  [[noreturn]] void fail(std::string_view expected) const {
    throw LoadError(peek().line, concat("expected ", expected, " but found '", peek().text, "'"));
  }

  void check_depth(int depth) const {
    if (depth > kDeepestNesting) throw LoadError(peek().line, "brackets nest too deeply");
  }

  void header(ModuleSyntax& result) {
    expect(".version");
    double version = 0;
    const bool plausible = read_number(peek().text, version) && version > 0 && version < 100;
    if (!plausible) fail("a version");
    result.version = static_cast<int>(std::lround(version * 10));
    next();

    expect(".target");
    std::string_view name = peek().text;
    if (name.ends_with('a') || name.ends_with('f')) {
      result.target.suffix = name.back();
      name.remove_suffix(1);
    }
    if (!name.starts_with("sm_") || !read_number(name.substr(3), result.target.sm)) {
      fail("a target such as sm_80");
    }
    next();
    while (accept(",")) expect(Token::Kind::kWord, "a target option");
    expect(".address_size");
    expect("64");
  }

  // Debugging information and hints to the assembler, which change no result.
  bool skip_annotation() {
    if (at(".loc") || at(".file")) {
      const std::uint32_t line = peek().line;
      while (peek().line == line && peek().kind != Token::Kind::kEnd) next();
      return true;
    }
    if (!at(".pragma") && !at(".section")) return false;
    const std::string_view closer = at(".pragma") ? ";" : "}";
    while (!accept(closer)) next();
    return true;
  }

  Operand literal() {
    const bool negative = accept("-");
    std::optional<Operand> number;
    if (peek().kind == Token::Kind::kNumber) number = literal_from(peek().text);
    if (!number) fail("a number");
    next();
    if (negative && number->kind == Operand::Kind::kInteger) {
      number->value = -number->value;
    } else if (negative) {
      number->value ^= std::uint64_t{1} << (number->kind == Operand::Kind::kFloat32 ? 31 : 63);
    }
    return *number;
  }

  std::uint32_t count() {
    const std::uint32_t line = peek().line;
    const Operand number = literal();
    if (number.kind != Operand::Kind::kInteger || number.value > INT32_MAX) {
      throw LoadError(line, "expected a count below 2^31");
    }
    return static_cast<std::uint32_t>(number.value);
  }

  std::uint64_t displacement() {
    std::uint64_t total = 0;
    while (accept("+") || at("-")) total += literal().value;
    return total;
  }

  std::vector<Operand> operands_until(std::string_view closer, int depth) {
    check_depth(depth);
    std::vector<Operand> list;
    while (!accept(closer)) {
      if (!list.empty() && !accept(",")) fail(concat("',' or '", closer, "'"));
      list.push_back(operand(depth));
    }
    return list;
  }

  Operand name_operand() {
    const bool negated = accept("!");
    const std::string_view name = expect(Token::Kind::kWord, "a name");
    return {.name = name, .value = displacement(), .negated = negated};
  }

  Operand operand(int depth) {
    if (at("{") || at("(")) {
      const std::string_view closer = next().text == "{" ? "}" : ")";
      return {.kind = Operand::Kind::kList, .parts = operands_until(closer, depth + 1)};
    }
    if (accept("[")) {
      Operand address = peek().kind == Token::Kind::kWord ? name_operand() : literal();
      address.kind = Operand::Kind::kAddress;
      address.value += displacement();
      if (accept(",")) {  // A tensor map or a texture, and coordinates.
        Operand list{.kind = Operand::Kind::kList, .parts = operands_until("]", depth + 1)};
        list.parts.insert(list.parts.begin(), std::move(address));
        return list;
      }
      expect("]");
      return address;
    }
    if (at("-") || peek().kind == Token::Kind::kNumber) return literal();
    if (accept("WARP_SZ")) return {.kind = Operand::Kind::kInteger, .value = 32};
    Operand first = name_operand();
    if (!accept("|")) return first;
    return {.kind = Operand::Kind::kPair, .parts = {std::move(first), name_operand()}};
  }

  // All that comes before the name: `.shared .align 16 .b8`.
  Declaration declaration_head() {
    Declaration head{.line = peek().line};
    if (accept(".global") || accept(".const")) {
      head.space = Space::kGlobal;
    } else if (accept(".shared")) {
      head.space = Space::kShared;
    } else if (accept(".local")) {
      head.space = Space::kLocal;
    } else if (accept(".param")) {
      head.space = Space::kParam;
    } else if (!accept(".reg")) {
      fail("a declaration");
    }
    if (accept(".align")) head.alignment_bytes = count();
    if (!std::has_single_bit(head.alignment_bytes)) fail("an alignment that is a power of two");
    const std::optional<Type> type = type_named(peek().text.substr(1));
    if (!type) fail("a type");
    next();
    head.type = *type;
    head.alignment_bytes = std::max<std::uint32_t>(head.alignment_bytes, bits_of(*type) / 8);
    if (accept(".ptr")) {  // What follows describes the memory pointed to.
      if (peek().kind == Token::Kind::kDirective && !at(".align")) next();
      if (accept(".align")) count();
    }
    return head;
  }

  Declaration declarator(Declaration declaration) {
    declaration.name = expect(Token::Kind::kWord, "a name");
    if (accept("<")) {
      declaration.range = count();
      expect(">");
    }
    while (accept("[")) {
      declaration.elements *= at("]") ? 0 : count();
      if (declaration.elements > INT32_MAX) fail("a smaller array");
      expect("]");
    }
    if (accept("=")) {
      declaration.initializer = accept("{") ? operands_until("}", 0) : std::vector{literal()};
      if (declaration.elements == 0) declaration.elements = declaration.initializer.size();
    }
    return declaration;
  }

  template <class Add>
  void declarations(Add add) {
    const Declaration head = declaration_head();
    do {
      add(declarator(head));
    } while (accept(","));
    expect(";");
  }

  std::vector<Declaration> parameter_list() {
    std::vector<Declaration> parameters;
    if (!accept("(")) return parameters;
    while (!accept(")")) {
      if (!parameters.empty()) expect(",");
      parameters.push_back(declarator(declaration_head()));
    }
    return parameters;
  }

  Dim3 dimensions() {
    Dim3 size{count(), 1, 1};
    for (int axis = 1; axis < 3 && accept(","); ++axis) size[axis] = count();
    return size;
  }

  Function function() {
    Function function{.line = peek().line};
    function.is_kernel = next().text == ".entry";
    if (!function.is_kernel) function.results = parameter_list();
    function.name = expect(Token::Kind::kWord, "a function's name");
    function.parameters = parameter_list();
    while (peek().kind == Token::Kind::kDirective) {
      if (accept(".maxntid")) {
        function.max_threads = dimensions();
      } else if (accept(".reqntid")) {
        function.required_threads = dimensions();
      } else if (accept(".minnctapersm")) {
        function.least_blocks_per_sm = count();
      } else if (accept(".maxnreg")) {
        function.most_registers = count();
      } else if (!accept(".noreturn") && !skip_annotation()) {
        throw LoadError(peek().line, concat("the simulator lacks the directive ", peek().text));
      }
    }
    if (!accept(";")) function.body = scope(0);
    return function;
  }

  Statement statement() {
    Statement statement{.line = peek().line};
    if (accept("@")) statement.guard = name_operand();
    std::string_view word = expect(Token::Kind::kWord, "an instruction");
    statement.opcode = word.substr(0, word.find('.'));
    for (word.remove_prefix(statement.opcode.size()); !word.empty();) {
      word.remove_prefix(1);
      statement.modifiers.push_back(word.substr(0, word.find('.')));
      word.remove_prefix(statement.modifiers.back().size());
    }
    while (peek().kind == Token::Kind::kDirective) {
      statement.modifiers.push_back(next().text.substr(1));
    }
    statement.operands = operands_until(";", 0);
    return statement;
  }

  Scope scope(int depth) {
    check_depth(depth);
    Scope result;
    expect("{");
    while (!accept("}")) {
      if (skip_annotation() || accept(";")) continue;
      if (at("{")) {
        result.items.emplace_back(scope(depth + 1));
      } else if (peek().kind == Token::Kind::kDirective) {
        declarations([&](Declaration each) { result.items.emplace_back(std::move(each)); });
      } else if (peek().kind == Token::Kind::kWord && tokens_[position_ + 1].text == ":") {
        Label label{.line = peek().line};
        label.name = next().text;
        expect(":");
        if (accept(".branchtargets")) label.branch_targets = operands_until(";", 0);
        result.items.emplace_back(std::move(label));
      } else {
        result.items.emplace_back(statement());
      }
    }
    return result;
  }

  std::vector<Token> tokens_;
  std::size_t position_ = 0;
};

}  // namespace

ModuleSyntax parse(std::string_view text) { return Parser(text).parse_module(); }

}  // namespace attngen::sim::ptx
