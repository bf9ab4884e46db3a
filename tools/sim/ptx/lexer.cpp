#include "tools/sim/ptx/lexer.h"

#include <algorithm>

#include "tools/sim/ptx/syntax.h"

namespace attngen::sim::ptx {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_name_character(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$';
}

std::size_t name_length(std::string_view text, bool through_dots) {
  std::size_t length = 1;
  while (length < text.size()) {
    if (is_name_character(text[length]) || (through_dots && text[length] == '.')) {
      ++length;
    } else if (text.substr(length, 2) == "::") {
      length += 2;
    } else {
      break;
    }
  }
  return length;
}

std::size_t number_length(std::string_view text) {
  const std::size_t length = name_length(text, true);
  const bool decimal = text.find_first_not_of("0123456789.") == length - 1;
  const bool signed_exponent = decimal && (text[length - 1] | ' ') == 'e' && length < text.size() &&
                               (text[length] == '+' || text[length] == '-');
  return signed_exponent ? length + name_length(text.substr(length), false) : length;
}

std::size_t length_through(std::string_view text, std::string_view closer, std::uint32_t line) {
  const std::size_t found = text.find(closer, closer.size());
  if (found == std::string_view::npos) throw LoadError(line, "a comment or string never ends");
  return found + closer.size();
}

Token next_token(std::string_view text, std::uint32_t line) {
  const auto token = [&](Token::Kind kind, std::size_t length) {
    return Token{kind, text.substr(0, length), line};
  };
  if (is_digit(text[0])) return token(Token::Kind::kNumber, number_length(text));
  if (text[0] == '.') return token(Token::Kind::kDirective, name_length(text, false));
  if (text[0] == '"') return token(Token::Kind::kString, length_through(text, "\"", line));
  if (text[0] == '%' || is_name_character(text[0])) {
    return token(Token::Kind::kWord, name_length(text, true));
  }
  return token(Token::Kind::kPunctuation, 1);
}

}  // namespace

std::vector<Token> tokenize(std::string_view text) {
  std::vector<Token> tokens;
  std::uint32_t line = 1;
  while (!text.empty()) {
    std::size_t length = 1;
    if (text.starts_with("//")) {
      length = std::min(text.find('\n'), text.size());
    } else if (text.starts_with("/*")) {
      length = length_through(text, "*/", line);
      line += std::count(text.begin(), text.begin() + length, '\n');
    } else if (text[0] == '\n') {
      ++line;
    } else if (text[0] != ' ' && text[0] != '\t' && text[0] != '\r') {
      tokens.push_back(next_token(text, line));
      length = tokens.back().text.size();
    }
    text.remove_prefix(length);
  }
  tokens.push_back({Token::Kind::kEnd, "end of the text", line});
  return tokens;
}

}  // namespace attngen::sim::ptx
