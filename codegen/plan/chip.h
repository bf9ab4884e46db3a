// What a chip can do. Shared code asks these questions, and never compares a chip's name.
#pragma once

#include "attngen/spec.h"
#include "attngen/target.h"
#include "dialect/layout/layout.h"

namespace attngen::codegen {

struct Chip {
  Target target{};
  int lanes = 0;
  int shared_bytes_per_block = 0;
  int shared_bytes_per_sm = 0;
  int reserved_shared_bytes = 0;  ///< What the driver adds to each block.
  int threads_per_sm = 0;
  int blocks_per_sm = 0;
  int registers_per_sm = 0;
  int registers_per_thread = 0;
  layout::MatrixInstruction matrix;  ///< For 16-bit factors.

  /// The cheapest way to widen an FP8 value to f16 gives that value times 2 to this power.
  int (*widening_exponent)(Target, DType) = nullptr;

  /// How many blocks fit on an SM. `registers` is per thread, or 0 if unknown.
  int resident_blocks(int threads, int shared_bytes, int registers) const;
};

}  // namespace attngen::codegen
