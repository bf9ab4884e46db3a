// A compile's result as the body of a cache entry. Only the build that wrote a body reads it, so
// plain structs are stored as they lie in memory.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/jit/compile.h"

namespace attngen::jit {

/// Leaves out the spec, the target and the cache key, which a lookup starts from.
std::string serialize(const Compiled& compiled);

std::optional<Compiled> deserialize(std::string_view body);

}  // namespace attngen::jit
