// How keys and values reach the matrix units.
#pragma once

#include "codegen/algorithm/key_places.h"
#include "codegen/format/decode.h"

namespace attngen::codegen {

/// Reads K, or V, for one work item. Each warp copies its own share of a step's keys.
class CacheReader {
 public:
  static CacheReader for_keys(const Kernel& kernel, const WorkItem& item, const KeyPlaces& places);
  static CacheReader for_values(const Kernel& kernel, const WorkItem& item,
                                const KeyPlaces& places);

  /// One that loads only so large a part of the warp's share.
  CacheReader piece(int index, int count) const;

  /// The pages of this warp's keys in one step. The item must have keys.
  using Pages = std::vector<Expr>;
  Pages look_up(Expr step) const;

  /// Starts copying a step. Keys that no query sees arrive as zeros.
  void copy(Expr step, const Pages& pages, Expr stage) const;

  /// The same by the copy engine, which cannot leave a key out.
  Expr are_all_seen(Expr step) const;
  void copy_boxes(Expr map, Expr step, const Pages& pages, Expr stage, Expr channel,
                  Expr use) const;

  /// Starts loading a step to registers, likewise: a tile for each segment of the rows.
  std::vector<Expr> fetch(Expr step, const Pages& pages) const;
  /// Shares what `fetch` gave with the other warps.
  void publish(const std::vector<Expr>& fetched, Expr stage = 0) const;

  /// The number of a stage of shared memory, or the tiles that `fetch` gave.
  using Held = llvm::ArrayRef<Expr>;
  /// Part of the keys that this warp computes, ready to multiply.
  Expr read(Held held, Coord first, Coord shape) const;

  Expr buffer(Expr stage) const;

 private:
  struct Source {
    CacheTensor tensor, block_scales;
    const char* label;
    RowFormat format;
    int columns;
    SharedRegion region;
    Layout stored, widened;
    bool swizzles_scales = false;
    bool is_split_among_warps = false;  ///< Each reads the columns of its own output.
    bool is_turned = false;
  };

  CacheReader(const Kernel& kernel, const WorkItem& item, const KeyPlaces& places, Source source);
  Expr first_row() const;
  Expr first_key(Expr step, int run) const;
  Expr is_extra(Expr step) const;
  Expr run_keys(Expr step, int run) const;
  Expr rows(int count) const;
  Expr run_address(Plane plane, Expr step, const Pages& pages, int run) const;
  Expr run_stride(Plane plane) const;
  CacheTensor tensor_of(Plane plane) const;
  std::vector<Expr> fetch_as(const RowFormat& format, Expr step, const Pages& pages,
                             Expr seen) const;
  std::vector<Expr> fetch_mostly_whole(Expr step, const Pages& pages) const;
  llvm::SmallVector<mlir::Type> fetched_types(const RowFormat& format) const;
  ScaleUnits scale_units(const RowFormat& format) const;
  Expr scale_offsets(const RowFormat& format, const ScaleUnits& units) const;
  void publish_as(const RowFormat& format, const std::vector<Expr>& fetched, Expr stage) const;
  Expr mask(Expr step, const Pages& pages, int run, int count) const;

  const Kernel& kernel_;
  const WorkItem& item_;
  const KeyPlaces& places_;
  Source source_;
  Layout layout_;  ///< Of the loads from global memory.
  int keys_, skipped_keys_ = 0;
  int run_keys_;               ///< A warp's keys are copied in runs, each from one page.
  bool gathers_;               ///< Runs would be too short, so each key has its own address.
  std::array<Expr, 3> bases_;  ///< By plane.
};

/// What turns a widened cache element into its value: the scale of its tensor or head, and any
/// power of two that widening left in it. Empty for a 16-bit cache.
Expr cache_scale(const Kernel& kernel, const TensorParameter<Expr>& scales, Expr kv_head);

}  // namespace attngen::codegen
