#include "codegen/algorithm/cache_writes.h"
#include "codegen/algorithm/rotary.h"

namespace attngen::codegen {
namespace {

using attn::ScaleScope;
using Parameters = AppendParameters<Expr, Expr, Expr>;
using Tensor = TensorParameter<Expr>;

/// The tensors of K, or of V.
struct Side {
  Tensor from, to, scales, block_scales;
  int columns;
  bool is_keys;
};

/// One warp's rows of K, or of V. Making it starts their loads.
class RowWriter {
 public:
  RowWriter(Builder& b, attn::AppendOp op, const Chip& chip, const Parameters& args,
            const RowTile& tile, int rows, const Side& side)
      : b_(b), op_(op), args_(args), side_(side) {
    const TileType type = type_of_rows(tile, rows, op.getNewType(), chip);
    const Expr number = (b.block() * kAppendWarps + b.warp()) * rows + b.row_numbers(type);
    const Expr token = min(number / op.getKvHeads(), args.tokens - 1);
    head_ = number % op.getKvHeads();
    const Expr high = slot_sign_word(b, args, token);
    const Expr low = b.load(args.slots + wide(token) * wide(args.slot_bytes), b.getI32Type());
    const Expr slot = wide(low) + wide(select(args.slot_bytes > 4, high, 0)) * 0x1p32;
    valid_ = (number < args.tokens * op.getKvHeads()) & (high >= 0) & (slot < args.pool_slots);
    find_slot(slot);

    const auto format =
        RowFormat::unpacked(format_of(op), *dtype_of(op.getNewType()), side.columns);
    values_ = join(load_segments(
        b, format, type.shape, type.layout,
        [&](Plane plane, int /*offset_bytes*/, const TileType& segment, int part_columns) {
          return b.fetch(
              row_address(plane == Plane::Rope ? args.k_new_rope : side.from, token, head_), 0,
              valid_, part_columns, segment, /*skipping=*/true);
        }));
    if (side.is_keys && op.getRopeDim()) rotation_.emplace(op, args, type, token, valid_);
  }

  void write() {
    if (rotation_) values_ = rotation_->apply(values_);
    const auto format = RowFormat::stored(format_of(op_), kv_type(), side_.columns);
    if (format.scales()) return write_packed(format);
    Expr values = values_;
    if (is_8_bit(kv_type())) values = convert(values, b_.getF32Type());
    if (kv_type() == DType::INT8) {
      values = values * divide_exactly(1, scale_of(values));
    } else if (is_fp8(kv_type())) {
      values = divide_exactly(values, scale_of(values));
      b_.when(~equal(args_.saturated, 0), {}, [&] { count_saturated(values); });
    }
    for (const Segment& segment : format.segments()) {
      write_segment(segment, format.is_split()
                                 ? slice(values, segment.first_column, segment.columns)
                                 : values);
    }
  }

 private:
  DType kv_type() const { return kv_type_of(op_); }

  void find_slot(Expr slot) {
    outer_ = b_.i64(0);
    row_ = slot;
    if (op_.getKvLayout() == attn::CacheLayout::Ragged) return;
    const Expr rows = wide(op_.getPageSize() ? b_.i32(static_cast<int>(*op_.getPageSize()))
                                             : args_.cache.capacity);
    // An indexed pool may have no pages.
    outer_ = select(rows > 0, slot / max(rows, 1), 0);
    row_ = slot - outer_ * rows;
  }

  Expr address(const Tensor& tensor) const {
    return tensor.address + outer_ * tensor.outer_stride + row_ * tensor.row_stride +
           wide(head_) * tensor.head_stride;
  }

  void write_segment(const Segment& segment, Expr values) {
    const Expr to = address(segment.plane == Plane::Rope ? args_.cache.k_rope : side_.to) +
                    segment.offset_bytes;
    if (is_4_bit(segment.type) || segment.type == DType::INT8) {
      return b_.store_rows(is_4_bit(segment.type) ? nibble_words(values) : integer_words(values),
                           to, segment.bytes() / 4, valid_);
    }
    const mlir::Type type = b_.type(segment.type);
    if (values.type().element != type) values = convert(values, b_.getF32Type());
    b_.store_rows(convert(values, type, values_.type().layout), to, segment.columns, valid_);
  }

