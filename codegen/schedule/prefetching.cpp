#include "codegen/schedule/schedule.h"

namespace attngen::codegen {

// K and V each have one set of registers, which starts to load the next step as soon as it is free.
// So one of them is always in flight. Pages are looked up a step before their loads.
void run_prefetching(Attention& attention) {
  Builder& b = attention.kernel.b;
  const auto fetch = [&](const CacheReader& reader, Expr step, const CacheReader::Pages& pages) {
    std::vector<Expr> fetched = reader.fetch(step, pages);
    b.commit();
    return fetched;
  };
  // Each barrier also shows that all warps have finished with the buffer that is written next.
  const auto advance = [&](const CacheReader& reader, std::vector<Expr>& fetched, Expr next_step,
                           const CacheReader::Pages& pages, llvm::function_ref<void(Expr)> use) {
    if (attention.kernel.tiling.route == Route::Registers) {
      use(fetched.front());
      llvm::copy(fetch(reader, next_step, pages), fetched.begin());
      return;
    }
    reader.publish(fetched);
    llvm::copy(fetch(reader, next_step, pages), fetched.begin());
    b.barrier(tile::Scope::Block);
    use(0);
  };

  const StepPages first(attention, b.i32(0));
  StepPages ahead(attention, b.i32(1));
  std::vector<Expr> keys = fetch(attention.keys, b.i32(0), first.keys);
  std::vector<Expr> values = fetch(attention.values, b.i32(0), first.values);
  attention.queries.prepare();

  Variables variables;
  for (auto* carried : {&keys, &values, &ahead.keys, &ahead.values}) carry(*carried, variables);
  attention.for_each_step(0, variables, [&](Expr step) {
    const StepPages next(attention, step + 2);
    Scores scores;
    advance(attention.keys, keys, step + 1, ahead.keys,
            [&](Expr held) { scores = attention.scores(step, attention.dot_products(held)); });
    advance(attention.values, values, step + 1, ahead.values,
            [&](Expr held) { attention.accumulate(scores, held); });
    ahead.assign(next);
  });
}

}  // namespace attngen::codegen
