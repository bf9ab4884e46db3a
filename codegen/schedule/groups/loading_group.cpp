// The warp group that fills the channels.
#include "codegen/schedule/groups/roles.h"

namespace attngen::codegen {
namespace {

using tile::After;

class Loader {
 public:
  Loader(const Kernel& kernel, const WorkItem& item, const Channels& channels)
      : kernel_(kernel),
        b_(kernel.b),
        item_(item),
        channels_(channels),
        places_(kernel, item),
        keys_(CacheReader::for_keys(kernel, item, places_)),
        values_(CacheReader::for_values(kernel, item, places_)) {}

  /// K runs a step ahead of V, as it does in the computing warps.
  void run() {
    const bool transposes = kernel_.tiling.turned_values.rows > 0;
    if (kernel_.tiling.held.converts_keys) return convert_keys();
    if (kernel_.problem.values_are_keys()) return copy_only_keys();
    load_queries();
    b_.loop(0, item_.keys.steps() + 1, 1, {}, [&](Expr step) {
      b_.when(step < item_.keys.steps(), {}, [&] {
        load(keys_, 0, channels_.keys, step, /*awaits=*/true);
        if (transposes) load(values_, 1, channels_.stored_values, step, /*awaits=*/false);
      });
      b_.when(step > 0, {}, [&] {
        transposes ? transpose(step - 1)
                   : load(values_, 1, channels_.values, step - 1, /*awaits=*/true);
      });
    });
  }

 private:
  void load_queries() {
    const Tiling& tiling = kernel_.tiling;
    const int rows = tiling.config.query_tile / kGroupWarps;
    const Expr first = kernel_.loading_warp() * rows;
    channels_.queries.await_empty(channels_.items);
    // A few rows at a time, for want of registers.
    b_.loop(first, first + rows, layout::Swizzle::kLeastRows, {}, [&](Expr row) {
      copy_queries(kernel_, item_.queries, row, layout::Swizzle::kLeastRows, 0, row);
    });
    channels_.queries.fill(channels_.items,
                           tiling.held.converts_queries ? After::Stores : After::Copies);
  }

  void copy_only_keys() {
    CacheReader::Pages pages = keys_.look_up(b_.i32(0));
    load_queries();
    Variables variables;
    carry(pages, variables);
    b_.loop(0, item_.keys.steps(), 1, variables, [&](Expr step) {
      const Expr use = channels_.steps + step;
      const CacheReader::Pages next = keys_.look_up(step + 1);
      channels_.keys.await_empty(use);
      b_.forget();
      keys_.copy(step, pages, channels_.keys.stage(use));
      channels_.keys.fill(use, After::Copies);
      llvm::copy(next, pages.begin());
    });
  }

  /// Two pieces of a step wait in registers. As soon as one is stored, a later one starts to load,
  /// and does so while the other is converted. Pages are looked up a step before that.
  void convert_keys() {
    struct Piece {
      CacheReader reader;
      const Channel& channel;
      CacheReader::Pages pages;
    };
    const int each = kernel_.tiling.key_pieces;
    std::vector<Piece> pieces;
    for (int i = 0; i < (kernel_.problem.values_are_keys() ? 1 : 2) * each; ++i) {
      const CacheReader reader = (i < each ? keys_ : values_).piece(i % each, each);
      pieces.push_back(
          {reader, i < each ? channels_.keys : channels_.values, reader.look_up(b_.i32(0))});
    }
    const int count = static_cast<int>(pieces.size());
    const bool has_scales = kernel_.problem.has_block_scales();
    const auto fetch = [&](int index, Expr step) {
      Piece& piece = pieces[index % count];
      std::vector<Expr> fetched = piece.reader.fetch(step + index / count, piece.pages);
      llvm::copy(piece.reader.look_up(step + (index / count + 1)), piece.pages.begin());
      return fetched;
    };
    std::vector<std::vector<Expr>> waiting{fetch(0, b_.i32(0))};
    load_queries();  // Beside both pieces it would lack registers.
    if (count > 1) waiting.push_back(fetch(1, b_.i32(0)));
    Variables variables;
    for (Piece& piece : pieces) carry(piece.pages, variables);
    for (std::vector<Expr>& fetched : waiting) carry(fetched, variables);
    b_.loop(0, item_.keys.steps(), 1, variables, [&](Expr step) {
      const Expr use = channels_.steps + step;
      for (int i = 0; i < count; ++i) {
        const Channel& channel = pieces[i].channel;
        if (i % each == 0) channel.await_empty(use);
        pieces[i].reader.publish(waiting[i % 2], channel.stage(use));
        // This returns at once, but keeps ptxas from finding the next addresses any earlier.
        if (has_scales) channel.await_empty(use);
        if ((i + 1) % each == 0) channel.fill(use, After::Stores);
        // Loads that start before the last keys are stored would need registers of their own.
        if (has_scales) b_.barrier(tile::Scope::Warp);
        llvm::copy(fetch(i + static_cast<int>(waiting.size()), step), waiting[i % 2].begin());
      }
    });
  }

