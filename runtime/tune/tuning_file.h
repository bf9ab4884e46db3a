// The tuning file: each GPU model's winners, as JSON. docs/tuning.md has the format.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "attngen/tune.h"

namespace attngen::tuning {

struct TuningFile {
  std::vector<jit::TuningEntry> entries;
  /// Each entry or key that is left out, and why: it has a mistake, or a later build wrote it.
  std::vector<std::string> skipped;
};

/// Throws InvalidArgument if the text is damaged, or of a newer version. Reads no other file.
TuningFile parse_tuning_file(std::string_view text);

/// Throws as parse_tuning_file does, and also if writing the file back would lose part of it.
void check_rewritable(std::string_view text);

/// `text` with `entry` in place of that for the same GPU, target and spec, and all else kept.
/// None if that would put an estimate in place of a measurement. Throws as check_rewritable does.
std::optional<std::string> with_entry(std::string_view text, const jit::TuningEntry& entry);

}  // namespace attngen::tuning
