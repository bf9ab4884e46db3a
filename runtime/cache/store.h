// The cache's folder. Processes share it without locks: a file is published whole by renaming,
// never changed afterwards, and checked whenever it is read.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "attngen/cache.h"
#include "runtime/cache/entry.h"

namespace attngen::cache {

class Store {
 public:
  /// As the environment says now. None if the disk cache is off.
  static std::optional<Store> open();

  Store(std::filesystem::path folder, std::uint64_t max_size_bytes)
      : folder_(std::move(folder)), max_size_bytes_(max_size_bytes) {}

  const std::filesystem::path& folder() const { return folder_; }

  /// Why its entries must be neither trusted nor added to, or "".
  std::string objection() const;

  /// A hit counts as a use.
  std::optional<StoredEntry> read(const Key& key) const;

  /// An entry whose key differs at most in the assembler. One with a binary is preferred.
  std::optional<StoredEntry> read_any_assembler(const Key& key) const;

  /// Then evicts down to the size limit. Trouble costs one warning for each folder.
  void write(const Key& key, std::string_view body) const;

  /// The last used first. Files are not opened, so each that is finished counts as usable.
  std::vector<Entry> scan(std::error_code& error) const;

  /// The same, with every file read and checked.
  std::vector<Entry> inspect(std::error_code& error) const;

 private:
  std::filesystem::path path_of(const Key& key) const;
  std::optional<StoredEntry> read_file(const std::filesystem::path& path) const;
  std::optional<StoredEntry> use(const std::filesystem::path& path, const Key& key) const;

  std::filesystem::path folder_;
  std::uint64_t max_size_bytes_;
};

/// Of entries in the order of `scan`: those that are useless, or too old for the rest to fit.
std::vector<Entry> surplus(const std::vector<Entry>& entries, std::uint64_t max_size_bytes);

}  // namespace attngen::cache
