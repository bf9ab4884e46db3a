// What a vendor with warp groups supplies, and the lowering of the operations that need it.
#pragma once

#include "codegen/threads/thread.h"

namespace attngen::codegen {

/// A factor in shared memory, as the matrix units walk it.
struct SharedFactor {
  mlir::Value start;
  int swizzle_bytes = 0;  ///< A slab's row, or 0 if words are parked.
  int slab_size_bytes = 0;
  bool depth_runs_along_rows = true;
  std::vector<int> step_offsets_bytes;  ///< One for each 32 bytes of depth.
};

struct GroupProduct {
  DType lhs_type, rhs_type;
  Words lhs_words;  ///< Four for each step, unless `lhs` is in use.
  SharedFactor lhs, rhs;
  int columns;
  Words sums;  ///< Empty for zeros.
};

/// Signals and buffers are pointers to shared memory.
class GroupInstructions {
 public:
  virtual ~GroupInstructions() = default;

  virtual void mark_map(mlir::Operation* function, unsigned parameter) = 0;
  virtual void init_signal(mlir::Value signal, int warps) = 0;
  virtual void publish_signals() = 0;
  virtual void arrive(mlir::Value signal, tile::After after) = 0;
  virtual void await(mlir::Value signal, mlir::Value parity) = 0;
  /// One box into each of `slabs`, `slab_columns` apart in the tensor, of `bytes` in all.
  virtual void copy_boxes(mlir::Value map, std::array<mlir::Value, 3> place, const Words& slabs,
                          int slab_columns, int bytes, mlir::Value signal) = 0;
  virtual void turn(mlir::Value group, bool gives) = 0;
  virtual void set_registers(int count, bool takes) = 0;
  virtual Words start_product(const GroupProduct& product) = 0;
  virtual Words finish_products(const Words& values, int pending) = 0;
};

/// Lowers the operation if it is one of a warp group's. `words_of` gives an operand's words.
/// Gives nothing for another operation, and a failure once it has emitted an error.
std::optional<mlir::FailureOr<Words>> lower_group_op(
    Thread& thread, mlir::Operation& op, mlir::Value shared_memory,
    llvm::function_ref<const Words&(mlir::Value)> words_of);

}  // namespace attngen::codegen
