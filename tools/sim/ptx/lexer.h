// Splits PTX text into tokens.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace attngen::sim::ptx {

struct Token {
  enum class Kind {
    kWord,       // A name, or an opcode with all of its modifiers.
    kDirective,  // .name
    kNumber,
    kString,
    kPunctuation,
    kEnd,
  };

  Kind kind;
  std::string_view text;
  std::uint32_t line;
};

// The last token is always kEnd.
std::vector<Token> tokenize(std::string_view text);

}  // namespace attngen::sim::ptx
