#include "codegen/algorithm/cache_writes.h"

namespace attngen::codegen {
namespace {

using attn::ScaleScope;
using Tensor = TensorParameter<Expr>;

/// Writes one warp's heads of one token.
class TokenWriter {
 public:
  TokenWriter(Builder& b, attn::AppendOp op, const Chip& chip, Expr token, Expr first_head,
              int heads, Expr slot, Expr capacity)
      : b_(b), op_(op), chip_(chip), token_(token), first_head_(first_head), heads_(heads) {
    outer_ = b.i64(0);
    row_ = slot;
    if (op.getKvLayout() == attn::CacheLayout::Ragged) return;
    const Expr rows =
        wide(op.getPageSize() ? b.i32(static_cast<int>(*op.getPageSize())) : capacity);
    outer_ = slot / rows;
    row_ = slot - outer_ * rows;
  }

  struct Rows {
    Expr values, head, valid;
    int columns;
  };

  /// Heads past the last are zeros, with the last one's scale.
  Rows load(const Tensor& from, const RowTile& tile, int columns) {
    const TileType type = type_of_rows(tile, heads_, op_.getNewType(), chip_);
    const Expr number = first_head_ + b_.row_numbers(type);
    const Expr head = min(number, op_.getKvHeads() - 1);
    const Expr valid = number < op_.getKvHeads();
    return {b_.fetch(row_address(from, token_, head), 0, valid, columns, type, /*skipping=*/true),
            head, valid, columns};
  }

  /// `counter` is the address of the count of saturated values, if `counts`.
  void store(const Rows& rows, const Tensor& to, const Tensor& scales, Expr counts, Expr counter) {
    const Layout layout = rows.values.type().layout;
    Expr values = rows.values;
    if (op_.getKvType() != op_.getNewType()) values = convert(values, b_.getF32Type());
    if (is_fp8(kv_type())) {
      values = divide_exactly(values, scale_of(rows, values, scales));
      b_.when(counts, {}, [&] { count_saturated(values, rows.valid, counter); });
    }
    b_.store_rows(convert(values, op_.getKvType(), layout), address(to, rows.head), rows.columns,
                  rows.valid);
  }

 private:
  DType kv_type() { return *dtype_of(op_.getKvType()); }

  Expr address(const Tensor& tensor, Expr head) const {
    return tensor.address + outer_ * tensor.outer_stride + row_ * tensor.row_stride +
           wide(head) * tensor.head_stride;
  }

  Expr scale_of(const Rows& rows, Expr values, const Tensor& scales) {
    const ScaleScope scope = op_.getKvScale().value_or(ScaleScope::Tensor);
    if (scope != ScaleScope::Token) {
      return b_.load_f32(scales.address, scope == ScaleScope::Head ? rows.head : b_.i32(0));
    }
    const Expr quotient = divide_exactly(largest_finite(values), fp8_format(kv_type()).largest);
    const Expr scale = select(quotient > 0, quotient, 1);
    b_.store(scale, address(scales, rows.head), rows.valid);
    return scale;
  }

  /// Those that an unbounded exponent would have rounded to more than the largest value.
  void count_saturated(Expr quotients, Expr valid, Expr counter) {
    const Fp8Format format = fp8_format(kv_type());
    const Expr beyond = valid & (abs(quotients) > format.largest + format.half_step_at_largest);
    b_.when(any(beyond), {}, [&] { b_.count(wide(total(select(beyond, 1, 0))), counter); });
  }

  Builder& b_;
  attn::AppendOp op_;
  const Chip& chip_;
  Expr token_, first_head_;
  int heads_;
  Expr outer_, row_;
};

}  // namespace

void build_append_kernel(Builder& b, attn::AppendOp op, const Chip& chip) {
  const auto args = b.begin_kernel<AppendParameters>(op.getSymName(), kAppendWarps, 0);
  const int head_dim = static_cast<int>(op.getHeadDim());
  const int v_head_dim = static_cast<int>(op.getVHeadDim());
  const AppendTiles tiles(static_cast<int>(op.getKvHeads()), head_dim, v_head_dim,
                          *dtype_of(op.getKvType()), chip.lanes);
  const Expr warp = b.block() * kAppendWarps + b.warp();
  const Expr token = warp / tiles.warps_per_token;
  b.when(token < args.tokens, {}, [&] {
    const Expr high = slot_sign_word(b, args, token);
    const Expr low = b.load(args.slots + wide(token) * wide(args.slot_bytes), b.getI32Type());
    b.when(high >= 0, {}, [&] {
      const Expr slot = wide(low) + wide(select(args.slot_bytes > 4, high, 0)) * 0x1p32;
      TokenWriter writer(b, op, chip, token, warp % tiles.warps_per_token * tiles.heads_per_warp,
                         tiles.heads_per_warp, slot, args.capacity);
      const TokenWriter::Rows keys = writer.load(args.k_new, tiles.keys, head_dim);
      const TokenWriter::Rows values = writer.load(args.v_new, tiles.values, v_head_dim);
      const Expr counts = ~equal(args.saturated, 0);
      writer.store(keys, args.k, args.k_scale, counts, args.saturated);
      writer.store(values, args.v, args.v_scale, counts, args.saturated + 8);
    });
  });
}

}  // namespace attngen::codegen
