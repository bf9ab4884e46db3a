// Numbers that are loaded side by side, so that all take one trip to memory.
#pragma once

#include "codegen/algorithm/kernel.h"

namespace attngen::codegen {

class Loads {
 public:
  explicit Loads(const Kernel& kernel);

  Expr is_given(Expr array) const { return array > null_; }

  /// `run` will set `value` to the int32 at an offset into the array.
  void add(Expr& value, Expr array, Expr offset_bytes);
  /// Likewise, unless the array is null.
  void add_if_given(Expr& value, Expr array, Expr offset_bytes);

  void run();

 private:
  const Kernel& kernel_;
  Expr null_;
  llvm::SmallVector<Expr> addresses_;
  llvm::SmallVector<std::pair<Expr*, Expr>> values_;  ///< Each with whether it is given.
};

}  // namespace attngen::codegen
