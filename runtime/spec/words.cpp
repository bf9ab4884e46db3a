#include "runtime/spec/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "attngen/error.h"
#include "runtime/expression/errors.h"
#include "runtime/expression/parse.h"
#include "runtime/spec/spelling.h"
#include "runtime/support/text.h"

namespace attngen::spec_text {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxFileBytes = 1 << 20;
constexpr int kMaxFiles = 64;

std::string read_text_file(const fs::path& path, const std::string& origin) {
  auto refuse = [&](std::string_view cause) {
    return InvalidArgument(
        fmt::format("{}cannot read spec file '{}': {}", origin, path.string(), cause));
  };
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw refuse("it is a directory");
  std::ifstream file(path, std::ios::binary);
  if (!file) throw refuse(std::generic_category().message(errno));
  std::string text(kMaxFileBytes + 1, '\0');
  file.read(text.data(), text.size());
  if (file.bad()) throw refuse(std::generic_category().message(errno));
  text.resize(file.gcount());
  if (text.size() > kMaxFileBytes) throw refuse("it is larger than 1 MiB");
  text = support::decode_text(text);
  if (text.find('\0') != text.npos) throw refuse("it is not text");
  return text;
}

/// The bytes of the separator that `text` starts with, or 0.
std::size_t separator_bytes(std::string_view text) {
  // A byte-order mark and a no-break space are invisible, so they must not join a word.
  for (std::string_view blank : {"\xef\xbb\xbf", "\xc2\xa0"}) {
    if (text.starts_with(blank)) return blank.size();
  }
  return std::string_view(" \t\r\n\f\v,").find(text[0]) == text.npos ? 0 : 1;
}

std::string without_comments(std::string_view text) {
  std::string kept;
  bool in_comment = false;
  for (const char c : text) {
    in_comment = c == '#' || (in_comment && c != '\r' && c != '\n');
    if (!in_comment) kept += c;
  }
  return kept;
}

int line_ends(std::string_view text, std::size_t bytes) {
  int count = 0;
  for (std::size_t i = 0; i < bytes; ++i) {
    count += text[i] == '\n' || (text[i] == '\r' && !text.substr(i).starts_with("\r\n")) ? 1 : 0;
  }
  return count;
}

/// The expression that `text` starts with: up to the closing quote, or as far as the grammar goes.
struct ExpressionValue {
  ExpressionValue(std::string_view key, std::string_view text) {
    if (text[0] != '\'' && text[0] != '"') {
      value = text.substr(0, expression::check_prefix(key, text));
      bytes = value.size();
      return;
    }
    const std::size_t closing = text.find(text[0], 1);
    if (closing == text.npos) expression::refuse_at(key, text, 0, "this quote is never closed");
    value = text.substr(1, closing - 1);
    bytes = closing + 1;
  }

  std::string_view value;
  std::size_t bytes;
};

class Splitter {
 public:
  /// `file` is where `text` came from, if anywhere.
  void add_text(std::string_view with_comments, const fs::path& file = {}) {
    const std::string kept = without_comments(with_comments);
    int line = 1;
    for (std::string_view text = kept; !text.empty();) {
      if (!file.empty()) place_.back() = line;
      std::size_t bytes = separator_bytes(text);
      if (bytes == 0) {
        bytes =
            add_token(text, file, file.empty() ? "" : fmt::format("{}:{}: ", file.string(), line));
      }
      line += line_ends(text, bytes);
      text.remove_prefix(bytes);
    }
  }

  void add_file(std::string_view name, const fs::path& directory, const std::string& origin) {
    if (name.empty()) throw InvalidArgument(origin + "'@' must be followed by a file's name");
    const fs::path path = directory / name;
    for (const fs::path& outer : open_files_) {
      std::error_code ignored;
      if (fs::equivalent(outer, path, ignored)) {
        throw InvalidArgument(
            fmt::format("{}spec file '{}' includes itself", origin, path.string()));
      }
    }
    if (++files_read_ > kMaxFiles) {
      throw InvalidArgument(fmt::format("{}a spec may read at most {} files", origin, kMaxFiles));
    }
    open_files_.push_back(path);
    place_.emplace_back();
    add_text(read_text_file(path, origin), path);
    place_.pop_back();
    open_files_.pop_back();
  }

  void end_argument() { ++place_.front(); }

  std::vector<Word> words() const {
    auto is_equals = [&](std::size_t i) { return i < tokens_.size() && tokens_[i].text == "="; };
    std::vector<Word> words;
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      const Token& name = tokens_[i];
      if (is_equals(i)) throw InvalidArgument(name.origin + "'=' has no key before it");
      words.push_back({.name = name.text, .origin = name.origin, .place = name.place});
      words.back().place.push_back(static_cast<int>(i));
      if (!is_equals(i + 1)) continue;
      i += 2;
      // In `window= heads=8`, what follows the first `=` is the next key.
      if (i >= tokens_.size() || is_equals(i) || is_equals(i + 1)) {
        throw InvalidArgument(fmt::format("{}{} needs one value after its '='", name.origin,
                                          spelling::quote(name.text)));
      }
      words.back().value = tokens_[i].text;
    }
    return words;
  }

 private:
  struct Token {
    std::string text;
    std::string origin;
    std::vector<int> place;
  };

  /// Takes the token that `text` starts with, and gives its bytes.
  std::size_t add_token(std::string_view text, const fs::path& file, const std::string& origin) {
    if (const std::string key = pending_key(); key == "mask" || key == "score") {
      try {
        const ExpressionValue expression(key, text);
        tokens_.push_back({std::string(expression.value), origin, place_});
        return expression.bytes;
      } catch (const InvalidArgument& error) {
        throw InvalidArgument(origin + error.what());
      }
    }
    const std::size_t bytes = token_bytes(text);
    if (text[0] == '@') {
      add_file(text.substr(1, bytes - 1), file.parent_path(), origin);
    } else {
      tokens_.push_back({std::string(text.substr(0, bytes)), origin, place_});
    }
    return bytes;
  }

  /// The key whose value comes next, if any.
  std::string pending_key() const {
    if (tokens_.size() < 2 || tokens_.back().text != "=") return {};
    return spelling::canonical(tokens_[tokens_.size() - 2].text);
  }

  static std::size_t token_bytes(std::string_view text) {
    if (text[0] == '=') return 1;
    const bool is_path = text[0] == '@';
    std::size_t end = 1;
    while (end < text.size() && separator_bytes(text.substr(end)) == 0 &&
           (is_path || text[end] != '=')) {
      ++end;
    }
    return end;
  }

  std::vector<Token> tokens_;
  std::vector<fs::path> open_files_;
  std::vector<int> place_ = {0};
  int files_read_ = 0;
};

}  // namespace

std::vector<Word> split_words(std::string_view text) {
  Splitter splitter;
  splitter.add_text(text);
  return splitter.words();
}

std::vector<Word> split_words(std::span<const std::string> arguments) {
  Splitter splitter;
  for (std::string_view argument : arguments) {
    if (argument.starts_with('@')) {
      splitter.add_file(argument.substr(1), {}, "");
    } else {
      splitter.add_text(argument);
    }
    splitter.end_argument();
  }
  return splitter.words();
}

}  // namespace attngen::spec_text
