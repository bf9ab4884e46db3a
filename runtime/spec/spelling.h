// Comparing the names that people type with the names that we know.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace attngen::spelling {

/// Lower case, with `_` for `-`: the form in which names are compared.
std::string canonical(std::string_view name);

/// "; did you mean 'NEAREST'?", or nothing if no candidate is close to `typed`.
std::string suggestion(std::string_view typed, std::span<const std::string_view> candidates);

/// `text` in quotes, safe to print: control bytes are escaped and a long text is cut.
std::string quote(std::string_view text);

}  // namespace attngen::spelling
