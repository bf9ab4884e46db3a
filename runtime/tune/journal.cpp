#include "runtime/tune/journal.h"

#include <fmt/format.h>

#include "runtime/support/files.h"
#include "runtime/support/warn.h"

namespace attngen::tuning {
namespace {

constexpr std::string_view kHeader = "attngen-sweep 1";
constexpr std::size_t kMaxBytes = 16 << 20;

std::string line_start(const jit::Candidate& candidate) {
  const auto& [query_tile, key_tile, warps, stages, warp_split] = candidate.config;
  return fmt::format("\n{} {} {} {} {} {} ", query_tile, key_tile, warps, stages,
                     static_cast<int>(warp_split), candidate.split_k);
}

}  // namespace

Journal::Journal(const std::filesystem::path& tuning_file, const std::string& sweep)
    : path_(
          fmt::format("{}.{:016x}.sweep", tuning_file.string(), std::hash<std::string>()(sweep))) {
  if (support::read_file(path_, kMaxBytes, text_) || text_.substr(0, text_.find('\n')) != kHeader) {
    text_ = kHeader;
  }
}

std::optional<Reply> Journal::find(const jit::Candidate& candidate) const {
  const std::string start = line_start(candidate);
  const std::size_t at = text_.rfind(start);
  if (at == text_.npos) return std::nullopt;
  const std::string_view rest = std::string_view(text_).substr(at + start.size());
  try {
    return decode_reply(rest.substr(0, rest.find('\n')));
  } catch (const Error&) {
    return std::nullopt;
  }
}

void Journal::add(const jit::Candidate& candidate, const Reply& reply) {
  if (path_.empty()) return;
  text_ += line_start(candidate) + encode(reply);
  if (const std::error_code error = support::publish_file(path_, text_)) {
    support::warn_once(path_.string(),
                       fmt::format("this sweep cannot be resumed, as '{}' cannot be written: {}",
                                   path_.string(), error.message()));
  }
}

void Journal::remove() const {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

}  // namespace attngen::tuning
