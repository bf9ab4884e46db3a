#include "codegen/algorithm/results.h"

#include "codegen/algorithm/cache_reader.h"

namespace attngen::codegen {
namespace {

/// The columns of the result that a warp holds: all of them, its group's part, or a piece.
struct Columns {
  Columns(const Kernel& kernel, const FinishedRows& rows)
      : count(rows.first_column
                  ? rows.columns
                  : std::min(rows.values.type().shape.column, kernel.problem.v_head_dim)),
        first(rows.first_column                   ? rows.first_column
              : count < kernel.problem.v_head_dim ? kernel.first_warp_column()
                                                  : kernel.b.i32(0)) {}

  void store(Expr values, Expr rows, Expr valid) const {
    values.builder().store_rows(values, rows + wide(first * (values.type().element_bits() / 8)),
                                count, valid);
  }
  void store_once(Expr number, Expr address, Expr valid) const {
    number.builder().store(number, address, first.is_zero() ? valid : valid & equal(first, 0));
  }

  int count;
  Expr first;
};

/// An accumulator holds short runs of many rows. Going through shared memory makes stores whole.
Expr regroup_rows(const Kernel& kernel, Expr values) {
  Builder& b = kernel.b;
  const SharedRegion& region = kernel.tiling.results;
  const Expr buffer = b.view(region, values.type().element);
  b.store_shared(values, buffer, kernel.first_warp_row());
  b.barrier(tile::Scope::Warp);
  const TileType rows{{kernel.tiling.warp_rows, region.columns},
                      values.type().element,
                      kernel.tiling.copy_layout(region, kernel.problem.v_head_dim)};
  return b.load_shared_rows(buffer, kernel.first_warp_row(), rows, values.type().shape.column);
}

}  // namespace

TileType merge_row_type(const Chip& chip, int v_head_dim, mlir::Type element) {
  return {{1, merge_columns(v_head_dim, chip)},
          element,
          Layout::row_major(kMergeRun, chip.lanes, chip.lanes)};
}

AttentionResult with_prefix(const Kernel& kernel, const AttentionResult& own,
                            const QueryTile::Rows& rows, Expr first_column, int columns) {
  if (!kernel.problem.shared_prefix) return own;
  Builder& b = kernel.b;
  const DType type = prefix_type(kernel.problem.out_type);
  const TileType stored = convert(own.values, b.type(type)).type();
  const Expr start = row_address(kernel.args.prefix_out, rows.token, rows.head) +
                     wide(first_column * size_bytes(type));
  const Expr values =
      stored.layout.run_length() > 1
          ? b.load_rows(start, stored, columns)
          : b.make<tile::LoadOp>(
                stored.get(),
                (start +
                 wide(min(b.column_numbers(own.values.type()), columns - 1) * size_bytes(type)))
                    .value(),
                mlir::IntegerAttr(), /*own=*/false, mlir::TypeAttr());
  return joined(
      own, {convert(values, b.getF32Type()),
            b.load(row_address(kernel.args.prefix_lse, rows.token, rows.head), b.getF32Type())});
}

void write_outputs(const Kernel& kernel, const QueryTile& tile, const FinishedRows& finished) {
  Builder& b = kernel.b;
  const Label label(b, "result");
  const Problem& problem = kernel.problem;
  const auto rows_of = [&](const TileType& type) {
    return tile.locate(finished.first_row + b.row_numbers(type), problem.group());
  };
  QueryTile::Rows rows = rows_of(finished.values.type());
  AttentionResult result = finished.softmax.finish(
      finished.values, sink_logit(b, problem, kernel.args.sink_logits, rows.head),
      cache_scale(kernel, kernel.args.cache.v_scale, tile.kv_head), problem.out_type);
  const Columns columns(kernel, finished);
  result = with_prefix(kernel, result, rows, columns.first, columns.count);
  if (problem.lse) {
    columns.store_once(result.lse, row_address(kernel.args.lse, rows.token, rows.head), rows.valid);
  }

  Expr values = as_stored(result.values, b.type(problem.out_type), kernel.args.out_scale);
  if (finished.regroups) {
    values = regroup_rows(kernel, values);
    rows = rows_of(values.type());
  }
  columns.store(values, row_address(kernel.args.out, rows.token, rows.head), rows.valid);
}

Part part_addresses(const Kernel& kernel, Expr rows) {
  const Expr index = wide(rows);
  const Expr statistics = kernel.args.part_statistics + index * kStatisticsBytes;
  return {kernel.args.part_out + index * (4 * kernel.problem.v_head_dim), statistics,
          statistics + 4};
}

void write_item(const Kernel& kernel, const WorkItem& item, const FinishedRows& finished) {
  Builder& b = kernel.b;
  const Label label(b, "part");
  const auto write_part = [&] {
    const Part result = finished.softmax.stored_part(
        finished.values, cache_scale(kernel, kernel.args.cache.v_scale, item.queries.kv_head));
    const Expr rows = finished.first_row + b.row_numbers(finished.values.type());
    const Expr valid = rows < item.queries.row_count;
    const Part address = part_addresses(
        kernel, kernel.args.share.first_part_row + item.slot * kernel.plan.tiles.part_rows + rows);
    const Columns columns(kernel, finished);
    columns.store_once(result.anchor, address.anchor, valid);
    columns.store_once(result.sum, address.sum, valid);
    columns.store(result.values, address.values, valid);
  };
  if (!kernel.plan.splits()) return write_outputs(kernel, item.queries, finished);
  b.when(item.slot >= 0, {}, write_part, [&] { write_outputs(kernel, item.queries, finished); });
}

void clear_padding(const Kernel& kernel) {
  if (kernel.problem.is_indexed() || kernel.is_short()) return;
  Builder& b = kernel.b;
  const Problem& problem = kernel.problem;
  const int warps = kernel.tiling.config.warps;
  const TileType row = merge_row_type(kernel.tiling.chip, problem.v_head_dim, b.getF32Type());
  const Label label(b, "padding");
  b.forget();
  b.loop(b.block() * warps + b.warp(), kernel.args.tokens, b.blocks() * warps, {}, [&](Expr token) {
    b.when(~Owner(kernel, token, /*needs_request=*/false).is_query, {}, [&] {
      b.loop(0, problem.heads, 1, {}, [&](Expr head) {
        b.store_rows(convert(b.fill(row, 0), b.type(problem.out_type)),
                     row_address(kernel.args.out, token, head), problem.v_head_dim);
        if (problem.lse) b.store(b.f32(-kInfinity), row_address(kernel.args.lse, token, head));
      });
    });
  });
}

}  // namespace attngen::codegen
