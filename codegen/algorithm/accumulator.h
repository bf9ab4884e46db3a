// The sums of the weighted values, in a warp's registers.
#pragma once

#include "codegen/builder/builder.h"

namespace attngen::codegen {

class Accumulator {
 public:
  Accumulator(Builder& b, const TileType& type) : values(b.fill(type, 0)) {}

  Variables variables() { return settled_ ? Variables{&values, &settled_} : Variables{&values}; }

  void scale(Expr factor) {
    for (Expr* sums : variables()) *sums = *sums * factor;
  }

  /// For matrix units whose sums are narrow, and drop terms that are small beside them: `settle`
  /// moves `values` into a true float32 total, until `end_settling` moves it back.
  void begin_settling() { settled_ = values; }
  void settle() {
    settled_ = settled_ + values;
    values = values.builder().fill(values.type(), 0);
  }
  void end_settling() { values = values + std::exchange(settled_, {}); }

  Expr values;

 private:
  Expr settled_;
};

}  // namespace attngen::codegen
