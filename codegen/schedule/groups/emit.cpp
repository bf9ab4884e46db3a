#include "codegen/algorithm/results.h"
#include "codegen/schedule/groups/roles.h"
#include "codegen/schedule/schedules.h"

namespace attngen::codegen {

Expr GroupAttention::start_dot_products(Expr stage) const {
  Builder& b = kernel.b;
  const Label label(b, "dot_products");
  const Tiling& tiling = kernel.tiling;
  const Expr group_row =
      own_group(b) * (tiling.column_parts > 1 ? 0 : kGroupWarps * tiling.warp_rows);
  return b.make<tile::GroupMmaOp>(
      scores_type().get(), (tiling.shares_queries ? queries.buffer() : queries.read(0)).value(),
      group_row.value(), keys.buffer(stage).value(), mlir::Value(), tiling.depth,
      /*transposed=*/true, mlir::TypeAttr());
}

void GroupAttention::start_adding_values(Expr weights, Expr stage) {
  Builder& b = kernel.b;
  const Label label(b, "output");
  const Tiling& tiling = kernel.tiling;
  const SharedRegion& turned = tiling.turned_values;
  const bool parked = turned.rows > 0;
  const Expr rhs =
      parked ? stage * turned.size_bytes() + turned.offset_bytes
             : b.view(tiling.values, b.type(tiling.cache_type), stage, kernel.first_warp_column(),
                      tiling.column_parts > 1 ? tiling.width : tiling.values.columns);
  output.values = b.make<tile::GroupMmaOp>(
      output_type().get(), weights.value(), b.i32(0).value(), rhs.value(), output.values.value(),
      tiling.warp_keys, /*transposed=*/false,
      parked ? mlir::TypeAttr::get(b.type(tiling.cache_type)) : mlir::TypeAttr());
}

void compute_items(const Kernel& kernel, Channels channels,
                   void (*compute)(GroupAttention&, const Channels&)) {
  Builder& b = kernel.b;
  for_each_work_item(kernel, channels.counts(), [&](const WorkItem& item) {
    b.forget();
    GroupAttention attention(kernel, item);
    channels.take(b, item, joined(attention.softmax.variables(), attention.output.variables()),
                  [&] { compute(attention, channels); });
    b.forget();
    write_rows(kernel, item, attention.softmax, attention.output.values);
    // The next item's results pass through the same rows.
    if (kernel.tiling.results.rows > 0) b.barrier(tile::Scope::Warp);
  });
}

void emit_groups(const Kernel& kernel) {
  Builder& b = kernel.b;
  const Channels channels(kernel);
  channels.open(b);
  b.roles(kernel.tiling.roles, [&](const Role& role) {
    Kernel own = kernel;
    own.role = role;
    if (!role.computes) return run_loading_group(own, channels);
    (kernel.tiling.column_parts > 1 ? run_groups_by_columns : run_groups_by_rows)(own, channels);
    clear_padding(own);
  });
}

}  // namespace attngen::codegen
