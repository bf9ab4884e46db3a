#pragma once

#include <string_view>

namespace attngen::support {

/// Gives `message` to the host's handler, unless this process has warned of `cause` before.
void warn_once(std::string_view cause, std::string_view message);

}  // namespace attngen::support
