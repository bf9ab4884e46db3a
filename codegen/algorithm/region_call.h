// Applies one of attn.attention's scalar regions to tiles.
#pragma once

#include "codegen/algorithm/kernel.h"

namespace attngen::codegen {

/// What attn.fact gives. Those of a request may be tiles of requests.
struct Facts {
  Expr batch, head, q_len, kv_len;
};

/// Arguments may arrive in stages. Each operation is emitted as soon as its operands are known,
/// which keeps what does not depend on the key, such as a head's slope, out of the loop.
class RegionCall {
 public:
  RegionCall(const Kernel& kernel, mlir::Region& region, const Facts& facts = {})
      : kernel_(&kernel), region_(&region), facts_(facts) {}

  /// A copy that also knows these arguments. Empty ones stay unknown.
  RegionCall with(llvm::ArrayRef<Expr> arguments) const;

  Expr result(unsigned index = 0) const;
  unsigned result_count() const { return region_->front().back().getNumOperands(); }

 private:
  Expr emit(mlir::Operation& op) const;

  const Kernel* kernel_;
  mlir::Region* region_;
  Facts facts_;
  llvm::DenseMap<mlir::Value, Expr> known_;
};

/// Throws InvalidArgument if the region would keep an assembler busy for long.
void refuse_slow_compile(std::string_view name, mlir::Region& region);

/// Roughly the instructions of a mask or score region that depend on the key.
int cost_per_score(mlir::Region& region);

/// Gives `change(some scores, their keys' positions)` for all of `scores`, where `change` emits
/// `region`. A costly one runs in a loop over columns: unrolled, it would spill and compile slowly.
Expr for_each_score(mlir::Region& region, Expr scores, Expr first_key,
                    llvm::function_ref<Expr(Expr, Expr)> change);

}  // namespace attngen::codegen
