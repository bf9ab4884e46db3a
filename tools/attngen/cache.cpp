#include "attngen/cache.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tools/attngen/commands.h"
#include "tools/attngen/report.h"

namespace attngen::cli {
namespace {

std::string_view state_name(cache::EntryState state) {
  switch (state) {
    case cache::EntryState::Usable:
      return "usable";
    case cache::EntryState::OtherBuild:
      return "other_build";
    case cache::EntryState::Damaged:
      return "damaged";
    case cache::EntryState::Unfinished:
      return "unfinished";
  }
  return "?";
}

std::string last_use_text(const cache::Entry& entry) {
  return fmt::format("{:%FT%TZ}",
                     fmt::gmtime(std::chrono::system_clock::to_time_t(entry.last_used)));
}

std::string mebibytes(std::uint64_t bytes) { return fmt::format("{:.1f} MiB", bytes / 0x1p20); }

std::string checked_folder() {
  std::string folder = cache::folder();
  if (folder.empty()) throw Error("the disk cache is off; name a folder in ATTNGEN_CACHE_DIR");
  return folder;
}

void print_removed(const std::string& folder, const cache::Removed& removed, bool json) {
  print_report({{"folder", folder},
                {"removed_entries", removed.entries},
                {"removed_bytes", removed.size_bytes}},
               json);
}

}  // namespace

void cache_list(bool json) {
  const std::string folder = checked_folder();
  Report entries = Report::array();
  std::string table;
  std::uint64_t total_bytes = 0;
  for (const cache::Entry& entry : cache::list()) {
    total_bytes += entry.size_bytes;
    entries.push_back({{"path", entry.path},
                       {"state", state_name(entry.state)},
                       {"key", entry.key.empty() ? Report() : Report(entry.key)},
                       {"size_bytes", entry.size_bytes},
                       {"last_used", last_use_text(entry)}});
    table += fmt::format("{}  {:5} KiB  {:11}  {}\n", last_use_text(entry), entry.size_bytes >> 10,
                         state_name(entry.state), entry.key.empty() ? entry.path : entry.key);
  }
  if (json) {
    print_report({{"folder", folder},
                  {"size_bytes", total_bytes},
                  {"max_size_bytes", cache::max_size_bytes()},
                  {"entries", entries}},
                 json);
  } else {
    print(fmt::format("{}{} {} in {}, {} of {}\n", table, entries.size(),
                      entries.size() == 1 ? "entry" : "entries", folder, mebibytes(total_bytes),
                      mebibytes(cache::max_size_bytes())));
  }
}

void cache_clear(bool json) {
  const std::string folder = checked_folder();
  print_removed(folder, cache::clear(), json);
}

void cache_prune(const std::optional<std::string>& max_size, bool json) {
  std::optional<std::uint64_t> max_size_bytes;
  if (max_size) max_size_bytes = cache::parse_size("--max-size", *max_size);
  const std::string folder = checked_folder();
  print_removed(folder, cache::prune(max_size_bytes), json);
}

}  // namespace attngen::cli