  /// A box would bring along the NaNs of keys that no query sees, so an edge is copied by rows.
  void load(const CacheReader& reader, int map, const Channel& channel, Expr step, bool awaits) {
    const Label label(b_, "channel");
    const Expr use = channels_.steps + step;
    const CacheReader::Pages pages = reader.look_up(step);
    if (awaits) channel.await_empty(use);
    const auto copy_rows = [&] {
      b_.forget();
      reader.copy(step, pages, channel.stage(use));
      channel.fill(use, After::Copies);
    };
    if (kernel_.plan.key_box.rows == 0) return copy_rows();
    const auto copy_boxes = [&] {
      reader.copy_boxes(b_.map(map), step, pages, channel.stage(use), channel.handle, use);
      channel.fill(use, After::Products);
    };
    b_.when((kernel_.args.has_maps > 0) & reader.are_all_seen(step), {}, copy_boxes, copy_rows);
  }

  /// Sixteen keys at a time become half a step of the second product's operand.
  void transpose(Expr step) {
    constexpr int kKeys = 16;
    const Label label(b_, "turned_values");
    const Tiling& tiling = kernel_.tiling;
    const Expr use = channels_.steps + step;
    const Expr stage = channels_.values.stage(use);
    Layout stored = tiling.layouts.stored_value;
    std::erase(stored.registers, layout::row_step(kKeys));
    const Layout operand = stored.packing({layout::row_step(1), layout::row_step(8)});
    channels_.stored_values.await_full(use);
    channels_.values.await_empty(use);
    const SharedRegion& region = tiling.turned_values;
    for (int key = 0; key < tiling.copied_keys; key += kKeys) {
      const Expr row = kernel_.loading_warp() * tiling.copied_keys + key;
      const Expr rows =
          b_.load_shared(values_.buffer(stage), row, 0, {kKeys, tiling.width}, stored);
      b_.park(convert(rows, rows.type().element, operand),
              stage * region.size_bytes() + row * region.columns + region.offset_bytes,
              /*as_operand=*/true);
    }
    channels_.values.fill(use, After::Stores);
  }

  const Kernel& kernel_;
  Builder& b_;
  const WorkItem& item_;
  const Channels& channels_;
  KeyPlaces places_;
  CacheReader keys_, values_;
};

}  // namespace

void run_loading_group(const Kernel& kernel, Channels channels) {
  Builder& b = kernel.b;
  for_each_work_item(kernel, channels.counts(), [&](const WorkItem& item) {
    b.forget();
    channels.take(b, item, {}, [&] { Loader(kernel, item, channels).run(); });
  });
  // Once the last values are free, no copy is under way.
  (kernel.problem.values_are_keys() ? channels.keys : channels.values)
      .await_empty(channels.steps + (kernel.tiling.config.stages - 1));
}

}  // namespace attngen::codegen
