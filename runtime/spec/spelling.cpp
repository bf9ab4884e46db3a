#include "runtime/spec/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace attngen::spelling {
namespace {

constexpr std::size_t kLongestName = 64;

/// Insertions, deletions, substitutions and swaps of neighbours each cost 1.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

std::string canonical(std::string_view name) {
  std::string result(name);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';  // Not tolower: the host's locale must not matter.
    if (c == '-') c = '_';
  }
  return result;
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> candidates) {
  if (typed.size() > kLongestName) return {};
  const std::string name = canonical(typed);
  std::string_view nearest;
  std::size_t nearest_distance = kLongestName;
  for (std::string_view candidate : candidates) {
    const std::string known = canonical(candidate);
    const std::size_t distance = edit_distance(name, known);
    // `sliding_window` is far from `window` by edits, but plainly means it.
    const bool contains = std::min(name.size(), known.size()) >= 3 &&
                          (name.find(known) != name.npos || known.find(name) != known.npos);
    if ((contains || distance <= (name.size() + 2) / 3) && distance < nearest_distance) {
      nearest = candidate;
      nearest_distance = distance;
    }
  }
  return nearest.empty() ? "" : fmt::format("; did you mean '{}'?", nearest);
}

std::string quote(std::string_view text) {
  std::string result = "'";
  for (unsigned char c : text.substr(0, kLongestName)) {
    result += c < 0x20 || c >= 0x7f ? fmt::format("\\x{:02x}", c) : std::string(1, c);
  }
  return result + (text.size() > kLongestName ? "...'" : "'");
}

}  // namespace attngen::spelling
