#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace attngen::model {

/// JSON as Python writes it, with Infinity and NaN, and as Windows saves it. Throws
/// InvalidArgument.
nlohmann::json parse_python_json(std::string_view bytes);

}  // namespace attngen::model
