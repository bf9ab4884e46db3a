#include "tools/harness/files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "attngen/error.h"

namespace attngen::harness {
namespace {

namespace fs = std::filesystem;

std::string failure(std::string_view verb, const std::string& path, int error_number) {
  return fmt::format("cannot {} '{}': {}", verb, path,
                     std::generic_category().message(error_number));
}

/// A device or a pipe must be written in place: renaming would replace it.
bool is_stream(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

fs::path behind_links(const std::string& path) {
  std::error_code error;
  const fs::path resolved = fs::canonical(path, error);
  return error ? fs::path(path) : resolved;
}

/// 0, or the errno of the first failure.
int write_pieces(const fs::path& path, const char* mode, std::span<const std::string_view> pieces) {
  std::FILE* file = std::fopen(path.c_str(), mode);
  if (file == nullptr) return errno;
  int error_number = 0;
  for (std::string_view piece : pieces) {
    if (piece.empty() || std::fwrite(piece.data(), piece.size(), 1, file) == 1) continue;
    error_number = errno;
    break;
  }
  return std::fclose(file) != 0 && error_number == 0 ? errno : error_number;
}

}  // namespace

InputFile::InputFile(const std::string& path) : path_(path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw InvalidArgument(failure("read", path, EISDIR));
  stream_.open(path, std::ios::binary);
  if (!stream_) throw InvalidArgument(failure("read", path, errno));
}

std::vector<std::uint8_t> InputFile::read(std::uint64_t bytes) {
  std::vector<std::uint8_t> data;
  while (data.size() < bytes && stream_) {
    const std::size_t have = data.size();
    const std::size_t step = std::min(bytes - have, std::max<std::uint64_t>(have, 1 << 20));
    data.reserve(have + step);
    data.resize(have + step);
    stream_.read(reinterpret_cast<char*>(data.data() + have), step);
    data.resize(have + stream_.gcount());
  }
  if (stream_.bad()) throw Error(failure("read", path_, errno));
  return data;
}

void check_writable(const std::string& path) {
  auto refuse = [&](int cause) { return InvalidArgument(failure("write", path, cause)); };
  std::error_code ignored;
  if (path.empty()) throw refuse(ENOENT);
  if (fs::is_directory(path, ignored)) throw refuse(EISDIR);
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) throw refuse(errno);
  if (is_stream(path)) return;
  const fs::path directory = behind_links(path).parent_path() / ".";
  if (access(directory.c_str(), W_OK) != 0) throw refuse(errno);
}

void write_file(const std::string& path, std::span<const std::string_view> pieces) {
  check_writable(path);
  int error_number = 0;
  if (is_stream(path)) {
    error_number = write_pieces(path, "wb", pieces);
  } else {
    const fs::path target = behind_links(path);
    const fs::path staged = target.parent_path() / fmt::format(".attngen-{}.tmp", getpid());
    error_number = write_pieces(staged, "wbx", pieces);
    if (error_number == 0 && std::rename(staged.c_str(), target.c_str()) != 0) error_number = errno;
    if (error_number != 0) std::remove(staged.c_str());
  }
  if (error_number != 0) throw Error(failure("write", path, error_number));
}

void write_file(const std::string& path, std::string_view content) {
  write_file(path, std::span(&content, 1));
}

}  // namespace attngen::harness
