#pragma once

#include <string>
#include <string_view>

namespace attngen::support {

/// A file's bytes as UTF-8, with no byte-order mark. Editors on Windows add one, and its shells
/// redirect to UTF-16.
std::string decode_text(std::string_view bytes);

}  // namespace attngen::support
