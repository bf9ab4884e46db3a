#include "codegen/schedule/warps/emit.h"

namespace attngen::codegen {
namespace {

using tile::Scope;

// Copies are issued in the order K0 V0 K1 V1 ..., each as soon as its buffer is free, so all
// buffers but the one being read are in flight. Pages are looked up a step before their copies.
void loop(WarpAttention& attention) {
  Builder& b = attention.kernel.b;
  const Tiling& tiling = attention.kernel.tiling;
  const int stages = tiling.config.stages;
  const bool has_values = !tiling.problem.values_are_keys();
  const int in_flight = (has_values ? 2 : 1) * stages - 1;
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
  pages.reserve(stages + 1);
  for (int step = 0; step < stages + (has_values ? 1 : 0); ++step) {
    pages.emplace_back(attention, b.i32(step));
  }
  // The buffer that a step reads last is free only when the next step begins.
  const CacheReader& last = has_values ? attention.values : attention.keys;
  const auto last_of = has_values ? &StepPages::values : &StepPages::keys;
  for (int step = 0; step < stages; ++step) {
    if (has_values) fetch(attention.keys, b.i32(step), pages[step].keys, step);
    if (step + 1 < stages) fetch(last, b.i32(step), pages[step].*last_of, step);
  }
  b.wait(in_flight);
  b.barrier(tiling.splits_keys() ? Scope::Block : Scope::Warp);
  attention.queries.prepare();

  Expr stage = b.i32(0);
  CacheReader::Pages last_pages = pages[stages - 1].*last_of;
  StepPages ahead = pages.back();
  Variables variables;
  carry(last_pages, variables);
  if (has_values) {
    for (auto* carried : {&ahead.keys, &ahead.values}) carry(*carried, variables);
  }
  if (stages > 1) variables.push_back(&stage);
  attention.for_each_step(0, attention.output, variables, [&](Expr step) {
    await_oldest();
    fetch(last, step + (stages - 1), last_pages, select(stage > 0, stage - 1, stages - 1));
    llvm::copy(has_values ? ahead.values : last.look_up(step + stages), last_pages.begin());
    const Scores scores = attention.scores(step, attention.dot_products(stage));
    if (has_values) {
      await_oldest();
      fetch(attention.keys, step + stages, ahead.keys, stage);
      ahead.assign({attention, step + (stages + 1)});
    }
    attention.accumulate(scores, stage);
    stage = select(stage + 1 < stages, stage + 1, 0);
  });
}

}  // namespace

void emit_multistage(const Kernel& kernel) { emit_warps(kernel, /*copies_keys=*/true, loop); }

}  // namespace attngen::codegen
