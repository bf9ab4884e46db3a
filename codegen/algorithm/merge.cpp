#include "codegen/algorithm/merge.h"

namespace attngen::codegen {
namespace {

/// op=merge mostly joins two results.
constexpr int kMergeBatch = 2;

/// Takes in `batch` parts from `first` on. Past `count`, the last is loaded again and ignored.
void absorb_batch(MergedRow& row, Expr first, int batch, Expr count,
                  llvm::function_ref<Part(Expr part, int in_batch)> load) {
  llvm::SmallVector<Part> parts;
  for (int i = 0; i < batch; ++i) {
    const Part part = load(min(first + i, count - 1), i);
    parts.push_back({part.values, part.anchor, select(first + i < count, part.sum, 0)});
  }
  row.softmax.absorb(parts, row.values);
}

}  // namespace

void merge_warps(const Kernel& kernel, const WorkItem& item, const OnlineSoftmax& softmax,
                 Expr own_values) {
  Builder& b = kernel.b;
  const Label label(b, "merge");
  const Tiling& tiling = kernel.tiling;
  const int warps = tiling.config.warps;
  const Expr values = b.view(tiling.results, b.getF32Type());
  const Expr anchors = b.view(tiling.result_statistics, b.getF32Type(), 0);
  const Expr sums = b.view(tiling.result_statistics, b.getF32Type(), 1);
  const Part own = softmax.part(own_values);
  b.store_shared(own.values, values, b.warp() * tiling.merged_rows, tiling.merged_rows);
  b.store_shared(own.anchor, anchors, b.warp() * tiling.merged_rows, tiling.merged_rows);
  b.store_shared(own.sum, sums, b.warp() * tiling.merged_rows, tiling.merged_rows);
  b.barrier(tile::Scope::Block);

  const TileType type = merge_row_type(tiling.chip, tiling.width, b.getF32Type());
  b.loop(b.warp(), item.queries.row_count, warps, {}, [&](Expr row) {
    MergedRow merged(b, type, tiling.weight_type);
    absorb_batch(merged, b.i32(0), warps, b.i32(warps), [&](Expr warp, int /*in_batch*/) {
      const Expr at = warp * tiling.merged_rows + row;
      return Part{b.load_shared_rows(values, at, type, tiling.width),
                  b.load_shared(anchors, at, 0, {1, 1}, {}),
                  b.load_shared(sums, at, 0, {1, 1}, {})};
    });
    write_item(kernel, item, {merged.softmax, merged.values, row});
  });
}

void build_merge_kernel(Builder& b, attn::MergeOp op, const Chip& chip) {
  const auto args = b.begin_kernel<MergeParameters>(op.getSymName(), kMergeWarps, 0);
  const int heads = static_cast<int>(op.getHeads());
  const int columns = static_cast<int>(op.getVHeadDim());
  const TileType type = merge_row_type(chip, columns, op.getPartType().value_or(op.getOutType()));
  const Expr row = b.block() * kMergeWarps + b.warp();
  const Expr token = row / heads;
  const Expr head = row % heads;

  b.when(token < args.tokens, {}, [&] {
    MergedRow merged(b, type, DType::BF16);
    const auto load = [&](const TensorParameter<Expr>& out, const TensorParameter<Expr>& lse,
                          Expr part) {
      const auto address = [&](const TensorParameter<Expr>& tensor) {
        return row_address(tensor, token, head) + wide(part) * tensor.outer_stride;
      };
      return merged.softmax.as_part(
          {convert(b.load_rows(address(out), type, columns), b.getF32Type()),
           b.load(address(lse), b.getF32Type())});
    };
    // Parameters cannot be indexed at run time, so the parts that may be separate are unrolled.
    for (int first = 0; first < kMaxSeparateParts; first += kMergeBatch) {
      b.when(first < args.parts, merged.variables(), [&] {
        absorb_batch(
            merged, b.i32(first), kMergeBatch, args.parts, [&](Expr /*part*/, int in_batch) {
              return load(args.outs[first + in_batch], args.lses[first + in_batch], b.i32(0));
            });
      });
    }
    b.loop(kMaxSeparateParts, args.parts, kMergeBatch, merged.variables(), [&](Expr first) {
      absorb_batch(merged, first, kMergeBatch, args.parts, [&](Expr part, int /*in_batch*/) {
        return load(args.out_parts, args.lse_parts, part);
      });
    });

    const AttentionResult result = merged.softmax.finish(merged.values);
    b.store_rows(as_stored(result.values, op.getOutType(), args.out_scale),
                 row_address(args.out, token, head), columns);
    if (op.getLse()) b.store(result.lse, row_address(args.lse, token, head));
  });
}

}  // namespace attngen::codegen
