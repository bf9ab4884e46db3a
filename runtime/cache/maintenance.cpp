// The public view of the cache. Unlike a lookup, these calls throw when the disk refuses.
#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "attngen/cache.h"
#include "runtime/cache/store.h"
#include "runtime/spec/spelling.h"
#include "runtime/support/folders.h"

namespace attngen::cache {
namespace {

constexpr std::uint64_t kDefaultMaxSizeBytes = 1 << 30;

std::vector<Entry> entries_by(std::vector<Entry> (Store::*method)(std::error_code&) const) {
  const std::optional<Store> store = Store::open();
  if (!store) return {};
  std::error_code error;
  std::vector<Entry> entries = (*store.*method)(error);
  if (error) throw Error(fmt::format("cannot read '{}': {}", folder(), error.message()));
  return entries;
}

Removed remove(const std::vector<Entry>& entries) {
  Removed removed;
  for (const Entry& entry : entries) {
    std::error_code error;
    if (std::filesystem::remove(entry.path, error)) {
      ++removed.entries;
      removed.size_bytes += entry.size_bytes;
    }
    if (error) throw Error(fmt::format("cannot remove '{}': {}", entry.path, error.message()));
  }
  return removed;
}

/// The power of two that a lower-case unit stands for.
std::optional<int> unit_exponent(std::string_view unit) {
  if (unit.empty() || unit == "b") return 0;
  const std::size_t rank = std::string_view("kmgt").find(unit[0]);
  unit.remove_prefix(1);
  if (rank == unit.npos || !(unit.empty() || unit == "b" || unit == "i" || unit == "ib")) return {};
  return 10 * (rank + 1);
}

}  // namespace

std::string folder() {
  const std::optional<Store> store = Store::open();
  return store ? store->folder().native() : "";
}

std::uint64_t max_size_bytes() {
  constexpr const char* kVariable = "ATTNGEN_CACHE_MAX_SIZE";
  const std::string_view text = support::environment(kVariable);
  return text.empty() ? kDefaultMaxSizeBytes : parse_size(kVariable, text);
}

std::vector<Entry> list() { return entries_by(&Store::inspect); }

Removed clear() { return remove(entries_by(&Store::scan)); }

Removed prune(std::optional<std::uint64_t> max_size_bytes) {
  return remove(surplus(list(), max_size_bytes ? *max_size_bytes : cache::max_size_bytes()));
}

std::uint64_t parse_size(std::string_view what, std::string_view text) {
  std::string compact = spelling::canonical(text);
  std::erase(compact, ' ');
  const char* const end = compact.data() + compact.size();
  double number = 0;
  const auto [unit, error] = std::from_chars(compact.c_str(), end, number);
  const std::optional<int> exponent = unit_exponent({unit, end});
  const double bytes = std::ldexp(number, exponent.value_or(0));
  const bool in_range = bytes >= 0 && bytes < 0x1p63;
  if (error != std::errc{} || !exponent || !in_range) {
    throw InvalidArgument(fmt::format("{} is {}, but must be a size such as 500M or 2G", what,
                                      spelling::quote(text)));
  }
  return static_cast<std::uint64_t>(bytes);
}

}  // namespace attngen::cache
