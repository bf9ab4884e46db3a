// The batches that a sweep is run on.
#pragma once

#include <string>
#include <vector>

#include "attngen/tune.h"

namespace attngen::tuning {

/// Throws InvalidArgument unless the resolved spec can run each batch, and each has work to do.
void check_workload(const Spec& spec, const std::vector<jit::Batch>& workload);

/// "3 batches of 1 to 64 requests, with up to 8192 keys"
std::string describe(const std::vector<jit::Batch>& workload);

}  // namespace attngen::tuning
