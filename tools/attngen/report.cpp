#include "tools/attngen/report.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <system_error>

#include "tools/attngen/options.h"
#include "tools/harness/files.h"

namespace attngen::cli {
namespace {

constexpr int kValueColumn = 29;

std::string scalar_text(const Report& value) {
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  if (value.is_number_float()) return fmt::format("{:.3g}", value.get<double>());
  if (!value.is_string()) return value.dump();
  std::string text = value.get<std::string>();
  while (text.ends_with('\n')) text.pop_back();
  for (std::size_t i = text.find('\n'); i != text.npos; i = text.find('\n', i + 1)) {
    text.insert(i + 1, kValueColumn, ' ');
  }
  return text;
}

std::string object_text(const Report& object, int indent) {
  std::string text;
  for (const auto& [key, value] : object.items()) {
    if (value.is_null()) continue;
    std::string label = std::string(indent, ' ') + key;
    std::ranges::replace(label, '_', ' ');
    if (value.is_object()) {
      text += label + '\n' + object_text(value, indent + 2);
    } else if (value.is_array() && !value.empty() && value.front().is_object()) {
      text += label;
      for (const Report& item : value) text += '\n' + object_text(item, indent + 2);
    } else {
      text += fmt::format("{:{}} {}\n", label, kValueColumn - 1, scalar_text(value));
    }
  }
  return text;
}

Report or_null(std::optional<int> value) { return value ? Report(*value) : Report(); }

}  // namespace

Report config_report(const jit::TileConfig& config) {
  return {{"query_tile", config.query_tile},
          {"key_tile", config.key_tile},
          {"warps", config.warps},
          {"stages", config.stages},
          {"warp_split", to_string(config.warp_split)}};
}

Report config_report(const jit::Artifact& artifact) {
  if (!artifact.config) return {};
  Report report = config_report(*artifact.config);
  report["reason"] = artifact.config_reason;
  return report;
}

Report entry_point_report(const jit::EntryPoint& entry) {
  return {{"name", entry.name},
          {"threads", entry.threads},
          {"registers", or_null(entry.registers)},
          {"spill_bytes", or_null(entry.spill_bytes)},
          {"shared_bytes", entry.shared_bytes},
          {"blocks_per_sm", entry.blocks_per_sm}};
}

bool is_standard_output(const std::string& path) {
  struct stat named{};
  struct stat output{};
  return path == "-" || (stat(path.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
                         named.st_dev == output.st_dev && named.st_ino == output.st_ino &&
                         !S_ISCHR(named.st_mode));
}

void print(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() ||
      std::fflush(stdout) != 0) {
    throw Error("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

void print_report(const Report& report, bool json) {
  // A path need not be UTF-8.
  print(json ? report.dump(2, ' ', false, Report::error_handler_t::replace) + '\n'
             : object_text(report, 0));
}

void check_output(std::string_view option, const std::string& path,
                  std::span<const std::string> taken) {
  const auto real = [](const std::string& file) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(file, ignored), ignored);
  };
  if (is_standard_output(path)) {
    throw InvalidArgument(fmt::format("{} cannot be '{}': the report goes there", option, path));
  }
  harness::check_writable(path);
  if (std::ranges::find(taken, real(path), real) == taken.end()) return;
  throw InvalidArgument(fmt::format("{} cannot be '{}': that file has another use", option, path));
}

}  // namespace attngen::cli
