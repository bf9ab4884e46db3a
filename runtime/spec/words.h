// Cuts a spec's text into words, following @FILE.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace attngen::spec_text {

/// `name=value`, or a name alone.
struct Word {
  std::string name;
  std::optional<std::string> value;
  std::string origin;  ///< A prefix for messages: "FILE:LINE: ", or empty outside a file.
  /// Its argument, then the line of each file that leads to it, then its own number.
  std::vector<int> place;
};

std::vector<Word> split_words(std::string_view text);

/// An argument that starts with `@` is one path.
std::vector<Word> split_words(std::span<const std::string> arguments);

}  // namespace attngen::spec_text
