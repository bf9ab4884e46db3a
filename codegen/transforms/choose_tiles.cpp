// The pass that chooses an attention's schedule and tiles, and records them in the IR.
#include "codegen/algorithm/region_call.h"
#include "codegen/passes.h"

namespace attngen::codegen {
namespace {

using namespace mlir;

Problem problem_of(attn::AttentionOp op) {
  refuse_slow_compile("mask", op.getMask());
  refuse_slow_compile("score", op.getScore());
  Problem problem{
      .op = op.getPhase() == attn::Phase::Decode  ? Op::Decode
            : op.getPhase() == attn::Phase::Index ? Op::Index
                                                  : Op::Prefill,
      .heads = static_cast<int>(op.getHeads()),
      .kv_heads = static_cast<int>(op.getKvHeads()),
      .head_dim = static_cast<int>(op.getHeadDim()),
      .v_head_dim = static_cast<int>(op.getVHeadDim()),
      .q_type = *dtype_of(op.getQType()),
      .kv_type = kv_type_of(op),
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
      .sink_type = op.getSinkType() ? *dtype_of(*op.getSinkType()) : DType::F32,
      .lse = op.getLse(),
      .shared_prefix = op.getSharedPrefix(),
      .changes_scores = !op.getScore().empty(),
      .expression_cost = std::max(cost_per_score(op.getMask()), cost_per_score(op.getScore())),
      .most_keys = op.getMostKeys(),
      .swizzles_value_scales = op.getSwizzledScales(),
      .is_word_aligned = op.getWordAligned()};
  if (const auto extra = op.getExtraKvFormat())
    problem.extra_kv_format = static_cast<KvFormat>(*extra);
  for (attn::FactOp fact : op.getMask().getOps<attn::FactOp>()) {
    if (problem.op != Op::Index || fact.getFact() != attn::Fact::Head) continue;
    throw InvalidArgument("op=index sums over the heads, so its mask cannot read head");
  }
  op.walk([&](attn::InputOp input) {
    const bool is_per_request = llvm::all_of(input.getIndices(), [](Value index) {
      return isa_and_present<attn::FactOp, arith::ConstantOp>(index.getDefiningOp());
    });
    problem.reads_tensors |= !is_per_request;
  });
  return problem;
}

jit::TileConfig config_of(attn::TilesAttr tiles) {
  using enum jit::WarpSplit;
  for (const jit::WarpSplit split : {Queries, Keys, Groups}) {
    if (tiles.getWarpSplit() != StringRef(to_string(split))) continue;
    return {tiles.getQueryTile(), tiles.getKeyTile(), tiles.getWarps(), tiles.getStages(), split};
  }
  throw InvalidArgument("warp_split must be queries, keys or groups");
}

attn::TilesAttr attribute_of(MLIRContext* context, const Tiling& tiling) {
  const auto [query_tile, key_tile, warps, stages, split] = tiling.config;
  return attn::TilesAttr::get(context, tiling.schedule.name, query_tile, key_tile, warps, stages,
                              to_string(split));
}

Tiling tiling_of(attn::TilesAttr tiles, const Problem& problem, const Chip& chip) {
  Tiling tiling = given_tiling(problem, chip, config_of(tiles), /*may_spill=*/true);
  if (tiles.getSchedule() == StringRef(tiling.schedule.name)) return tiling;
  throw InvalidArgument(("the schedule is \"" + tiles.getSchedule() + "\", but on " +
                         to_string(chip.target) + " these tiles imply \"" + tiling.schedule.name +
                         "\"")
                            .str());
}

struct ChooseTiles : TargetPass<ChooseTiles> {
  explicit ChooseTiles(Target target) : TargetPass(target) {}

  StringRef getArgument() const override { return "attn-choose-tiles"; }
  StringRef getDescription() const override { return "Choose the schedule and the tiles"; }

  static LogicalResult run(ModuleOp module, const Backend& backend) {
    for (attn::AttentionOp op : module.getOps<attn::AttentionOp>())
      choose_tiles(op, backend.chip());
    return success();
  }
};

}  // namespace

Choice choose_tiles(attn::AttentionOp op, const Chip& chip,
                    const std::optional<jit::TileConfig>& config) {
  if (!op.getTiles()) {
    const Tiling tiling = choose_tiling(problem_of(op), chip, config);
    Choice choice{tiling, choose_short_tiling(tiling)};
    op.setTilesAttr(attribute_of(op.getContext(), tiling));
    op.setShortTilesAttr(choice.short_tiling ? attribute_of(op.getContext(), *choice.short_tiling)
                                             : nullptr);
    return choice;
  }
  if (config) throw InvalidArgument("the operation has its tiles, so it takes no configuration");
  Choice choice{tiling_of(op.getTilesAttr(), problem_of(op), chip)};
  if (op.getShortTiles()) {
    if (config_of(op.getShortTilesAttr()).warp_split == jit::WarpSplit::Groups)
      throw InvalidArgument("the warp_split of short_tiles must be queries or keys");
    choice.short_tiling.emplace(
        tiling_of(op.getShortTilesAttr(), short_problem(choice.tiling.problem), chip));
  }
  return choice;
}

std::unique_ptr<Pass> create_choose_tiles(Target target) {
  return std::make_unique<ChooseTiles>(target);
}

}  // namespace attngen::codegen
