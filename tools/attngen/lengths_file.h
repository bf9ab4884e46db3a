// Reads the lengths of real requests from a table. docs/tuning.md has the format.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "attngen/tune.h"

namespace attngen::cli {

/// `batch_size` groups the rows of a table that has no `batch` column. Errors name the line.
std::vector<jit::Batch> read_lengths_file(const std::string& path, const Spec& spec,
                                          std::optional<int> batch_size);

}  // namespace attngen::cli
