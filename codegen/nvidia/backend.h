#pragma once

#include "codegen/backend.h"

namespace attngen::codegen::nvidia {

/// Null if the target is not one of NVIDIA's.
const Backend* find_backend(Target target);

}  // namespace attngen::codegen::nvidia
