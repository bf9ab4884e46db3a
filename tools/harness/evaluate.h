// The meaning of a mask or score expression. It shares only the parser with the generator.
#pragma once

#include "runtime/expression/parse.h"
#include "tools/harness/batch.h"

namespace attngen::harness {

/// One query and one key.
struct Point {
  int batch = 0;
  int head = 0;
  Lengths lengths;
  std::int64_t q_pos = 0;
  std::int64_t kv_pos = 0;
  double score = 0;
};

/// Floats are float64 here, ints wrap at 32 bits, and a condition is 1 or 0.
double evaluate(const expression::Node& node, const Tensors& inputs, const Point& point);

}  // namespace attngen::harness
