// From a spec's words to its fields.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "attngen/spec.h"
#include "runtime/spec/keys.h"
#include "runtime/spec/presets.h"
#include "runtime/spec/spelling.h"
#include "runtime/spec/words.h"

namespace attngen {
namespace {

using spec_text::Key;
using spec_text::Word;
using spelling::canonical;
using spelling::quote;

const Key& find_key(std::string_view name) {
  const std::string wanted = canonical(name);
  std::vector<std::string_view> names;
  for (const Key& key : spec_text::keys()) {
    if (key.name == wanted) return key;
    names.push_back(key.name);
  }
  std::string hint = spelling::suggestion(name, names);
  if (hint.empty()) hint = fmt::format("; the keys are {}", fmt::join(names, ", "));
  throw InvalidArgument(fmt::format("unknown key {}{}", quote(name), hint));
}

const Preset& find_preset(std::string_view name) {
  const std::string wanted = canonical(name);
  std::vector<std::string_view> names;
  for (const auto* list : {&presets(), &spec_text::models()}) {
    for (const Preset& preset : *list) {
      if (canonical(preset.name) == wanted) return preset;
      names.push_back(preset.name);
    }
  }
  for (const Key& key : spec_text::keys()) {
    if (key.name == wanted) {
      throw InvalidArgument(fmt::format("{0} has no value; write {0}=VALUE", key.name));
    }
  }
  std::string hint = spelling::suggestion(name, names);
  if (name[0] >= '0' && name[0] <= '9') {
    hint = "; a comma or a space ends a word, so write numbers like 4096 and 0.5";
  } else if (hint.empty()) {
    hint = "; `attngen list` shows the presets";
  }
  throw InvalidArgument(fmt::format("{} is neither a preset nor key=value{}", quote(name), hint));
}

class SpecBuilder {
 public:
  void add(const Word& word) {
    if (!word.value) return add_preset(find_preset(word.name));
    const Key& key = find_key(word.name);
    key.read(spec_, key.name, *word.value);
    given_.insert(key.name);
  }

  const Spec& spec() const { return spec_; }

 private:
  void add_preset(const Preset& preset) {
    if (preset_ != nullptr) {
      throw InvalidArgument(
          fmt::format("a spec has one preset, but here are {} and {}", preset_->name, preset.name));
    }
    preset_ = &preset;
    for (const Word& word : spec_text::split_words(preset.spec)) {
      if (given_.contains(word.name)) {
        throw InvalidArgument(fmt::format("preset {} would replace the {} before it; put it first",
                                          preset.name, word.name));
      }
      add(word);
    }
  }

  Spec spec_;
  const Preset* preset_ = nullptr;
  std::set<std::string_view> given_;
};

using Words = std::span<const Word>;

Spec build_spec(Words words) {
  SpecBuilder builder;
  for (const Word& word : words) {
    try {
      builder.add(word);
    } catch (const InvalidArgument& error) {
      throw InvalidArgument(word.origin + error.what());
    }
  }
  return builder.spec();
}

bool is_whole(Words words) {
  try {
    const Spec spec = build_spec(words);
    return spec.op && spec.heads != 0;
  } catch (const InvalidArgument&) {
    return false;  // Its spec will be refused.
  }
}

bool sets_op(const Word& word) { return word.value && canonical(word.name) == "op"; }
bool is_preset(const Word& word) { return !word.value; }

bool begins_spec(Words next, Words spec, bool is_argument) {
  using std::ranges::any_of;
  if (any_of(next, sets_op) && any_of(spec, sets_op)) return true;
  if (any_of(next, is_preset) && (any_of(spec, is_preset) || is_whole(spec))) return true;
  return is_whole(next) && (is_argument || is_whole(spec));
}

/// Cuts between arguments where it can, else between lines, and else between words.
std::vector<Words> cut_into_specs(Words words, std::size_t depth) {
  if (words.size() == 1) return {words};
  std::vector<Words> specs;
  while (!words.empty()) {
    const auto end = std::ranges::find_if(
        words, [&](const Word& word) { return word.place[depth] != words[0].place[depth]; });
    const std::vector<Words> found = cut_into_specs({words.begin(), end}, depth + 1);
    const bool joins = !specs.empty() && !begins_spec(found[0], specs.back(), depth == 0);
    if (joins) specs.back() = {specs.back().begin(), found[0].end()};
    specs.insert(specs.end(), found.begin() + (joins ? 1 : 0), found.end());
    words = {end, words.end()};
  }
  return specs;
}

}  // namespace

std::vector<Spec> parse_specs(std::span<const std::string> arguments) {
  const std::vector<Word> words = spec_text::split_words(arguments);
  std::vector<Spec> specs;
  for (const Words one : cut_into_specs(words, 0)) specs.push_back(build_spec(one));
  return specs;
}

Spec parse_spec(std::string_view text) { return build_spec(spec_text::split_words(text)); }

Spec parse_spec(std::span<const std::string> words) {
  return build_spec(spec_text::split_words(words));
}

}  // namespace attngen
