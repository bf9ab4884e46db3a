#pragma once

#include <vector>

#include "attngen/spec.h"

namespace attngen::spec_text {

/// The rows of kernels.def as they are written: presets without an `op`.
const std::vector<Preset>& models();

}  // namespace attngen::spec_text
