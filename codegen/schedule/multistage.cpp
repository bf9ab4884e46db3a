#include "codegen/schedule/multistage.h"

#include "codegen/algorithm/attention.h"
#include "codegen/algorithm/merge.h"

namespace attngen::codegen {
namespace {

using tile::Scope;

/// A step's pages. K and V mostly look up the same words, which then merge into one load.
struct StepPages {
  StepPages(const Attention& attention, Expr step)
      : keys(attention.keys.look_up(step)), values(attention.values.look_up(step)) {}

  CacheReader::Pages keys, values;
};

/// Copies are issued in the order K0 V0 K1 V1 ..., each as soon as its buffer is free, so all
/// buffers but the one being read are in flight. Pages are looked up a step before their copies.
void run_steps(Attention& attention) {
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
  Variables variables = attention.softmax.variables();
  for (CacheReader::Pages* carried : {&value_pages, &ahead.keys, &ahead.values}) {
    for (Expr& page : *carried) variables.push_back(&page);
  }
  if (stages > 1) variables.push_back(&stage);
  b.loop(0, attention.item.keys.steps(), 1, variables, [&](Expr step) {
    await_oldest();
    fetch(attention.values, step + (stages - 1), value_pages,
          select(stage > 0, stage - 1, stages - 1));
    const StepPages next(attention, step + (stages + 1));
    const Scores scores = attention.scores(step, stage);

    await_oldest();
    fetch(attention.keys, step + stages, ahead.keys, stage);
    attention.accumulate(scores, stage);

    llvm::copy(ahead.values, value_pages.begin());
    llvm::copy(next.keys, ahead.keys.begin());
    llvm::copy(next.values, ahead.values.begin());
    stage = select(stage + 1 < stages, stage + 1, 0);
  });
}

/// An accumulator holds short runs of many rows. Going through shared memory makes stores whole.
Expr regroup_rows(const Kernel& kernel, Expr values) {
  Builder& b = kernel.b;
  const SharedRegion& region = kernel.tiling.results;
  const Expr buffer = b.view(region, values.type().element);
  b.store_shared(values, buffer, first_warp_row(kernel));
  b.barrier(Scope::Warp);
  const TileType rows{{kernel.tiling.warp_rows, region.columns},
                      values.type().element,
                      kernel.tiling.copy_layout(region, region.columns)};
  return b.load_shared_rows(buffer, first_warp_row(kernel), rows, kernel.tiling.width);
}

}  // namespace

void run_multistage(const Kernel& kernel, const WorkItem& item) {
  Builder& b = kernel.b;
  b.forget();
  Attention attention(kernel, item);
  b.commit();
  b.when(item.keys.steps() > 0, attention.softmax.variables(), [&] { run_steps(attention); });

  // The results reuse the buffers, which copies past the last step are still filling with zeros.
  b.wait(0);
  b.barrier(Scope::Block);
  b.forget();
  if (kernel.tiling.splits_keys()) {
    merge_warps(kernel, item, attention.softmax);
  } else {
    write_item(kernel, item, first_warp_row(kernel), attention.softmax,
               [&](Expr values) { return regroup_rows(kernel, values); });
  }
}

}  // namespace attngen::codegen
