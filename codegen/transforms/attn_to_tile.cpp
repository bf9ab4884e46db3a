// The pass that writes each attn operation's kernels in the tile dialect.
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Iterators.h"

#include "codegen/algorithm/cache_writes.h"
#include "codegen/algorithm/combine.h"
#include "codegen/algorithm/merge.h"
#include "codegen/algorithm/planner.h"
#include "codegen/passes.h"

namespace attngen::codegen {
namespace {

using namespace mlir;

void build_attention_kernels(attn::AttentionOp op, const Choice& choice) {
  const WorkPlan plan(choice.tiling, choice.short_tiling);
  const auto build = [&](StringRef suffix, const Tiling& tiling, const WorkPlan& plan, int warps,
                         int shared_bytes, int maps, function_ref<void(const Kernel&)> body) {
    Builder b(op.getLoc(), op);
    body({b, op, tiling, tiling.problem, plan,
          b.begin_kernel<AttentionParameters>(op.getSymName() + suffix, warps, shared_bytes, maps,
                                              static_cast<int>(op.getInputs().value_or(0)))});
  };
  const Tiling& tiling = choice.tiling;
  build("", tiling, plan, tiling.block_warps(), tiling.shared_bytes, plan.key_box.rows > 0 ? 2 : 0,
        tiling.schedule.emit);
  if (tiling.problem.op == Op::Index) return;
  if (plan.splits()) {
    build("_combine", tiling, plan, kCombineWarps, combine_shared_bytes(plan), 0, combine_parts);
  }
  if (const auto& small = choice.short_tiling) {
    build("_short", *small, WorkPlan(*small), small->block_warps(), small->shared_bytes, 0,
          small->schedule.emit);
  }
  build("_plan", tiling, plan, kPlanWarps, plan_shared_bytes(), 0, write_plan);
}

template <class Op>
void replace_each(ModuleOp module, const Chip& chip, void (*build)(Builder&, Op, const Chip&)) {
  for (Op op : llvm::make_early_inc_range(module.getOps<Op>())) {
    Builder b(op.getLoc(), op);
    build(b, op, chip);
    op.erase();
  }
}

/// The algorithm's steps compute some values that not every variant needs.
void remove_unused(ModuleOp module) {
  module.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation* op) {
    if (isOpTriviallyDead(op)) return op->erase();
    auto branch = dyn_cast<scf::IfOp>(op);
    if (branch && branch.getNumResults() == 0 && llvm::hasSingleElement(*branch.elseBlock())) {
      branch.elseBlock()->erase();
    }
  });
}

struct AttnToTile : TargetPass<AttnToTile> {
  explicit AttnToTile(Target target) : TargetPass(target) {}

  StringRef getArgument() const override { return "attn-to-tile"; }
  StringRef getDescription() const override {
    return "Divide the work, and write the scheduled loop over key tiles";
  }

  static LogicalResult run(ModuleOp module, const Backend& backend) {
    replace_each(module, backend.chip(), build_merge_kernel);
    replace_each(module, backend.chip(), build_append_kernel);
    replace_each(module, backend.chip(), build_calibrate_kernel);
    for (attn::AttentionOp op : llvm::make_early_inc_range(module.getOps<attn::AttentionOp>())) {
      if (op.getKeys().empty()) return op.emitOpError("has no 'keys' region; run attn-bound-keys");
      build_attention_kernels(op, choose_tiles(op, backend.chip()));
      op.erase();
    }
    remove_unused(module);
    return success();
  }
};

}  // namespace

std::unique_ptr<Pass> create_attn_to_tile(Target target) {
  return std::make_unique<AttnToTile>(target);
}

}  // namespace attngen::codegen
