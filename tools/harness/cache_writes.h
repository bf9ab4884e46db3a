// What op=append and op=calibrate mean, computed on the host. Their results are exact.
#pragma once

#include <string>
#include <vector>

#include "attngen/spec.h"
#include "tools/harness/tensor.h"

namespace attngen::harness {

/// Those of the inputs that are outputs too.
std::vector<std::string> written_names(const Spec& spec, const Tensors& inputs);

/// These outputs. The inputs must have passed check_inputs.
Tensors expected_writes(const Spec& spec, const Tensors& inputs);

/// The first element that differs, in words, or "". All NaNs are alike.
std::string first_difference(const Tensors& outputs, const Tensors& expected);

}  // namespace attngen::harness
