// The pass that moves constant factors out of the score region, into multiplications that the
// kernel does anyway. A soft cap is then one multiplication and one tanh per score.
#include "mlir/IR/Matchers.h"

#include "codegen/passes.h"

namespace attngen::codegen {
namespace {

using namespace mlir;

/// If `op` multiplies by a constant that `factor` can take in, removes it and gives the new factor.
FloatAttr absorb(Operation* op, FloatAttr factor) {
  auto multiply = dyn_cast_or_null<arith::MulFOp>(op);
  APFloat product(0.0F);
  if (!multiply || !matchPattern(multiply.getRhs(), m_ConstantFloat(&product))) return factor;
  if (factor) product = product * factor.getValue();
  // The largest score must stay the largest.
  if (product.isNegative() || !product.isNormal()) return factor;
  const Type type = multiply.getType();
  multiply.replaceAllUsesWith(multiply.getLhs());
  multiply.erase();
  return FloatAttr::get(type, product);
}

struct FoldScales : PassWrapper<FoldScales, OperationPass<ModuleOp>> {
  StringRef getArgument() const override { return "attn-fold-scales"; }
  StringRef getDescription() const override {
    return "Move a score region's first and last constant factors to score_in and score_out";
  }

  void runOnOperation() override {
    for (attn::AttentionOp op : getOperation().getOps<attn::AttentionOp>()) {
      if (op.getScore().empty()) continue;
      Block& block = op.getScore().front();
      if (const Value score = block.getArgument(0); score.hasOneUse()) {
        op.setScoreInAttr(absorb(*score.user_begin(), op.getScoreInAttr()));
      }
      if (const Value result = block.back().getOperand(0); result.hasOneUse()) {
        op.setScoreOutAttr(absorb(result.getDefiningOp(), op.getScoreOutAttr()));
      }
    }
  }
};

}  // namespace

std::unique_ptr<Pass> create_fold_scales() { return std::make_unique<FoldScales>(); }

}  // namespace attngen::codegen
