// Made-up values for the inputs that a spec's mask and score name.
#pragma once

#include "tools/harness/batch.h"
#include "tools/harness/random.h"

namespace attngen::harness {

/// Guesses each input's shape from its indices, and its values from how it is used.
Tensors random_named_inputs(const Spec& spec, const Limits& limits, Random& random);

}  // namespace attngen::harness
