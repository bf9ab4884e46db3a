#include "codegen/schedule/schedule.h"

namespace attngen::codegen {

using tile::Scope;

// Copies are issued in the order K0 V0 K1 V1 ..., each as soon as its buffer is free, so all
// buffers but the one being read are in flight. Pages are looked up a step before their copies.
void run_multistage(Attention& attention) {
  Builder& b = attention.kernel.b;
  const Tiling& tiling = attention.kernel.tiling;
  const int stages = tiling.config.stages;
  const int in_flight = 2 * stages - 1;
  const auto fetch = [&](const CacheReader& reader, Expr step, const CacheReader::Pages& pages,
                         Expr stage) {
    reader.copy(step, pages, stage);
    b.commit();
  };
  const auto await_oldest = [&] {
    b.wait(in_flight - 1);
    // A warp that computes only the keys that it copied need not wait for the others.
    b.barrier(tiling.splits_keys() ? Scope::Warp : Scope::Block);
  };

  std::vector<StepPages> pages;
  for (int step = 0; step <= stages; ++step) pages.emplace_back(attention, b.i32(step));
  for (int step = 0; step < stages; ++step) {
    fetch(attention.keys, b.i32(step), pages[step].keys, step);
    if (step + 1 < stages) fetch(attention.values, b.i32(step), pages[step].values, step);
  }
  b.wait(in_flight);
  b.barrier(tiling.splits_keys() ? Scope::Block : Scope::Warp);
  attention.queries.prepare();

  Expr stage = b.i32(0);
  CacheReader::Pages value_pages = pages[stages - 1].values;
  StepPages ahead = pages[stages];
  Variables variables;
  for (auto* carried : {&value_pages, &ahead.keys, &ahead.values}) carry(*carried, variables);
  if (stages > 1) variables.push_back(&stage);
  attention.for_each_step(0, variables, [&](Expr step) {
    await_oldest();
    fetch(attention.values, step + (stages - 1), value_pages,
          select(stage > 0, stage - 1, stages - 1));
    const Scores scores = attention.scores(step, attention.dot_products(stage));

    await_oldest();
    fetch(attention.keys, step + stages, ahead.keys, stage);
    const StepPages next(attention, step + (stages + 1));
    attention.accumulate(scores, stage);

    llvm::copy(ahead.values, value_pages.begin());
    ahead.assign(next);
    stage = select(stage + 1 < stages, stage + 1, 0);
  });
}

}  // namespace attngen::codegen
