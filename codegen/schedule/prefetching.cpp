#include "codegen/schedule/schedule.h"

namespace attngen::codegen {

// K and V each have one set of registers, which starts to load the next step as soon as it is free.
// So one of them is always in flight. Pages are looked up a step before their loads.
void run_prefetching(Attention& attention) {
  Builder& b = attention.kernel.b;
  const auto fetch = [&](const CacheReader& reader, Expr step, const CacheReader::Pages& pages) {
    const Expr fetched = reader.fetch(step, pages);
    b.commit();
    return fetched;
  };
  // Each barrier also shows that all warps have finished with the buffer that is written next.
  const auto advance = [&](const CacheReader& reader, Expr& fetched, Expr next_step,
                           const CacheReader::Pages& pages, llvm::function_ref<void(Expr)> use) {
    if (attention.kernel.tiling.route == Route::Registers) {
      use(fetched);
      fetched = fetch(reader, next_step, pages);
      return;
    }
    reader.publish(fetched);
    fetched = fetch(reader, next_step, pages);
    b.barrier(tile::Scope::Block);
    use(0);
  };

  const StepPages first(attention, b.i32(0));
  StepPages ahead(attention, b.i32(1));
  Expr keys = fetch(attention.keys, b.i32(0), first.keys);
  Expr values = fetch(attention.values, b.i32(0), first.values);
  attention.queries.prepare();

  Variables variables{&keys, &values};
  for (auto* carried : {&ahead.keys, &ahead.values}) carry(*carried, variables);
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
