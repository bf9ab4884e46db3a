// Standard output. A report is built once, and printed as JSON or for people.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>

#include "attngen/compile.h"

namespace attngen::cli {

using Report = nlohmann::ordered_json;

Report config_report(const jit::TileConfig& config);
/// With the reason for it. Null if the kernel has no tiles.
Report config_report(const jit::Artifact& artifact);
Report entry_point_report(const jit::EntryPoint& entry);

/// Whether the path is "-", or the file or pipe behind standard output.
bool is_standard_output(const std::string& path);

/// Throws unless the option's file can be written, and is neither the report's nor one of `taken`.
void check_output(std::string_view option, const std::string& path,
                  std::span<const std::string> taken);

/// Throws if the bytes cannot be written.
void print(std::string_view bytes);

/// For people, each field is a line, nested ones are indented, and null is left out.
void print_report(const Report& report, bool json);

}  // namespace attngen::cli
