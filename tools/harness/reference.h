// What a spec means, computed directly in float64.
#pragma once

#include <vector>

#include "attngen/spec.h"
#include "tools/harness/tensor.h"

namespace attngen::harness {

/// The right result for some rows of the output.
struct Expected {
  std::vector<int> tokens;
  std::vector<double> out;  ///< [tokens, H, Dv]
  std::vector<double> lse;  ///< [tokens, H]
  /// For op=index, in place of those: [tokens, the most keys], and each one's sum with no signs.
  std::vector<double> logits, logit_sizes;
  double out_scale = 1;
};

/// Of every row. The inputs must have passed check_inputs.
Expected reference(const Spec& spec, const Tensors& inputs);

/// Of the rows in `tokens`, which must rise: for batches too large to compute whole.
Expected reference(const Spec& spec, const Tensors& inputs, std::vector<int> tokens);

}  // namespace attngen::harness