  void write_packed(const RowFormat& format) {
    const auto [quotients, scales] =
        pack_rows(format, values_, is_scaled(kv_type()) ? scale_of(values_) : Expr());
    write_segment(format.front(), quotients);
    for (const Segment& rest : format.segments().subspan(1)) {
      write_segment(rest, slice(values_, rest.first_column, rest.columns));
    }
    if (format.has_scales_in(Plane::Main)) {
      return b_.store_rows(scales, address(side_.to) + format.scales()->offset_bytes,
                           scales.type().shape.column, valid_);
    }
    const Expr byte = b_.column_numbers(scales.type());
    const Expr offset =
        op_.getSwizzledScales() && !side_.is_keys
            ? swizzled_offset(format, narrow(row_), byte, side_.block_scales.row_stride)
            : wide(byte);
    b_.scatter(scales, address(side_.block_scales) + offset,
               valid_ & (byte < format.plane_bytes(Plane::Scales)), 1);
  }

  Expr scale_of(Expr values) {
    const ScaleScope scope = op_.getKvScale().value_or(ScaleScope::Tensor);
    if (scope != ScaleScope::Token) {
      return scale_of_head(side_.scales, scope == ScaleScope::Head ? head_ : b_.i32(0));
    }
    constexpr float kLargestInt8 = 127, kLeastInt8Scale = 1e-6F;
    const bool is_int8 = kv_type() == DType::INT8;
    const Expr quotient = divide_exactly(largest_finite(values),
                                         is_int8 ? kLargestInt8 : fp8_format(kv_type()).largest);
    const Expr scale = is_int8 ? max(quotient, kLeastInt8Scale) : select(quotient > 0, quotient, 1);
    b_.store(scale, address(side_.scales), valid_);
    return scale;
  }

  /// Those that an unbounded exponent would have rounded to more than the largest value.
  void count_saturated(Expr quotients) {
    const Fp8Format format = fp8_format(kv_type());
    const Expr beyond = valid_ & (abs(quotients) > format.largest + format.half_step_at_largest);
    b_.when(any(beyond), {}, [&] {
      b_.count(wide(total(select(beyond, 1, 0))), args_.saturated + (side_.is_keys ? 0 : 8));
    });
  }

  Builder& b_;
  attn::AppendOp op_;
  const Parameters& args_;
  Side side_;
  std::optional<Rotation> rotation_;
  Expr head_, valid_, outer_, row_, values_;
};

/// In place, whatever the token's slot.
void rotate_queries(attn::AppendOp op, const Chip& chip, const Parameters& args,
                    const RowTile& tile, Expr block) {
  Builder& b = block.builder();
  const int heads = static_cast<int>(*op.getHeads());
  const TileType type = type_of_rows(tile, tile.rows, op.getNewType(), chip);
  const Expr number = (block * kAppendWarps + b.warp()) * tile.rows + b.row_numbers(type);
  const Expr token = min(number / heads, args.tokens - 1);
  const Expr valid = number < args.tokens * heads;
  const Expr address = row_address(args.q, token, number % heads);
  const Expr rows = b.fetch(address, 0, valid, tile.padded_columns, type, /*skipping=*/true);
  b.store_rows(Rotation(op, args, type, token, valid).apply(rows), address, tile.padded_columns,
               valid);
}

}  // namespace

void build_append_kernel(Builder& b, attn::AppendOp op, const Chip& chip) {
  const Parameters args = b.begin_kernel<AppendParameters>(op.getSymName(), kAppendWarps, 0);
  const NewRows rows{format_of(op),
                     *dtype_of(op.getNewType()),
                     kv_type_of(op),
                     static_cast<int>(op.getHeadDim()),
                     static_cast<int>(op.getVHeadDim()),
                     op.getWordAligned() ? 4 : 16,
                     static_cast<int>(op.getRopeDim().value_or(0))};
  const AppendTiles tiles(rows, chip.lanes);
  const Cache& cache = args.cache;
  const auto append = [&] {
    RowWriter keys(b, op, chip, args, tiles.keys, tiles.rows,
                   {args.k_new, cache.k, cache.k_scale, cache.k_block_scale, rows.head_dim, true});
    std::optional<RowWriter> values;
    if (!formats::describe(rows.format).values_are_keys) {
      values.emplace(
          b, op, chip, args, tiles.values, tiles.rows,
          Side{args.v_new, cache.v, cache.v_scale, cache.v_block_scale, rows.v_head_dim, false});
    }
    keys.write();
    if (values) values->write();
  };
  if (rows.rope_dim == 0) return append();
  const Expr blocks = divide_up(args.tokens * op.getKvHeads(), kAppendWarps * tiles.rows);
  b.when(b.block() < blocks, {}, append,
         [&] { rotate_queries(op, chip, args, tiles.queries, b.block() - blocks); });
}

}  // namespace attngen::codegen
