#include "runtime/cache/store.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>

#include "runtime/cache/builds.h"
#include "runtime/support/files.h"
#include "runtime/support/folders.h"
#include "runtime/support/warn.h"

namespace attngen::cache {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::system_clock;

constexpr std::string_view kExtension = ".kernel";
constexpr std::size_t kMaxEntryBytes = 256 << 20;
/// Writing takes milliseconds, so by then the writer is dead.
constexpr std::chrono::minutes kAbandonedAfter{10};

/// Entries that differ only in their assembler begin their names alike.
std::string name_prefix(const Key& key) { return hash_of(key.kernel + " " + key.build) + "-"; }

std::vector<std::string> names_in(const fs::path& folder, std::error_code& error) {
  std::vector<std::string> names;
  for (fs::directory_iterator file(folder, error), end; file != end; file.increment(error)) {
    names.push_back(file->path().filename());
  }
  if (error == std::errc::no_such_file_or_directory) error.clear();
  return names;
}

}  // namespace

std::optional<Store> Store::open() {
  const std::optional<fs::path> root = support::cache_folder();
  if (!root) return std::nullopt;
  // A folder of our own can be private, even if the one that we were given is not.
  return Store(*root / "kernels", max_size_bytes());
}

std::string Store::objection() const {
  struct stat status{};
  if (stat(folder_.c_str(), &status) != 0 || (status.st_mode & S_IWOTH) == 0) return "";
  return "any user may write to it; chmod o-w puts that right";
}

fs::path Store::path_of(const Key& key) const {
  return folder_ / name_prefix(key).append(hash_of(key.assembler)).append(kExtension);
}

std::optional<StoredEntry> Store::read_file(const fs::path& path) const {
  std::string file;
  if (support::read_file(path, kMaxEntryBytes, file)) return std::nullopt;
  std::optional<StoredEntry> entry = decode_entry(file);
  if (entry && path_of(entry->key) != path) return std::nullopt;
  return entry;
}

std::optional<StoredEntry> Store::use(const fs::path& path, const Key& key) const {
  if (!objection().empty()) return std::nullopt;
  std::optional<StoredEntry> entry = read_file(path);
  if (!entry || entry->key.kernel != key.kernel || entry->key.build != key.build) return {};
  utimensat(AT_FDCWD, path.c_str(), nullptr, 0);  // Fails on a read-only disk, which never evicts.
  return entry;
}

std::optional<StoredEntry> Store::read(const Key& key) const { return use(path_of(key), key); }

std::optional<StoredEntry> Store::read_any_assembler(const Key& key) const {
  const std::string prefix = name_prefix(key);
  std::optional<StoredEntry> found;
  std::error_code ignored;
  for (const std::string& name : names_in(folder_, ignored)) {
    if (!name.starts_with(prefix)) continue;
    if (std::optional<StoredEntry> entry = use(folder_ / name, key)) found = std::move(entry);
    if (found && found->key.assembler != kNoAssembler) break;
  }
  return found;
}

void Store::write(const Key& key, std::string_view body) const {
  const auto warn = [&](const std::string& cause) {
    support::warn_once(folder_.native(),
                       fmt::format("cannot keep kernels in '{}': {}. Each process will compile its "
                                   "own; ATTNGEN_CACHE_DIR moves the cache",
                                   folder_.native(), cause));
  };
  if (const std::string cause = objection(); !cause.empty()) return warn(cause);
  const std::string file = encode_entry(key, body);
  if (file.size() > max_size_bytes_) return warn("one kernel exceeds ATTNGEN_CACHE_MAX_SIZE");
  std::error_code error = support::make_private_folder(folder_);
  if (error) return warn(error.message());
  error = support::publish_file(path_of(key), file, {.mode = S_IRUSR | S_IWUSR});
  // A staged file that has gone was cleared by another process, which is no fault.
  const bool cleared = error == std::errc::no_such_file_or_directory;
  if (error && !cleared) return warn(error.message());

  std::vector<Entry> entries = scan(error);
  const std::string siblings = folder_ / name_prefix(key);
  for (Entry& entry : entries) {  // The damage that caused this write may bear another name.
    if (entry.path.starts_with(siblings) && !read_file(entry.path))
      entry.state = EntryState::Damaged;
  }
  for (const Entry& entry : surplus(entries, max_size_bytes_)) fs::remove(entry.path, error);
}

std::vector<Entry> Store::scan(std::error_code& error) const {
  std::vector<Entry> entries;
  for (const std::string& name : names_in(folder_, error)) {
    const bool staged = support::is_staged_name(name);
    if (!staged && !name.ends_with(kExtension)) continue;
    Entry entry{folder_ / name, staged ? EntryState::Unfinished : EntryState::Usable};
    struct stat status{};
    if (lstat(entry.path.c_str(), &status) != 0) continue;
    entry.size_bytes = status.st_size;
    entry.last_used = Clock::from_time_t(status.st_mtim.tv_sec) +
                      std::chrono::nanoseconds(status.st_mtim.tv_nsec);
    entries.push_back(std::move(entry));
  }
  std::ranges::sort(entries, std::greater{}, &Entry::last_used);
  return entries;
}

std::vector<Entry> Store::inspect(std::error_code& error) const {
  std::vector<Entry> entries = scan(error);
  for (Entry& entry : entries) {
    if (entry.state == EntryState::Unfinished) continue;
    if (const std::optional<StoredEntry> stored = read_file(entry.path)) {
      entry.key = stored->key.text();
      if (stored->key.build != own_build()) entry.state = EntryState::OtherBuild;
    } else {
      entry.state = EntryState::Damaged;
    }
  }
  std::erase_if(entries, [](const Entry& entry) {  // Another process may have removed it meanwhile.
    struct stat status{};
    return entry.state == EntryState::Damaged && lstat(entry.path.c_str(), &status) != 0;
  });
  return entries;
}

std::vector<Entry> surplus(const std::vector<Entry>& entries, std::uint64_t max_size_bytes) {
  std::vector<Entry> extra;
  std::uint64_t total_bytes = 0;
  for (const Entry& entry : entries) {
    bool keep = false;
    if (entry.state == EntryState::Usable) {
      total_bytes += entry.size_bytes;
      keep = total_bytes <= max_size_bytes;
    } else if (entry.state == EntryState::Unfinished) {
      keep = Clock::now() - entry.last_used < kAbandonedAfter;
    }
    if (!keep) extra.push_back(entry);
  }
  return extra;
}

}  // namespace attngen::cache
