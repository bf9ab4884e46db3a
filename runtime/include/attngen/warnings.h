// What the library says about trouble that it can work around, such as a read-only cache.
#pragma once

#include <functional>
#include <string_view>

#include "attngen/error.h"

namespace attngen {

/// Called from whichever thread met the trouble, once for each cause.
using WarningHandler = std::function<void(std::string_view message)>;

/// An empty handler restores the default, which writes to standard error.
ATTNGEN_API void set_warning_handler(WarningHandler handler);

}  // namespace attngen
