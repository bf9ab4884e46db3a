// Files that several processes share. Failures are error codes, as most cost only a warning.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace attngen::support {

/// Reads a regular file whole. Never blocks on a pipe. Above `most_bytes` it gives EFBIG.
std::error_code read_file(const std::filesystem::path& path, std::size_t most_bytes,
                          std::string& content);

struct PublishOptions {
  unsigned mode = 0666;  ///< Before the umask.
  bool durable = false;  ///< Reaches the disk before it takes the name.
};

/// Readers see the old file or the whole new one. A process killed here may leave a staged file.
std::error_code publish_file(const std::filesystem::path& path, std::string_view content,
                             const PublishOptions& options = {});

/// Whether publish_file stages files under such a name.
bool is_staged_name(std::string_view file_name);

/// Creates what is missing of the path, for its owner alone.
std::error_code make_private_folder(const std::filesystem::path& path);

}  // namespace attngen::support
