// The attn dialect. attn.td describes its operations.
#pragma once

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/SymbolTable.h"

#include "dialect/attn/attn_dialect.h.inc"
#include "dialect/attn/attn_enums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "dialect/attn/attn_attrs.h.inc"

#define GET_OP_CLASSES
#include "dialect/attn/attn_ops.h.inc"

namespace attngen::attn {

/// Positions and the constants compared with them stay within this, so their sums fit an i32.
inline constexpr int kMaxPosition = 1 << 30;

/// What the `keys` region yields for each interval: begin, end, full_begin, full_end.
inline constexpr int kValuesPerInterval = 4;
inline constexpr int kMaxIntervals = 2;

}  // namespace attngen::attn
