// Cuts an expression into tokens.
#pragma once

#include <algorithm>
#include <string_view>

namespace attngen::expression {

// Not <cctype>: the host's locale must not matter.
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

struct Token {
  std::string_view text;  ///< Empty at the end.
  std::size_t offset = 0;

  std::size_t end() const { return offset + text.size(); }
  bool is_name() const { return !text.empty() && is_letter(text[0]); }
  bool is_number() const {
    return !text.empty() && is_digit(text[text[0] == '.' && text.size() > 1 ? 1 : 0]);
  }
};

/// The first token from `offset` on. A name or a number takes in all letters, digits and dots, so
/// that the parser can refuse `1.2.3` or `10px` as a whole.
inline Token token_at(std::string_view text, std::size_t offset) {
  constexpr std::string_view kBlanks = " \t\r\n\f\v";
  constexpr std::string_view kNoBreakSpace = "\xc2\xa0";
  while (true) {
    offset = std::min(text.find_first_not_of(kBlanks, offset), text.size());
    if (!text.substr(offset).starts_with(kNoBreakSpace)) break;
    offset += kNoBreakSpace.size();
  }
  const std::string_view rest = text.substr(offset);
  for (std::string_view pair : {"||", "&&", "<=", ">=", "==", "!=", "<<", ">>", "//", "**"}) {
    if (rest.starts_with(pair)) return {rest.substr(0, 2), offset};
  }
  const auto continues_word = [&](std::size_t i) {
    const char c = rest[i];
    const bool signs_exponent = (c == '+' || c == '-') && i > 0 && !is_letter(rest[0]) &&
                                (rest[i - 1] == 'e' || rest[i - 1] == 'E');
    return is_letter(c) || is_digit(c) || c == '.' || signs_exponent;
  };
  std::size_t size = 0;
  while (size < rest.size() && continues_word(size)) ++size;
  return {rest.substr(0, std::max<std::size_t>(size, 1)), offset};
}

}  // namespace attngen::expression
