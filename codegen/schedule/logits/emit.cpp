// op=index. A block takes one token and a share of its keys, which its warps split. No block needs
// another's results, so there is neither a plan nor a workspace.
#include "codegen/algorithm/cache_reader.h"
#include "codegen/algorithm/queries.h"
#include "codegen/algorithm/token_scales.h"
#include "codegen/schedule/schedules.h"

namespace attngen::codegen {
namespace {

class Indexer {
 public:
  explicit Indexer(const Kernel& kernel)
      : kernel_(kernel),
        b_(kernel.b),
        tiling_(kernel.tiling),
        products_{{tiling_.warp_rows, tiling_.warp_keys}, b_.getF32Type(), tiling_.layouts.scores},
        token_(uniform(b_.block() % kernel.args.tokens)),
        share_(uniform(b_.block() / kernel.args.tokens)),
        shares_(uniform(b_.blocks() / kernel.args.tokens)),
        row_(kernel.args.logits.address + wide(token_) * kernel.args.logits.row_stride) {}

  void run() {
    const Owner owner(kernel_, token_, /*needs_request=*/true);
    b_.when(
        any(owner.is_query), {}, [&] { run_for(uniform(owner.request)); },
        [&] { fill(b_.f32(-kInfinity), [](Expr key) { return key >= 0; }); });
  }

 private:
  int slices() const { return ceil_div(kernel_.problem.heads, tiling_.warp_rows); }
  static Expr place_of(const SharedRegion& region, Expr slice) {
    return slice * region.size_bytes() + region.offset_bytes;
  }

  void run_for(Expr index) {
    const int heads = kernel_.problem.heads;
    const Request request(kernel_, index, {}, Loads(kernel_));
    const Expr query = token_ - request.first_token;
    const VisibleKeys all =
        request.keys_of_rows(query * heads, b_.i32(heads), tiling_.config.key_tile);
    const Expr each = divide_up(all.steps(), shares_);
    WorkItem item{request,
                  request.kv_len - request.q_len + query,
                  {token_, b_.i32(0), b_.i32(heads), b_.i32(0)},
                  all.part(share_ * each, (share_ + 1) * each),
                  {},
                  any(request.overruns())};
    item.keys.drop_steps_if(item.is_spoilt);
    b_.when(any(item.keys.steps() > 0), {}, [&] { run_steps(item); });
    fill(select(item.is_spoilt, std::numeric_limits<float>::quiet_NaN(), b_.f32(-kInfinity)),
         [&](Expr key) { return item.is_spoilt | ~all.contains(b_.i32(0), key); });
  }

  /// The columns that no step writes.
  void fill(Expr value, llvm::function_ref<Expr(Expr key)> is_left) const {
    constexpr int kStoresPerTrip = 4;
    const int lanes = tiling_.chip.lanes;
    const int warps = tiling_.config.warps;
    const TileType type{
        {1, kStoresPerTrip * lanes}, b_.getF32Type(), Layout::row_major(1, lanes, lanes)};
    const Expr columns = kernel_.args.logit_columns;
    b_.loop((share_ * warps + b_.warp()) * type.shape.column, columns,
            shares_ * (warps * type.shape.column), {}, [&](Expr first) {
              const Expr key = first + b_.column_numbers(type);
              b_.scatter(b_.fill(type, value), row_ + wide(key) * 4, (key < columns) & is_left(key),
                         4);
            });
  }

  /// Each warp readies some heads for all. Gives the type of a slice of them.
  mlir::Type share_queries(QueryTile tile) const {
    mlir::Type type;
    b_.loop(b_.warp(), slices(), tiling_.config.warps, {}, [&](Expr slice) {
      tile.first_row = slice * tiling_.warp_rows;
      tile.row_count = kernel_.problem.heads - tile.first_row;
      Queries queries(kernel_, tile);
      const QueryTile::Rows rows = tile.locate(b_.row_numbers(products_), kernel_.problem.heads);
      const Expr weights =
          b_.load(row_address(kernel_.args.weights, token_, rows.head), b_.getF32Type());
      queries.prepare();
      llvm::SmallVector<Expr> parts;
      for (int column = 0; column < tiling_.depth; column += queries.slice_columns())
        parts.push_back(queries.read(column));
      const Expr whole = join(parts);
      type = whole.value().getType();
      b_.park(whole, place_of(tiling_.queries, slice));
      b_.park(select(rows.valid, weights * (queries.score_factor() * 0.5), 0),
              place_of(tiling_.weights, slice));
    });
    b_.barrier(tile::Scope::Block);
    return type;
  }

  void run_steps(const WorkItem& item) const {
    const KeyPlaces places(kernel_, item);
    const CacheReader reader = CacheReader::for_keys(kernel_, item, places);
    std::vector<Expr> fetched = reader.fetch(b_.i32(0), reader.look_up(b_.i32(0)));
    b_.commit();
    CacheReader::Pages pages = reader.look_up(b_.i32(1));
    Variables variables;
    carry(fetched, variables);
    carry(pages, variables);
    std::optional<TokenScales> scales;
    if (tiling_.held.scale == KvScale::Token) {
      scales.emplace(kernel_, item, places, products_).carry(variables);
    }
    const mlir::Type query_type = share_queries(item.queries);

    b_.loop(0, item.keys.steps(), 1, variables, [&](Expr step) {
      const Expr keys = reader.read(fetched, {}, {tiling_.warp_keys, tiling_.depth});
      llvm::copy(reader.fetch(step + 1, pages), fetched.begin());
      b_.commit();
      llvm::copy(reader.look_up(step + 2), pages.begin());
      if (scales) scales->advance(step);
      const Expr logits = weigh(keys, query_type, scales ? scales->for_scores() : b_.f32(1));
      write(item, logits, first_warp_key(kernel_, item, step));
    });
  }

  /// max(x, 0) is (|x| + x) / 2, which keeps a NaN, and lets a key's scale wait for the sums.
  Expr weigh(Expr keys, mlir::Type query_type, Expr scales) const {
    const Label label(b_, "logits");
    const Expr zeros = b_.fill(products_, 0);
    Expr sizes = zeros, sums = zeros;
    b_.loop(0, slices(), 1, {&sizes, &sums}, [&](Expr slice) {
      const Expr queries = b_.unpark(query_type, place_of(tiling_.queries, slice));
      const Expr weights = b_.unpark(products_.per_row().get(), place_of(tiling_.weights, slice));
      const Expr products = product_transposed(queries, keys, zeros);
      sizes = fma(abs(products), weights, sizes);
      sums = fma(products, weights, sums);
    });
    return column_sum(sizes * abs(scales) + sums * scales);
  }

  void write(const WorkItem& item, Expr logits, Expr first_key) const {
    const Expr offsets = b_.column_numbers(logits.type());
    const Expr keys = first_key + offsets;
    if (mlir::Region& mask = attn::AttentionOp(kernel_.op).getMask(); !mask.empty()) {
      const Facts facts{item.request.index, b_.i32(0), item.request.q_len, item.request.kv_len};
      logits = select(RegionCall(kernel_, mask, facts).with({item.first_position, keys}).result(),
                      logits, -kInfinity);
    }
    b_.scatter(logits, row_ + wide(keys) * 4, item.keys.contains(first_key, offsets), 4);
  }

  const Kernel& kernel_;
  Builder& b_;
  const Tiling& tiling_;
  TileType products_;  ///< Of some heads with a warp's keys.
  Expr token_, share_, shares_;
  Expr row_;  ///< The address of the token's logits.
};

}  // namespace

void emit_logits(const Kernel& kernel) { Indexer(kernel).run(); }

}  // namespace attngen::codegen
