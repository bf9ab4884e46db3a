// Where attngen keeps files between runs. Nothing here touches the disk.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace attngen::support {

/// The variable's value, or "" if it is not set.
std::string_view environment(const char* name);

/// Whether the variable is 1. Throws InvalidArgument unless it is that, 0 or not set.
bool switch_is_on(const char* name);

/// $ATTNGEN_CACHE_DIR, else $XDG_CACHE_HOME/attngen, else ~/.cache/attngen. None if the first is
/// "none", or if there is no home.
std::optional<std::filesystem::path> cache_folder();

}  // namespace attngen::support
