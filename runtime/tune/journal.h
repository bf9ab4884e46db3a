// The replies of an unfinished sweep, kept beside the tuning file so that it can resume.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "runtime/tune/protocol.h"

namespace attngen::tuning {

/// Only saves work, so trouble with its file is never an error.
class Journal {
 public:
  /// Keeps nothing.
  Journal() = default;

  /// `sweep` holds all that a reply depends on, but for the candidate.
  Journal(const std::filesystem::path& tuning_file, const std::string& sweep);

  std::optional<Reply> find(const jit::Candidate& candidate) const;
  void add(const jit::Candidate& candidate, const Reply& reply);

  /// The sweep is over.
  void remove() const;

 private:
  std::filesystem::path path_;
  std::string text_;  ///< A line for each candidate.
};

}  // namespace attngen::tuning
