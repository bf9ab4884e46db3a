#include "runtime/model/python_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "attngen/error.h"
#include "runtime/support/text.h"

namespace attngen::model {
namespace {

using nlohmann::json;

constexpr int kMaxDepth = 64;

/// transformers 5 writes {"__float__": "Infinity"} where Python would write the bare word.
constexpr const char* kFloatTag = "__float__";
constexpr std::pair<std::string_view, double> kFloatWords[] = {
    {"Infinity", INFINITY}, {"-Infinity", -INFINITY}, {"NaN", NAN}};

std::string with_tagged_floats(std::string_view text) {
  std::string tagged;
  bool in_string = false;
  while (!text.empty()) {
    const auto* word = std::ranges::find_if(
        kFloatWords, [&](const auto& row) { return text.starts_with(row.first); });
    if (!in_string && word != std::end(kFloatWords)) {
      tagged += fmt::format(R"({{"{}":"{}"}})", kFloatTag, word->first);
      text.remove_prefix(word->first.size());
      continue;
    }
    if (text[0] == '"') in_string = !in_string;
    const std::string_view copied = text.substr(0, in_string && text[0] == '\\' ? 2 : 1);
    tagged += copied;
    text.remove_prefix(copied.size());
  }
  return tagged;
}

bool finish_value(int depth, json::parse_event_t event, json& value) {
  if (depth > kMaxDepth) throw InvalidArgument("its JSON is nested too deeply");
  if (event != json::parse_event_t::object_end || !value.contains(kFloatTag)) return true;
  for (const auto& [word, number] : kFloatWords) {
    if (value.at(kFloatTag) != word) continue;
    value = number;
    break;
  }
  return true;
}

}  // namespace

json parse_python_json(std::string_view bytes) {
  const std::string text = with_tagged_floats(support::decode_text(bytes));
  try {
    return json::parse(text, finish_value);
  } catch (const json::parse_error& error) {
    if (text.starts_with("version https://git-lfs")) {
      throw InvalidArgument("it is a Git LFS pointer, and not the config itself");
    }
    const std::string_view read = std::string_view(text).substr(0, error.byte - 1);
    throw InvalidArgument(
        fmt::format("it is not valid JSON, at line {}{}", 1 + std::ranges::count(read, '\n'),
                    read.size() == text.size() ? ", where it ends too soon" : ""));
  } catch (const json::out_of_range&) {
    throw InvalidArgument("it holds a number that is out of range");
  }
}

}  // namespace attngen::model
