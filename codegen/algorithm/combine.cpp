// A *team* of kCombineLanes lanes takes a *task*: some columns of one row. With few parts each team
// has a task of its own. With many, a block's teams divide the parts of one task among them.
#include "codegen/algorithm/combine.h"

#include "codegen/algorithm/merge.h"
#include "codegen/algorithm/records.h"

namespace attngen::codegen {
namespace {

/// A lane loads four parts before it uses any, to hide the memory's latency, or two wider ones.
constexpr int kMostBatchColumns = 64;
/// What joining the teams' results costs, in parts.
constexpr int kJoiningCost = 110;

int team_count(const WorkPlan& plan) { return kCombineWarps * plan.lanes / kCombineLanes; }
int padded_columns(const WorkPlan& plan) {
  return round_up(plan.combine_columns(), kMergeRun * kCombineLanes);
}

SharedRegion values_region(const WorkPlan& plan) {
  return SharedRegion::padded("team_buffer", 0, team_count(plan), padded_columns(plan), 4);
}

/// Of the anchors. That of the sums follows it.
SharedRegion statistics_region(const WorkPlan& plan) {
  return SharedRegion::padded("statistics_buffer", values_region(plan).end_bytes(),
                              team_count(plan), 1, 4);
}

class Combiner {
 public:
  explicit Combiner(const Kernel& kernel)
      : kernel_(kernel),
        b_(kernel.b),
        plan_(kernel.plan),
        type_{{plan_.lanes / kCombineLanes, padded_columns(plan_)},
              b_.getF32Type(),
              Layout::row_major(kMergeRun, kCombineLanes, plan_.lanes)},
        batch_(type_.shape.column > kMostBatchColumns ? 2 : 4) {}

  void run() {
    const auto& share = kernel_.args.share;
    const int heads = kernel_.problem.kv_heads;
    // The short requests' headers come last, and have one block each.
    Expr spread = b_.i32(plan_.combine_spread());
    Expr index = b_.block() / spread;
    Expr own = b_.block() % spread;
    if (plan_.short_tiles) {
      const Expr is_short = index >= share.blocks;
      index = select(is_short, b_.block() - share.blocks * (spread - 1), index);
      own = select(is_short, 0, own);
      spread = select(is_short, 1, spread);
    }
    // Fixed parts have one header for all heads.
    const Expr head = plan_.has_fixed_parts() ? index % heads : b_.i32(0);
    if (plan_.has_fixed_parts()) index = index / heads;
    const auto field = [&](HeaderField which) {
      return Records<HeaderField>{share.headers}.load(index, which);
    };
    parts_ = field(HeaderField::Parts);
    b_.when(parts_ > 1, {}, [&] {
      using enum HeaderField;
      tile_ = {field(FirstToken), field(FirstRow), field(RowCount), field(KvHead) + head};
      first_row_ = field(FirstPartRow) + head * plan_.tiles.part_rows;
      second_row_ = field(SecondPartRow) + head * plan_.tiles.part_rows;
      stride_ = field(PartStride);
      run_tasks(field(Sharer) * spread + own, (parts_ - 1) * spread);
    });
  }

 private:
  int chunks() const { return ceil_div(kernel_.problem.v_head_dim, plan_.combine_columns()); }
  Expr first_team() const { return b_.warp() * type_.shape.row; }

  void run_tasks(Expr block, Expr blocks) {
    const int teams = team_count(plan_);
    const Expr tasks = tile_.row_count * chunks();
    const Expr together = (tasks <= blocks) & (parts_ + kJoiningCost < parts_ * teams);
    // Few tasks are better spread over many blocks' first warps than over few blocks.
    const Expr start = select(together, block, (b_.warp() * blocks + block) * type_.shape.row);
    b_.loop(start, tasks, blocks * select(together, 1, teams), {}, [&](Expr first) {
      const Expr team = first_team() + b_.row_numbers(type_);
      const Expr task = first + select(together, 0, b_.row_numbers(type_));
      const Expr row = min(task, tasks - 1) / chunks();
      // The last chunk may overlap the one before, and then writes some of its values again.
      const Expr column = min(task % chunks() * plan_.combine_columns(),
                              kernel_.problem.v_head_dim - plan_.combine_columns());
      MergedRow merged = absorb(row, column, select(together, team, 0), select(together, teams, 1));
      b_.when(together, merged.variables(), [&] { join_teams(merged); });
      b_.when(~together | equal(b_.warp(), 0), {}, [&] {
        write(merged, row, column, select(together, team + tasks - 1, task) < tasks);
      });
    });
  }

