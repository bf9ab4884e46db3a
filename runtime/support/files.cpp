#include "runtime/support/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>

namespace attngen::support {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStagedPrefix = ".attngen-";
constexpr std::string_view kStagedSuffix = ".tmp";

std::error_code error_from(int number) { return {number, std::generic_category()}; }

std::error_code read_all(int file, std::size_t most_bytes, std::string& content) {
  struct stat status{};
  if (fstat(file, &status) != 0) return error_from(errno);
  if (!S_ISREG(status.st_mode)) return error_from(S_ISDIR(status.st_mode) ? EISDIR : EINVAL);
  if (static_cast<std::size_t>(status.st_size) > most_bytes) return error_from(EFBIG);
  content.resize(status.st_size);
  for (std::size_t done = 0; done < content.size();) {
    const ssize_t count = read(file, content.data() + done, content.size() - done);
    if (count < 0 && errno != EINTR) return error_from(errno);
    if (count == 0) content.resize(done);
    if (count > 0) done += count;
  }
  return {};
}

std::error_code write_all(int file, std::string_view content) {
  // Writing past this limit would end the host with SIGXFSZ.
  rlimit limit{};
  if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && content.size() > limit.rlim_cur) {
    return error_from(EFBIG);
  }
  while (!content.empty()) {
    const ssize_t count = write(file, content.data(), content.size());
    if (count < 0 && errno != EINTR) return error_from(errno);
    if (count > 0) content.remove_prefix(count);
  }
  return {};
}

}  // namespace

std::error_code read_file(const fs::path& path, std::size_t most_bytes, std::string& content) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return error_from(errno);
  const std::error_code error = read_all(file, most_bytes, content);
  close(file);
  return error;
}

std::error_code publish_file(const fs::path& path, std::string_view content,
                             const PublishOptions& options) {
  fs::path staged;
  int file = -1;
  do {  // Containers that share a folder may share thread numbers too.
    staged =
        path.parent_path() /
        fmt::format("{}{}-{:x}{}", kStagedPrefix, gettid(),
                    std::chrono::system_clock::now().time_since_epoch().count(), kStagedSuffix);
    file = open(staged.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, options.mode);
  } while (file < 0 && errno == EEXIST);
  if (file < 0) return error_from(errno);

  std::error_code error = write_all(file, content);
  if (!error && options.durable && fsync(file) != 0) error = error_from(errno);
  if (close(file) != 0 && !error) error = error_from(errno);
  if (!error && rename(staged.c_str(), path.c_str()) != 0) error = error_from(errno);
  if (error) unlink(staged.c_str());
  return error;
}

bool is_staged_name(std::string_view file_name) {
  return file_name.starts_with(kStagedPrefix) && file_name.ends_with(kStagedSuffix);
}

std::error_code make_private_folder(const fs::path& path) {
  fs::path partial;
  for (const fs::path& part : path) {
    partial /= part;
    std::error_code ignored;
    if (fs::is_directory(partial, ignored)) continue;
    if (mkdir(partial.c_str(), S_IRWXU) == 0) continue;
    if (errno != EEXIST) return error_from(errno);
    if (!fs::is_directory(partial, ignored)) return error_from(ENOTDIR);
  }
  return {};
}

}  // namespace attngen::support
