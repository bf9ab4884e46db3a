#include "codegen/algorithm/region_call.h"

namespace attngen::codegen {

RegionCall RegionCall::with(llvm::ArrayRef<Expr> arguments) const {
  RegionCall call = *this;
  if (region_->empty()) return call;
  for (auto [argument, value] : llvm::zip_equal(region_->getArguments(), arguments)) {
    if (value) call.known_[argument] = value;
  }
  const auto is_known = [&](mlir::Value value) { return call.known_.contains(value); };
  for (mlir::Operation& op : region_->front().without_terminator()) {
    if (is_known(op.getResult(0)) || !llvm::all_of(op.getOperands(), is_known)) continue;
    const Expr result = call.emit(op);
    call.known_[op.getResult(0)] = result;
  }
  return call;
}

Expr RegionCall::result(unsigned index) const {
  return known_.at(region_->front().back().getOperand(index));
}

Expr RegionCall::emit(mlir::Operation& op) const {
  Builder& b = kernel_->b;
  if (op.getNumOperands() == 0) return {b, b.clone(op)->getResult(0)};
  auto operands =
      llvm::map_to_vector(op.getOperands(), [&](mlir::Value value) { return known_.at(value); });
  if (mlir::isa<attn::LookupOp>(op)) return b.load_f32(kernel_->args.alibi_slopes, operands[0]);

  unify(operands, operands[0]);
  mlir::Operation* copy = b.clone(op);
  copy->setOperands(llvm::map_to_vector(operands, [](Expr operand) { return operand.value(); }));
  copy->getResult(0).setType(operands[0].type().with(op.getResult(0).getType()).get());
  return {b, copy->getResult(0)};
}

}  // namespace attngen::codegen
