#include "codegen/schedule/multistage.h"

#include "codegen/algorithm/attention.h"
#include "codegen/algorithm/merge.h"

namespace attngen::codegen {
namespace {

using tile::Scope;

/// Copies are issued in the order K0 V0 K1 V1 ..., each as soon as its buffer is free, so all
/// buffers but the one being read are in flight. Page numbers are read one copy earlier still.
void run_steps(Attention& attention) {
  Builder& b = attention.kernel.b;
  const Tiling& tiling = attention.kernel.tiling;
  const int stages = tiling.config.stages;
  const int in_flight = 2 * stages - 1;
  // A warp that computes only the keys that it copied need not wait for the others.
  const Scope sharers = tiling.splits_keys() ? Scope::Warp : Scope::Block;
  const auto fetch = [&](CacheReader& reader, Expr step, Expr stage) {
    reader.copy(step, stage);
    b.commit();
    reader.look_up(step + 1);
  };
  const auto await_oldest = [&] {
    b.wait(in_flight - 1);
    b.barrier(sharers);
  };

  attention.keys.look_up(b.i32(0));
  attention.values.look_up(b.i32(0));
  for (int copy = 0; copy < in_flight; ++copy) {
    fetch(copy % 2 == 0 ? attention.keys : attention.values, b.i32(copy / 2), copy / 2);
  }
  b.wait(in_flight);
  b.barrier(tiling.splits_keys() ? Scope::Block : Scope::Warp);
  attention.queries.prepare();

  Expr stage = b.i32(0);
  Variables variables = attention.softmax.variables();
  llvm::append_range(variables, attention.keys.variables());
  llvm::append_range(variables, attention.values.variables());
  if (stages > 1) variables.push_back(&stage);
  b.loop(0, attention.item.keys.steps(), 1, variables, [&](Expr step) {
    await_oldest();
    fetch(attention.values, step + (stages - 1), select(stage > 0, stage - 1, stages - 1));
    const Expr dot_products = attention.dot_products(stage);

    await_oldest();
    fetch(attention.keys, step + stages, stage);
    attention.accumulate(attention.weights(dot_products, step), stage);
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
  Attention attention(kernel, item);
  b.commit();
  b.when(item.keys.steps() > 0, attention.softmax.variables(), [&] { run_steps(attention); });

  // The results reuse the buffers, which copies past the last step are still filling with zeros.
  b.wait(0);
  b.barrier(Scope::Block);
  if (kernel.tiling.splits_keys()) {
    merge_warps(kernel, item, attention.softmax);
  } else {
    write_item(kernel, item, first_warp_row(kernel), attention.softmax,
               [&](Expr values) { return regroup_rows(kernel, values); });
  }
}

}  // namespace attngen::codegen
