// The folder in which compiled kernels wait for later processes. docs/cache.md describes it.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "attngen/error.h"

namespace attngen::cache {

enum class EntryState {
  Usable,
  OtherBuild,  ///< Sound, but written by another build of attngen.
  Damaged,     ///< Truncated, altered, unreadable, or in another format.
  Unfinished,  ///< Being written, or left by a process that was killed.
};

struct Entry {
  std::string path;
  EntryState state{};
  std::string key;  ///< Empty if damaged or unfinished.
  std::uint64_t size_bytes = 0;
  std::chrono::system_clock::time_point last_used;
};

struct Removed {
  std::size_t entries = 0;
  std::uint64_t size_bytes = 0;
};

/// Need not exist yet. Empty if the disk cache is off.
ATTNGEN_API std::string folder();

/// The size that the entries are kept within: ATTNGEN_CACHE_MAX_SIZE, or 1 GiB.
ATTNGEN_API std::uint64_t max_size_bytes();

/// Reads and checks every entry. The last used comes first.
ATTNGEN_API std::vector<Entry> list();

/// Removes every entry, and no other file. Kernels in memory stay.
ATTNGEN_API Removed clear();

/// Removes what this build cannot use, and then the longest unused until the rest fit.
ATTNGEN_API Removed prune(std::optional<std::uint64_t> max_size_bytes = {});

/// Reads "4096", "500M" or "1.5GiB". Units are powers of 1024. Errors name `what`.
ATTNGEN_API std::uint64_t parse_size(std::string_view what, std::string_view text);

}  // namespace attngen::cache
