// Standard output. A report is built once, and printed as JSON or for people.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace attngen::cli {

using Report = nlohmann::ordered_json;

/// Throws if the bytes cannot be written.
void print(std::string_view bytes);

/// For people, each field is a line, nested ones are indented, and null is left out.
void print_report(const Report& report, bool json);

}  // namespace attngen::cli
