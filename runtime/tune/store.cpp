#include "runtime/tune/store.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <thread>

#include "runtime/support/descriptor.h"
#include "runtime/support/files.h"
#include "runtime/support/folders.h"
#include "runtime/support/fork_guard.h"
#include "runtime/support/text.h"
#include "runtime/support/warn.h"
#include "runtime/tune/cards.h"
#include "runtime/tune/tuning_file.h"

namespace attngen::tuning {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using support::Descriptor;
using support::last_error;

constexpr std::size_t kMaxFileBytes = 16 << 20;
constexpr std::size_t kMostWarnings = 10;
constexpr auto kLockPatience = 30s;

struct SavedSpecs {
  std::mutex mutex;
  std::vector<Spec> specs;
};

/// Never destroyed, as get_kernel may be called from a static destructor.
SavedSpecs& saved_specs() {
  static SavedSpecs& instance = *new SavedSpecs;
  return instance;
}

/// A file that is not there is an empty one.
std::string read_text(const fs::path& path) {
  std::string text;
  const std::error_code error = support::read_file(path, kMaxFileBytes, text);
  if (error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory) {
    return "";
  }
  if (error == std::errc::invalid_argument) throw InvalidArgument("it is not a regular file");
  if (error) throw InvalidArgument("it cannot be read: " + error.message());
  return support::decode_text(text);
}

template <class Use>
auto use_text(const fs::path& path, Use use) {
  try {
    return use(read_text(path));
  } catch (const InvalidArgument& error) {
    throw InvalidArgument(fmt::format(
        "will not write over the tuning file '{}': {}. Mend it, move it, or name another",
        path.string(), error.what()));
  }
}

/// So that a link stays a link, and all of a file's names share one lock.
fs::path real_path(const fs::path& path) {
  std::error_code error;
  fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : real;
}

std::string cannot_write(const fs::path& path, const std::string& cause) {
  return fmt::format("cannot write the tuning file '{}': {}", path.string(), cause);
}

/// Only writers lock, for the moment between reading and renaming. A killed one's lock goes too.
Descriptor lock(const fs::path& path) {
  Descriptor file(open((path.string() + ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  const auto deadline = std::chrono::steady_clock::now() + kLockPatience;
  while (!file || flock(file.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) throw Error(cannot_write(path, last_error()));
    if (std::chrono::steady_clock::now() > deadline) {
      throw Error(cannot_write(path, "another process keeps it locked"));
    }
    std::this_thread::sleep_for(5ms);
  }
  return file;
}

bool is_for(const jit::TuningEntry& entry, std::string_view device_name) {
  return device_name.empty() || entry.gpu == device_name ||
         (entry.basis == jit::Basis::Estimated && is_product(device_name, entry.gpu));
}

TuningFile read_or_warn(const fs::path& path) {
  const auto warn = [&](std::string_view what, std::string_view why) {
    const std::string message =
        fmt::format("ignoring {}the tuning file '{}': {}", what, path.string(), why);
    support::warn_once(message, message);
  };
  try {
    const std::string text = read_text(path);
    std::error_code ignored;
    if (text.empty() && fs::is_empty(path, ignored)) warn("", "it is empty");
    if (text.empty()) return {};
    TuningFile file = parse_tuning_file(text);
    const std::size_t named = std::min(file.skipped.size(), kMostWarnings);
    for (std::size_t i = 0; i < named; ++i) warn("part of ", file.skipped[i]);
    if (const std::size_t more = file.skipped.size() - named) {
      warn("part of ", fmt::format("{} more entries or keys", more));
    }
    return file;
  } catch (const InvalidArgument& error) {
    warn("", error.what());
    return {};
  }
}

}  // namespace

std::vector<jit::TuningEntry> read_entries(const Spec& spec, Target target,
                                           std::string_view device_name) {
  const std::string path = jit::tuning_file();
  if (path.empty()) return {};
  std::vector<jit::TuningEntry> entries = read_or_warn(path).entries;
  std::erase_if(entries, [&](const jit::TuningEntry& entry) {
    return entry.spec != spec || entry.target != target || !is_for(entry, device_name);
  });
  std::ranges::sort(entries, {}, [](const jit::TuningEntry& entry) {
    return std::pair(entry.basis != jit::Basis::Measured, entry.gpu);
  });
  return entries;
}

void check_can_save(const fs::path& path) {
  use_text(path, check_rewritable);
  const fs::path real = real_path(path);
  if (const std::error_code error = support::make_private_folder(real.parent_path())) {
    throw InvalidArgument(cannot_write(path, error.message()));
  }
  if (access(real.parent_path().c_str(), W_OK) != 0 ||
      (access(real.c_str(), W_OK) != 0 && errno != ENOENT)) {
    throw InvalidArgument(cannot_write(path, last_error()));
  }
}

bool save_entry(const fs::path& path, const jit::TuningEntry& entry) {
  const support::ForkGuard guard;
  const fs::path real = real_path(path);
  const Descriptor held = lock(real);
  const std::optional<std::string> text =
      use_text(path, [&](std::string_view old) { return with_entry(old, entry); });
  if (!text) return false;
  support::PublishOptions options{.durable = true};
  if (struct stat old{}; stat(real.c_str(), &old) == 0) options.mode = old.st_mode & ACCESSPERMS;
  if (const std::error_code error = support::publish_file(real, *text, options)) {
    throw Error(cannot_write(path, error.message()));
  }
  const std::scoped_lock held_specs(saved_specs().mutex);
  saved_specs().specs.push_back(entry.spec);
  return true;
}

int times_saved(const Spec& spec) {
  const std::scoped_lock held_specs(saved_specs().mutex);
  return static_cast<int>(std::ranges::count(saved_specs().specs, spec));
}

}  // namespace attngen::tuning

std::string attngen::jit::tuning_file() {
  const std::string_view named = support::environment("ATTNGEN_TUNING_FILE");
  if (!named.empty()) return std::string(named == "none" ? "" : named);
  const std::optional<std::filesystem::path> folder = support::cache_folder();
  return folder ? *folder / "tuning.json" : "";
}
