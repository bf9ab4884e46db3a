#include "codegen/algorithm/cache_writes.h"

namespace attngen::codegen {
namespace {

using Arguments = CalibrateParameters<Expr, Expr, Expr>;

/// How many 16-byte loads a lane has in flight.
constexpr int kLoadsInFlight = 8;

/// One of K, V and Q. Its heads' maxima pass through shared memory, a row each.
struct Source {
  TensorParameter<Expr> tensor, rope_tensor;
  int heads;
  int columns;
  int first_row;
  Expr scales;
  mlir::FloatAttr range;
};

class Calibration {
 public:
  Calibration(Builder& b, attn::CalibrateOp op, const Chip& chip, const Arguments& args,
              const SharedRegion& region)
      : b_(b), op_(op), chip_(chip), args_(args), maxima_(b.view(region, b.getF32Type())) {}

  /// The warps take the heads in turn, counting on from the source before.
  void measure(const Source& source) {
    const int shift = kCalibrateWarps - source.first_row % kCalibrateWarps;
    b_.loop((b_.warp() + shift) % kCalibrateWarps, source.heads, kCalibrateWarps, {},
            [&](Expr head) {
              b_.store_shared(largest_of_head(source, head), maxima_, head + source.first_row);
            });
  }

  Expr largest(const Source& source) {
    Expr result = b_.f32(0);
    b_.loop(0, source.heads, 1, {&result},
            [&](Expr head) { result = max(result, read(source, head)); });
    return result;
  }

  void set_scales(const Source& source, bool per_head) {
    if (!per_head) return set_scale(source, b_.i32(0), largest(source));
    b_.loop(0, source.heads, 1, {},
            [&](Expr head) { set_scale(source, head, read(source, head)); });
  }

 private:
  Expr largest_of_head(const Source& source, Expr head) {
    const auto format = RowFormat::unpacked(op_.getLatent() ? KvFormat::Mla : KvFormat::Plain,
                                            *dtype_of(op_.getNewType()), source.columns);
    const RowTile tile(source.columns, source.columns, DType::BF16, chip_.lanes, format.is_split());
    const int loads_per_row = tile.padded_columns / (tile.run * tile.lanes_per_row);
    const int tokens = tile.rows * std::max(1, kLoadsInFlight / loads_per_row);
    const TileType type = type_of_rows(tile, tokens, op_.getNewType(), chip_);
    Expr result = b_.fill(type.per_row().with(b_.getF32Type()), 0);
    b_.loop(0, args_.tokens, tokens, {&result}, [&](Expr first) {
      const Expr token = min(first + b_.row_numbers(type), args_.tokens - 1);
      const Expr rows = join(load_segments(
          b_, format, type.shape, type.layout,
          [&](Plane plane, int /*offset_bytes*/, const TileType& part, int columns) {
            return b_.load_rows(
                row_address(plane == Plane::Rope ? source.rope_tensor : source.tensor, token, head),
                part, columns);
          }));
      Expr slot = b_.fill(token.type(), 0);
      b_.when(~equal(args_.slots, 0), {&slot}, [&] { slot = slot_sign_word(b_, args_, token); });
      result = max(result, select(slot < 0, 0, largest_finite(convert(rows, b_.getF32Type()))));
    });
    return maximum(result);
  }

  Expr read(const Source& source, Expr head) {
    return b_.load_shared(maxima_, head + source.first_row, 0, {1, 1}, {});
  }

  /// A scale is never 0 or infinite, and all zeros leave the old one.
  void set_scale(const Source& source, Expr index, Expr largest) {
    using Limits = std::numeric_limits<float>;
    const Expr scale = divide_exactly(largest, source.range.getValueAsDouble());
    b_.store(min(max(scale, Limits::min()), Limits::max()), source.scales + wide(index) * 4,
             largest > 0);
  }

  Builder& b_;
  attn::CalibrateOp op_;
  const Chip& chip_;
  const Arguments& args_;
  Expr maxima_;
};

}  // namespace

void build_calibrate_kernel(Builder& b, attn::CalibrateOp op, const Chip& chip) {
  const int heads = static_cast<int>(op.getHeads());
  const int kv_heads = static_cast<int>(op.getKvHeads());
  const int head_dim = static_cast<int>(op.getHeadDim());
  const SharedRegion region{"maxima", 0,
                            round_up(2 * kv_heads + heads, layout::Swizzle::kLeastRows),
                            layout::Swizzle::kMinSlabBytes / 4, 4};
  const Arguments args =
      b.begin_kernel<CalibrateParameters>(op.getSymName(), kCalibrateWarps, region.size_bytes());
  const Source k{args.k_new, args.k_new_rope, kv_heads,          head_dim,
                 0,          args.k_scale,    op.getKRangeAttr()};
  const Source v{args.v_new, {},           kv_heads,          static_cast<int>(op.getVHeadDim()),
                 kv_heads,   args.v_scale, op.getVRangeAttr()};
  const Source q{args.q,       args.q_rope,       heads, head_dim, 2 * kv_heads,
                 args.q_scale, op.getQRangeAttr()};
  const Expr has_q = ~equal(args.q.address, 0);

  b.when(equal(b.load(args.calibrated, b.getI32Type()), 0), {}, [&] {
    Calibration calibration(b, op, chip, args, region);
    calibration.measure(k);
    if (!op.getLatent()) calibration.measure(v);
    b.when(has_q, {}, [&] { calibration.measure(q); });
    b.barrier(tile::Scope::Block);
    b.when(equal(b.warp(), 0), {}, [&] {
      b.when((calibration.largest(k) > 0) & (calibration.largest(op.getLatent() ? k : v) > 0), {},
             [&] {
               calibration.set_scales(k, op.getPerHead());
               if (!op.getLatent()) calibration.set_scales(v, op.getPerHead());
               b.when(has_q, {}, [&] { calibration.set_scales(q, /*per_head=*/false); });
               b.store(b.i32(1), args.calibrated);
             });
    });
  });
}

}  // namespace attngen::codegen
