#pragma once

#include "codegen/backend.h"

namespace attngen::codegen::amd {

/// Null if the target is not one of AMD's.
const Backend* find_backend(Target target);

}  // namespace attngen::codegen::amd
