#include "runtime/tune/tuning_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "runtime/spec/spelling.h"

namespace attngen::tuning {
namespace {

using Json = nlohmann::ordered_json;
using jit::Basis;
using jit::TileConfig;
using jit::TuningEntry;
using spelling::quote;

constexpr std::string_view kFormat = "attngen-tuning";
constexpr int kVersion = 1;
constexpr int kMaxDepth = 16;
constexpr int kMaxCount = 1 << 16;
constexpr int kEntryDepth = 3;
constexpr std::string_view kEntryKeys[] = {"spec",  "target",  "schedule", "config",
                                           "basis", "split_k", "time_us",  "workload"};
constexpr std::string_view kConfigKeys[] = {"query_tile", "key_tile", "warps", "stages",
                                            "warp_split"};

/// An entry's schedule says how its "config" is read.
std::string_view schedule_of(const TileConfig& config) {
  return config.warp_split == jit::WarpSplit::Groups ? "warp_specialised" : "multistage";
}
constexpr std::pair<const char*, int TileConfig::*> kCounts[] = {
    {"query_tile", &TileConfig::query_tile},
    {"key_tile", &TileConfig::key_tile},
    {"warps", &TileConfig::warps},
    {"stages", &TileConfig::stages}};

const Json& field(const Json& object, const char* key, bool (Json::*has_type)() const noexcept,
                  std::string_view type) {
  if (!object.contains(key)) throw InvalidArgument(fmt::format("\"{}\" is missing", key));
  if (!(object[key].*has_type)()) {
    throw InvalidArgument(fmt::format("\"{}\" must be {}", key, type));
  }
  return object[key];
}

std::string text_field(const Json& object, const char* key) {
  return field(object, key, &Json::is_string, "a string").get<std::string>();
}

int count_field(const Json& object, const char* key) {
  const auto count = field(object, key, &Json::is_number, "a number").get<double>();
  if (count < 1 || count > kMaxCount || count != std::floor(count)) {
    throw InvalidArgument(
        fmt::format("\"{}\" must be a whole number from 1 to {}", key, kMaxCount));
  }
  return static_cast<int>(count);
}

std::string twice(const std::string& key) { return fmt::format("it has {} twice", quote(key)); }

enum class Purpose : std::uint8_t { Read, Rewrite };

/// Refuses what would be lost or overflow the stack. For reading, a key that stands twice within an
/// entry only spoils that entry: it becomes the key's bytes, which no text parses to.
Json parse_json(std::string_view text, Purpose purpose) {
  if (text.find('\0') != text.npos) throw InvalidArgument("it is not UTF-8 text");
  std::vector<std::set<std::string>> keys;
  std::optional<std::string> repeated;
  const auto watch = [&](int depth, Json::parse_event_t event, Json& value) {
    using Event = Json::parse_event_t;
    if (depth > kMaxDepth) throw InvalidArgument("it is nested too deeply");
    if (event == Event::object_start) keys.emplace_back();
    if (event == Event::object_end) keys.pop_back();
    if (event == Event::key && !keys.back().insert(value.get<std::string>()).second) {
      repeated = value.get<std::string>();
      if (purpose == Purpose::Rewrite || depth <= kEntryDepth) {
        throw InvalidArgument(twice(*repeated));
      }
    }
    if (repeated && depth == kEntryDepth) {
      value = Json::binary({repeated->begin(), repeated->end()});
      repeated.reset();
    }
    return true;
  };
  try {
    return Json::parse(text, watch);
  } catch (const Json::exception& error) {
    std::string_view message = error.what();
    message.remove_prefix(message.find("] ") + 2);
    throw InvalidArgument(
        fmt::format("it is not JSON: {:.200}", message.substr(0, message.find("; last read"))));
  }
}

Json read_document(std::string_view text, Purpose purpose) {
  if (text.empty()) return {{"format", kFormat}, {"version", kVersion}, {"gpus", Json::object()}};
  Json document = parse_json(text, purpose);
  if (!document.contains("format") || document["format"] != kFormat) {
    throw InvalidArgument(fmt::format("it lacks \"format\": \"{}\"", kFormat));
  }
  if (const int version = count_field(document, "version"); version > kVersion) {
    throw InvalidArgument(
        fmt::format("it has version {}, and this attngen reads up to {}", version, kVersion));
  }
  for (const auto& [gpu, rows] : field(document, "gpus", &Json::is_object, "an object").items()) {
    if (!rows.is_array()) throw InvalidArgument(fmt::format("{} must be an array", quote(gpu)));
  }
  return document;
}

/// Refuses a key that is nearly a known one. Gives the others, such as a remark.
std::vector<std::string> unknown_keys(const Json& object, std::span<const std::string_view> known) {
  std::vector<std::string> unknown;
  for (const auto& [key, value] : object.items()) {
    if (std::ranges::find(known, key) != known.end()) continue;
    const std::string hint = spelling::suggestion(key, known);
    if (!hint.empty()) throw InvalidArgument(fmt::format("unknown key {}{}", quote(key), hint));
    unknown.push_back(key);
  }
  return unknown;
}

TileConfig read_config(const Json& row) {
  const Json& fields = field(row, "config", &Json::is_object, "an object");
  const std::string schedule = text_field(row, "schedule");
  if (schedule != schedule_of({}) &&
      schedule != schedule_of({.warp_split = jit::WarpSplit::Groups})) {
    throw InvalidArgument("unknown schedule " + quote(schedule));
  }
  if (const auto unknown = unknown_keys(fields, kConfigKeys); !unknown.empty()) {
    throw InvalidArgument(fmt::format("unknown key {} in \"config\"", quote(unknown.front())));
  }
  TileConfig config;
  for (const auto& [key, count] : kCounts) config.*count = count_field(fields, key);
  const std::string split = text_field(fields, "warp_split");
  for (const jit::WarpSplit known : {jit::WarpSplit::Keys, jit::WarpSplit::Groups}) {
    if (split == to_string(known)) config.warp_split = known;
  }
  if (split != to_string(config.warp_split) || schedule != schedule_of(config)) {
    throw InvalidArgument("unknown warp_split " + quote(split));
  }
  return config;
}

TuningEntry read_entry(const std::string& gpu, const Json& row) {
  const std::string spec = text_field(row, "spec");
  const std::string target = text_field(row, "target");
  const std::string basis = text_field(row, "basis");
  if (spec.find('@') != spec.npos) throw InvalidArgument("\"spec\" may not name a file");
  if (basis != "measured" && basis != "estimated") {
    throw InvalidArgument(R"("basis" must be "measured" or "estimated")");
  }
  const int split_k = row.contains("split_k") ? count_field(row, "split_k") : kSplitAuto;
  TuningEntry entry{.gpu = gpu,
                    .winner = {read_config(row)},
                    .basis = basis == "measured" ? Basis::Measured : Basis::Estimated,
                    .time_us = field(row, "time_us", &Json::is_number, "a number").get<double>(),
                    .workload = text_field(row, "workload")};
  entry.target = parse_target(target);
  entry.spec = resolve(parse_spec(spec));
  entry.spec.scale.reset();
  if (entry.spec.split_k != kSplitAuto && split_k != kSplitAuto) {
    throw InvalidArgument("\"split_k\" may not override the spec's own");
  }
  entry.winner.split_k = split_k != kSplitAuto ? split_k : entry.spec.split_k;
  return entry;
}

Json write_entry(const TuningEntry& entry) {
  const TileConfig& config = entry.winner.config;
  Json row = {{"spec", to_string(entry.spec)},
              {"target", to_string(entry.target)},
              {"schedule", schedule_of(entry.winner.config)}};
  for (const auto& [key, count] : kCounts) row["config"][key] = config.*count;
  row["config"]["warp_split"] = to_string(config.warp_split);
  if (entry.winner.split_k != entry.spec.split_k) row["split_k"] = entry.winner.split_k;
  row["basis"] = to_string(entry.basis);
  row["time_us"] = std::round(entry.time_us * 1000) / 1000;
  row["workload"] = entry.workload;
  return row;
}

/// Calls `use` with each usable entry and its index among its GPU's. Gives why others are not.
template <class Use>
std::vector<std::string> read_entries(const Json& document, Use use) {
  std::vector<std::string> skipped;
  for (const auto& [gpu, rows] : document["gpus"].items()) {
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const Json& row = rows[index];
      const std::string name = fmt::format("entry {} of {}", index + 1, quote(gpu));
      try {
        if (row.is_binary()) {
          throw InvalidArgument(twice({row.get_binary().begin(), row.get_binary().end()}));
        }
        if (!row.is_object()) throw InvalidArgument("it must be an object");
        const std::vector<std::string> unknown = unknown_keys(row, kEntryKeys);
        use(read_entry(gpu, row), index);
        for (const std::string& key : unknown) {
          skipped.push_back(fmt::format("the unknown key {} in {}", quote(key), name));
        }
      } catch (const InvalidArgument& error) {
        skipped.push_back(fmt::format("{}: {}", name, error.what()));
      }
    }
  }
  return skipped;
}

}  // namespace

TuningFile parse_tuning_file(std::string_view text) {
  TuningFile file;
  file.skipped = read_entries(
      read_document(text, Purpose::Read),
      [&](TuningEntry entry, std::size_t) { file.entries.push_back(std::move(entry)); });
  return file;
}

void check_rewritable(std::string_view text) { read_document(text, Purpose::Rewrite); }

std::optional<std::string> with_entry(std::string_view text, const TuningEntry& entry) {
  Json document = read_document(text, Purpose::Rewrite);
  std::vector<std::size_t> replaced;
  bool outranked = false;
  read_entries(document, [&](const TuningEntry& old, std::size_t index) {
    if (old.gpu != entry.gpu || old.target != entry.target || old.spec != entry.spec) return;
    outranked |= old.basis > entry.basis;
    replaced.insert(replaced.begin(), index);
  });
  if (outranked) return std::nullopt;
  Json& rows = document["gpus"][entry.gpu];
  for (const std::size_t index : replaced) rows.erase(index);
  rows.push_back(write_entry(entry));
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace attngen::tuning

std::string_view attngen::jit::to_string(Basis basis) {
  return basis == Basis::Measured ? "measured" : "estimated";
}
