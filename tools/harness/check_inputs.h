#pragma once

#include "attngen/spec.h"
#include "tools/harness/tensor.h"

namespace attngen::harness {

/// Checks the names, types, shapes and indices of a kernel's inputs, and returns them in the types
/// that the kernel reads: FP8 for U8, and I32 for I64. Throws InvalidArgument.
Tensors check_inputs(const Spec& spec, Tensors inputs);

}  // namespace attngen::harness
