// The pass that chooses tiles, and writes each attn operation's kernels in the tile dialect.
#include "codegen/algorithm/cache_writes.h"
#include "codegen/algorithm/merge.h"
#include "codegen/algorithm/region_call.h"
#include "codegen/passes.h"
#include "codegen/schedule/schedule.h"

namespace attngen::codegen {
namespace {

using namespace mlir;

void build_attention_kernels(attn::AttentionOp op, const Tiling& tiling) {
  const WorkPlan plan(tiling);
  const auto build = [&](const Twine& name, int warps, int shared_bytes, int maps,
                         function_ref<void(const Kernel&)> body) {
    Builder b(op.getLoc(), op);
    body({b, op, tiling, tiling.problem, plan,
          b.begin_kernel<AttentionParameters>(name, warps, shared_bytes, maps,
                                              static_cast<int>(op.getInputs().value_or(0)))});
  };
  build(op.getSymName(), tiling.block_warps(), tiling.shared_bytes, plan.key_box.rows > 0 ? 2 : 0,
        run_kernel);
  if (plan.splits())
    build(op.getSymName() + "_combine", combining_warps(plan), 0, 0, combine_parts);
}

template <class Op>
void replace_each(ModuleOp module, const Chip& chip, void (*build)(Builder&, Op, const Chip&)) {
  for (Op op : llvm::make_early_inc_range(module.getOps<Op>())) {
    Builder b(op.getLoc(), op);
    build(b, op, chip);
    op.erase();
  }
}

struct AttnToTile : TargetPass<AttnToTile> {
  AttnToTile(Target target, std::optional<jit::TileConfig> config)
      : TargetPass(target), config(config) {}

  StringRef getArgument() const override { return "attn-to-tile"; }
  StringRef getDescription() const override {
    return "Divide the work, and write the scheduled loop over key tiles";
  }

  LogicalResult run(ModuleOp module, const Backend& backend) const {
    replace_each(module, backend.chip(), build_merge_kernel);
    replace_each(module, backend.chip(), build_append_kernel);
    replace_each(module, backend.chip(), build_calibrate_kernel);
    for (attn::AttentionOp op : llvm::make_early_inc_range(module.getOps<attn::AttentionOp>())) {
      if (op.getKeys().empty()) return op.emitOpError("has no 'keys' region; run attn-bound-keys");
      build_attention_kernels(op, choose_tiling(problem_of(op), backend.chip(), config));
      op.erase();
    }
    return success();
  }

  std::optional<jit::TileConfig> config;
};

}  // namespace

Problem problem_of(attn::AttentionOp op) {
  refuse_slow_compile("mask", op.getMask());
  refuse_slow_compile("score", op.getScore());
  Problem problem{
      .decode = op.getPhase() == attn::Phase::Decode,
      .heads = static_cast<int>(op.getHeads()),
      .kv_heads = static_cast<int>(op.getKvHeads()),
      .head_dim = static_cast<int>(op.getHeadDim()),
      .v_head_dim = static_cast<int>(op.getVHeadDim()),
      .q_type = *dtype_of(op.getQType()),
      .kv_type = *dtype_of(op.getKvType()),
      .out_type = *dtype_of(op.getOutType()),
      .kv_layout = static_cast<KvLayout>(op.getKvLayout()),
      .kv_scale = static_cast<KvScale>(op.getKvScale().value_or(attn::ScaleScope::Tensor)),
      .kv_format = format_of(op),
      .page_size = static_cast<int>(op.getPageSize().value_or(0)),
      .kept_slots = static_cast<int>(op.getKeptSlots().value_or(0)),
      .q_tokens = static_cast<int>(op.getQTokens().value_or(1)),
      .split_k = op.getInvariant() ? kSplitInvariant
                                   : static_cast<int>(op.getSplitK().value_or(kSplitAuto)),
      .sink_logits = op.getSinkLogits(),
      .lse = op.getLse(),
      .changes_scores = !op.getScore().empty(),
      .expression_cost = std::max(cost_per_score(op.getMask()), cost_per_score(op.getScore())),
      .most_keys = op.getMostKeys()};
  op.walk([&](attn::InputOp input) {
    const bool is_per_request = llvm::all_of(input.getIndices(), [](Value index) {
      return isa_and_present<attn::FactOp, arith::ConstantOp>(index.getDefiningOp());
    });
    problem.reads_tensors |= !is_per_request;
  });
  if (problem.kv_format == KvFormat::Dsv4 && problem.q_type == DType::E4M3) {
    problem.packed_queries = true;
    problem.q_type = problem.kv_type;
  }
  if (problem.is_indexed()) {
    // Each token is a request. The two sources' scales differ, so each key looks its own up.
    problem.decode = true;
    if (is_fp8(problem.kv_type)) problem.kv_scale = KvScale::Token;
  }
  if (problem.is_latent() && is_fp8(problem.kv_type) && !is_fp8(problem.q_type) &&
      problem.head_dim % kRopeColumns == 0) {
    // Many warps read each key twice, so it is widened once.
    problem.stored_kv_type = std::exchange(problem.kv_type, DType::F16);
  }
  return problem;
}

std::unique_ptr<Pass> create_attn_to_tile(Target target, std::optional<jit::TileConfig> config) {
  return std::make_unique<AttnToTile>(target, config);
}

}  // namespace attngen::codegen
