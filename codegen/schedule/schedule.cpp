#include "codegen/schedule/schedule.h"

#include "codegen/algorithm/merge.h"

namespace attngen::codegen {
namespace {

using tile::Scope;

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

void run_item(const Kernel& kernel, const WorkItem& item) {
  Builder& b = kernel.b;
  b.forget();
  Attention attention(kernel, item);
  b.commit();
  b.when(item.keys.steps() > 0, attention.softmax.variables(), [&] {
    (kernel.tiling.route == Route::Copies ? run_multistage : run_prefetching)(attention);
  });

  // The results reuse the buffers, which copies past the last step are still filling with zeros.
  if (kernel.tiling.route == Route::Copies) b.wait(0);
  if (kernel.tiling.route != Route::Registers) b.barrier(Scope::Block);
  b.forget();
  if (kernel.tiling.splits_keys()) {
    merge_warps(kernel, item, attention.softmax);
  } else {
    write_item(kernel, item, first_warp_row(kernel), attention.softmax,
               [&](Expr values) { return regroup_rows(kernel, values); });
  }
}

}  // namespace attngen::codegen
