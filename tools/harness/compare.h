#pragma once

#include <string>

#include "tools/harness/reference.h"

namespace attngen::harness {

struct Comparison {
  double worst_error = 0;  ///< Of one (token, head) row of `out`: |got - right| / |right|.
  std::string mismatch;    ///< Empty if the outputs agree.
};

/// The error that rounding the weights and the output can explain.
double tolerance(const Spec& spec);

/// `out` must be within the tolerance row by row, and exact where it should be 0. `lse`, if the
/// spec has it, must be within the tolerance absolutely, plus 1e-5 of its size.
Comparison compare(const Spec& spec, const Tensors& outputs, const Expected& expected);

}  // namespace attngen::harness
