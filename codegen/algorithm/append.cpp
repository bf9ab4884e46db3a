#include "codegen/algorithm/cache_writes.h"

namespace attngen::codegen {
namespace {

using attn::ScaleScope;
using Parameters = AppendParameters<Expr, Expr, Expr>;
using Tensor = TensorParameter<Expr>;

/// One warp's rows of K, or of V. Making it starts their loads.
class RowWriter {
 public:
  RowWriter(Builder& b, attn::AppendOp op, const Chip& chip, const Parameters& args,
            const RowTile& tile, int rows, const Tensor& from, int columns)
      : b_(b), op_(op), args_(args), columns_(columns) {
    const TileType type = type_of_rows(tile, rows, op.getNewType(), chip);
    const Expr number = (b.block() * kAppendWarps + b.warp()) * rows + b.row_numbers(type);
    const Expr token = min(number / op.getKvHeads(), args.tokens - 1);
    head_ = number % op.getKvHeads();
    const Expr high = slot_sign_word(b, args, token);
    const Expr low = b.load(args.slots + wide(token) * wide(args.slot_bytes), b.getI32Type());
    const Expr slot = wide(low) + wide(select(args.slot_bytes > 4, high, 0)) * 0x1p32;
    valid_ = (number < args.tokens * op.getKvHeads()) & (high >= 0) & (slot < args.pool_slots);
    find_slot(slot);

    const auto format = RowFormat::unpacked(format_of(op), *dtype_of(op.getNewType()), columns);
    values_ = join(load_segments(
        b, format, type.shape, type.layout,
        [&](Plane plane, int /*offset_bytes*/, const TileType& segment, int part_columns) {
          return b.fetch(row_address(plane == Plane::Rope ? args.k_new_rope : from, token, head_),
                         0, valid_, part_columns, segment, /*skipping=*/true);
        }));
  }

  /// `counter` is the index of its count of saturated values.
  void write(const Tensor& to, const Tensor& scales, int counter) {
    const auto format = RowFormat::stored(format_of(op_), kv_type(), columns_);
    if (format.scales()) return write_packed(format, to);
    Expr values = values_;
    if (is_fp8(kv_type())) {
      values = convert(values, b_.getF32Type());
      values = divide_exactly(values, scale_of(values, scales));
      b_.when(~equal(args_.saturated, 0), {}, [&] { count_saturated(values, counter); });
    }
    for (const Segment& segment : format.segments()) {
      write_segment(
          segment,
          format.is_split() ? slice(values, segment.first_column, segment.columns) : values, to);
    }
  }

 private:
  DType kv_type() { return *dtype_of(op_.getKvType()); }

  void find_slot(Expr slot) {
    outer_ = b_.i64(0);
    row_ = slot;
    if (!op_.getPageSize() && !has_capacity(static_cast<KvLayout>(op_.getKvLayout()))) return;
    const Expr rows = wide(op_.getPageSize() ? b_.i32(static_cast<int>(*op_.getPageSize()))
                                             : args_.cache.capacity);
    outer_ = slot / rows;
    row_ = slot - outer_ * rows;
  }

  Expr address(const Tensor& tensor) const {
    return tensor.address + outer_ * tensor.outer_stride + row_ * tensor.row_stride +
           wide(head_) * tensor.head_stride;
  }

  void write_segment(const Segment& segment, Expr values, const Tensor& main) {
    const mlir::Type type = b_.type(segment.type);
    if (values.type().element != type) values = convert(values, b_.getF32Type());
    b_.store_rows(
        convert(values, type, values_.type().layout),
        address(segment.plane == Plane::Rope ? args_.cache.k_rope : main) + segment.offset_bytes,
        segment.columns, valid_);
  }

  void write_packed(const RowFormat& format, const Tensor& to) {
    const auto [quotients, scales] = pack_rows(format, values_);
    write_segment(format.front(), quotients, to);
    b_.store_rows(scales, address(to) + format.scales()->offset_bytes, scales.type().shape.column,
                  valid_);
    for (const Segment& rest : format.segments().subspan(1)) {
      write_segment(rest, slice(values_, rest.first_column, rest.columns), to);
    }
  }

  Expr scale_of(Expr values, const Tensor& scales) {
    const ScaleScope scope = op_.getKvScale().value_or(ScaleScope::Tensor);
    if (scope != ScaleScope::Token) {
      return b_.load_f32(scales.address, scope == ScaleScope::Head ? head_ : b_.i32(0));
    }
    const Expr quotient = divide_exactly(largest_finite(values), fp8_format(kv_type()).largest);
    const Expr scale = select(quotient > 0, quotient, 1);
    b_.store(scale, address(scales), valid_);
    return scale;
  }

  /// Those that an unbounded exponent would have rounded to more than the largest value.
  void count_saturated(Expr quotients, int counter) {
    const Fp8Format format = fp8_format(kv_type());
    const Expr beyond = valid_ & (abs(quotients) > format.largest + format.half_step_at_largest);
    b_.when(any(beyond), {},
            [&] { b_.count(wide(total(select(beyond, 1, 0))), args_.saturated + 8 * counter); });
  }

  Builder& b_;
  attn::AppendOp op_;
  const Parameters& args_;
  int columns_;
  Expr head_, valid_, outer_, row_, values_;
};

}  // namespace

void build_append_kernel(Builder& b, attn::AppendOp op, const Chip& chip) {
  const Parameters args = b.begin_kernel<AppendParameters>(op.getSymName(), kAppendWarps, 0);
  const int head_dim = static_cast<int>(op.getHeadDim());
  const int v_head_dim = static_cast<int>(op.getVHeadDim());
  const KvFormat format = format_of(op);
  const AppendTiles tiles(format, *dtype_of(op.getNewType()), *dtype_of(op.getKvType()), head_dim,
                          v_head_dim, chip.lanes);
  RowWriter keys(b, op, chip, args, tiles.keys, tiles.rows, args.k_new, head_dim);
  std::optional<RowWriter> values;
  if (!formats::describe(format).values_are_keys) {
    values.emplace(b, op, chip, args, tiles.values, tiles.rows, args.v_new, v_head_dim);
  }
  keys.write(args.cache.k, args.cache.k_scale, 0);
  if (values) values->write(args.cache.v, args.cache.v_scale, 1);
}

}  // namespace attngen::codegen
