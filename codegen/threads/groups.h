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

/// One that is issued into tensor memory. `lhs_words` is then A's address there, if it has one.
struct IssuedProduct : GroupProduct {
  int rows = 0;
  mlir::Value address, keeps;
};

/// A signal is 8 bytes of shared memory. Each time that it has all its arrivals, a phase ends.
/// Signals and buffers are pointers to shared memory.
class GroupInstructions {
 public:
  virtual ~GroupInstructions() = default;

  virtual void mark_map(mlir::Operation* function, unsigned parameter) = 0;
  virtual void init_signal(mlir::Value signal, int warps) = 0;
  virtual void publish_signals() = 0;
  virtual void arrive(mlir::Value signal, tile::After after, tile::Memory memory) = 0;
  /// Until the last phase that ended has this parity. A new signal's is 1.
  virtual void await(mlir::Value signal, mlir::Value parity, tile::Memory memory) = 0;
  /// One box into each of `slabs`, `slab_columns` apart in the tensor, of `bytes` in all.
  virtual void copy_boxes(mlir::Value map, std::array<mlir::Value, 3> place, const Words& slabs,
                          int slab_columns, int bytes, mlir::Value signal) = 0;
  virtual void turn(mlir::Value group, bool gives) = 0;
  virtual void set_registers(int count, bool takes) = 0;
  virtual Words start_product(const GroupProduct& product) = 0;
  virtual Words finish_products(const Words& values, int pending) = 0;

  virtual void allocate_tmem(mlir::Value address_slot) = 0;
  virtual void free_tmem(mlir::Value address) = 0;
  /// A lane's words of a warp's 16 or 32 `rows`, in the order of the matrix instruction's layouts.
  virtual Words load_tmem(mlir::Value address, int rows, int words) = 0;
  virtual void store_tmem(mlir::Value address, int rows, const Words& words) = 0;
  virtual void issue_product(const IssuedProduct& product) = 0;
};

/// Lowers the operation if it is one of a warp group's. `words_of` gives an operand's words.
/// Gives nothing for another operation, and a failure once it has emitted an error.
std::optional<mlir::FailureOr<Words>> lower_group_op(
    Thread& thread, mlir::Operation& op, mlir::Value shared_memory,
    llvm::function_ref<const Words&(mlir::Value)> words_of);

}  // namespace attngen::codegen
