#include "codegen/schedule/warps/emit.h"

namespace attngen::codegen {
namespace {

using tile::Scope;

// K and V each have one set of registers, which starts to load the next step as soon as it is free.
// So one of them is always in flight. Pages are looked up a step before their loads.
void loop(WarpAttention& attention) {
  Builder& b = attention.kernel.b;
  const Tiling& tiling = attention.kernel.tiling;
  const bool has_values = !tiling.problem.values_are_keys();
  const auto fetch = [&](const CacheReader& reader, Expr step, const CacheReader::Pages& pages) {
    std::vector<Expr> fetched = reader.fetch(step, pages);
    b.commit();
    return fetched;
  };
  const StepPages first(attention, b.i32(0));
  std::optional<StepPages> early;
  if (has_values) early.emplace(attention, b.i32(1));
  std::vector<Expr> keys = fetch(attention.keys, b.i32(0), first.keys);
  std::vector<Expr> values;
  if (has_values) values = fetch(attention.values, b.i32(0), first.values);
  StepPages ahead = early ? *early : StepPages(attention, b.i32(1));
  if (tiling.copies_queries()) {
    b.wait(0);
    b.barrier(Scope::Warp);
  }
  attention.queries.prepare();

  Variables variables;
  for (auto* carried : {&keys, &values, &ahead.keys, &ahead.values}) carry(*carried, variables);
  attention.for_each_step(0, attention.output, variables, [&](Expr step) {
    // Each barrier also shows that all warps have finished with the buffer that is written next.
    // With one buffer that takes a barrier of its own, and no register is free for the next pages.
    const StepPages now = ahead;
    has_values ? ahead.assign({attention, step + 2}) : b.barrier(Scope::Block);
    const auto advance = [&](const CacheReader& reader, std::vector<Expr>& fetched,
                             const CacheReader::Pages& pages,
                             llvm::function_ref<void(CacheReader::Held)> use) {
      tiling.shares_keys ? attention.publish(reader, fetched) : use(fetched);
      // Loads that start before the last keys are stored would need registers of their own.
      if (tiling.held.converts_keys && !tiling.chip.prefetches_to_registers) b.barrier(Scope::Warp);
      llvm::copy(fetch(reader, step + 1, pages), fetched.begin());
      if (!tiling.shares_keys) return;
      if (!has_values) ahead.assign({attention, step + 2});
      b.barrier(Scope::Block);
      use(b.i32(0));
    };
    Scores scores;
    advance(attention.keys, keys, now.keys, [&](CacheReader::Held held) {
      scores = attention.scores(step, attention.dot_products(held));
    });
    const auto accumulate = [&](CacheReader::Held held) { attention.accumulate(scores, held); };
    has_values ? advance(attention.values, values, now.values, accumulate) : accumulate(b.i32(0));
  });
}

}  // namespace

void emit_prefetching(const Kernel& kernel) { emit_warps(kernel, /*copies_keys=*/false, loop); }

}  // namespace attngen::codegen