  /// Of the parts from `first` on, `step` apart. Past the last, it is loaded again and ignored.
  MergedRow absorb(Expr row, Expr column, Expr first, Expr step) const {
    MergedRow merged(b_, type_, kPartWeights);
    b_.loop(0, parts_, step * batch_, merged.variables(), [&](Expr done) {
      llvm::SmallVector<Part> parts;
      for (int i = 0; i < batch_; ++i) {
        const Expr wanted = first + (done + step * i);
        const Expr part = min(wanted, parts_ - 1);
        const Part address = part_addresses(
            kernel_, row + select(part > 0, (second_row_ - stride_) + part * stride_, first_row_));
        parts.push_back(
            {b_.load_rows(address.values + wide(column * 4), type_, plan_.combine_columns()),
             b_.load(address.anchor, type_.element),
             select(wanted < parts_, b_.load(address.sum, type_.element), 0)});
      }
      merged.softmax.absorb(parts, merged.values, /*are_clean=*/true);
    });
    return merged;
  }

  /// Leaves the whole in each team of the first warp. Each first joins its like from all warps.
  void join_teams(MergedRow& merged) const {
    const int teams = type_.shape.row;
    const Expr values = b_.view(values_region(plan_), type_.element);
    const Expr anchors = b_.view(statistics_region(plan_), type_.element, 0);
    const Expr sums = b_.view(statistics_region(plan_), type_.element, 1);
    const auto exchange = [&](tile::Scope scope, int count, auto load) {
      const Part own = merged.softmax.part(merged.values);
      b_.store_shared(own.values, values, first_team());
      b_.store_shared(own.anchor, anchors, first_team());
      b_.store_shared(own.sum, sums, first_team());
      b_.barrier(scope);
      merged = MergedRow(b_, type_, kPartWeights);
      b_.loop(0, select(equal(b_.warp(), 0), count, 0), batch_, merged.variables(),
              [&](Expr first) {
                llvm::SmallVector<Part> parts;
                for (int i = 0; i < batch_; ++i) parts.push_back(load(first + i));
                merged.softmax.absorb(parts, merged.values, /*are_clean=*/true);
              });
      b_.barrier(scope);
    };
    exchange(tile::Scope::Block, kCombineWarps, [&](Expr warp) {
      const TileType numbers = type_.per_row();
      return Part{b_.load_shared_rows(values, warp * teams, type_, type_.shape.column),
                  b_.load_shared(anchors, warp * teams, 0, numbers.shape, numbers.layout),
                  b_.load_shared(sums, warp * teams, 0, numbers.shape, numbers.layout)};
    });
    b_.when(equal(b_.warp(), 0), merged.variables(), [&] {
      exchange(tile::Scope::Warp, teams, [&](Expr team) {
        return Part{b_.fill(type_, b_.load_shared_rows(values, team, type_.per_column(),
                                                       type_.shape.column)),
                    b_.load_shared(anchors, team, 0, {1, 1}, {}),
                    b_.load_shared(sums, team, 0, {1, 1}, {})};
      });
    });
  }

  void write(const MergedRow& merged, Expr row, Expr column, Expr valid) const {
    const Problem& problem = kernel_.problem;
    const auto& args = kernel_.args;
    const QueryTile::Rows rows = tile_.locate(row, problem.group());
    AttentionResult result = merged.softmax.finish(
        merged.values, sink_logit(b_, problem, args.sink_logits, rows.head), {}, problem.out_type);
    result = with_prefix(kernel_, result, rows, column, plan_.combine_columns());
    if (problem.lse)
      b_.store(result.lse, row_address(args.lse, rows.token, rows.head), valid & equal(column, 0));
    b_.store_rows(
        as_stored(result.values, b_.type(problem.out_type), args.out_scale),
        row_address(args.out, rows.token, rows.head) + wide(column * size_bytes(problem.out_type)),
        plan_.combine_columns(), valid);
  }

  const Kernel& kernel_;
  Builder& b_;
  const WorkPlan& plan_;
  TileType type_;  ///< A row for each team of a warp.
  int batch_;
  Expr parts_, first_row_, second_row_, stride_;
  QueryTile tile_;
};

}  // namespace

int combine_shared_bytes(const WorkPlan& plan) { return statistics_region(plan).end_bytes(2); }

void combine_parts(const Kernel& kernel) {
  const Label label(kernel.b, "merge");
  Combiner(kernel).run();
}

}  // namespace attngen::codegen
