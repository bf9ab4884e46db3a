// The batches that `tune` and `bench` work on.
#pragma once

#include <string>
#include <vector>

#include "attngen/tune.h"
#include "tools/attngen/commands.h"

namespace attngen::cli {

/// Those of --requests, then a sample of those of --lengths. Empty if neither is given.
std::vector<jit::Batch> chosen_workload(const WorkloadOptions& options, const Spec& spec);

/// As --requests takes it.
std::string to_string(const jit::Batch& batch);

}  // namespace attngen::cli
