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
  b.store_shared(values, buffer, kernel.first_warp_row());
  b.barrier(Scope::Warp);
  const TileType rows{{kernel.tiling.warp_rows, region.columns},
                      values.type().element,
                      kernel.tiling.copy_layout(region, region.columns)};
  return b.load_shared_rows(buffer, kernel.first_warp_row(), rows, kernel.tiling.width);
}

void run_item(const Kernel& kernel, const WorkItem& item) {
  Builder& b = kernel.b;
  b.forget();
  Attention attention(kernel, item);
  b.commit();
  b.when(item.keys.steps() > 0, attention.softmax.variables(), [&] {
    (kernel.problem.is_latent()             ? run_latent
     : kernel.tiling.route == Route::Copies ? run_multistage
                                            : run_prefetching)(attention);
  });

  // The results reuse the buffers, which copies past the last step are still filling with zeros.
  if (kernel.tiling.route == Route::Copies || kernel.tiling.copies_queries()) b.wait(0);
  if (kernel.tiling.route != Route::Registers) b.barrier(Scope::Block);
  b.forget();
  if (kernel.tiling.splits_keys()) {
    merge_warps(kernel, item, attention.softmax);
  } else {
    write_rows(kernel, item, attention.softmax);
  }
}

}  // namespace

void write_rows(const Kernel& kernel, const WorkItem& item, const OnlineSoftmax& softmax) {
  const auto regroup = [&](Expr values) { return regroup_rows(kernel, values); };
  write_item(kernel, item, kernel.first_warp_row(), softmax,
             kernel.tiling.results.rows > 0 ? Regroup(regroup) : nullptr);
}

void run_kernel(const Kernel& kernel) {
  if (kernel.tiling.route == Route::Groups) return run_specialised(kernel);
  for_each_work_item(kernel, {}, [&](const WorkItem& item) { run_item(kernel, item); });
  clear_padding(kernel);
}

}  // namespace attngen::codegen
