// From the text of options to their values. Bad text is an InvalidArgument.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "attngen/compile.h"
#include "tools/attngen/commands.h"
#include "tools/harness/batch.h"

namespace attngen::cli {

std::string lower_case(std::string_view text);

template <class T>
T parse_choice(std::string_view option, std::string_view text,
               std::initializer_list<std::pair<std::string_view, T>> choices) {
  std::vector<std::string_view> names;
  for (const auto& [name, value] : choices) {
    if (name == lower_case(text)) return value;
    names.push_back(name);
  }
  throw InvalidArgument(
      fmt::format("{} is '{}', but must be one of {}", option, text, fmt::join(names, ", ")));
}

std::int64_t parse_count(std::string_view what, std::string_view text, std::int64_t least,
                         std::int64_t most);

/// --target; by default that of the GPU at hand, else sm_90a.
Target chosen_target(const KernelOptions& options);

/// --config. `get_default` supplies the fields that it leaves out, and is called only if need be.
std::optional<jit::TileConfig> chosen_config(const KernelOptions& options,
                                             const std::function<jit::TileConfig()>& get_default);

/// The same, over the spec's default configuration.
std::optional<jit::TileConfig> chosen_config(const KernelOptions& options, const Spec& spec,
                                             Target target);

/// --requests: `Q:KV` or `N*Q:KV`, parted by commas.
std::vector<harness::Lengths> parse_requests(std::string_view text);

}  // namespace attngen::cli
