#include "codegen/algorithm/cache_reader.h"

#include <cmath>

#include "codegen/algorithm/turned_values.h"

namespace attngen::codegen {
namespace {

constexpr int kMostWidenedAtOnce = 256;

int widening_exponent(const Kernel& kernel) {
  const Chip& chip = kernel.tiling.chip;
  const std::optional<DType> type = kernel.tiling.widened_type();
  return type ? chip.widening_exponent(chip.target, *type) : 0;
}

/// That a lane holds of such tiles.
int words_in(mlir::TypeRange tiles) {
  int bits = 0;
  for (const mlir::Type tile : tiles) {
    const TileType type = TileType::of(tile);
    bits +=
        static_cast<int>(type.layout.register_positions(type.shape).size()) * type.element_bits();
  }
  return bits / 32;
}

}  // namespace

CacheReader CacheReader::for_keys(const Kernel& kernel, const WorkItem& item,
                                  const KeyPlaces& places) {
  const Tiling& tiling = kernel.tiling;
  return {kernel,
          item,
          places,
          {&Cache::k, &Cache::k_block_scale, "keys", kernel.problem.key_format(),
           kernel.problem.head_dim, tiling.keys, tiling.layouts.stored_key, tiling.layouts.key}};
}

CacheReader CacheReader::for_values(const Kernel& kernel, const WorkItem& item,
                                    const KeyPlaces& places) {
  const Tiling& tiling = kernel.tiling;
  return {
      kernel,
      item,
      places,
      {&Cache::v, &Cache::v_block_scale, "values", kernel.problem.value_format(),
       kernel.problem.v_head_dim, tiling.values, tiling.layouts.stored_value, tiling.layouts.value,
       kernel.problem.swizzles_value_scales, tiling.reads_own_columns(), tiling.turns_values}};
}

CacheReader::CacheReader(const Kernel& kernel, const WorkItem& item, const KeyPlaces& places,
                         Source source)
    : kernel_(kernel),
      item_(item),
      places_(places),
      source_(std::move(source)),
      layout_(!kernel.tiling.shares_keys ? source_.stored
              : source_.is_turned        ? kernel.tiling.turning_layout()
              : kernel.tiling.held.converts_keys
                  ? kernel.tiling.packed_layout()
                  : kernel.tiling.cache_layout(source_.region, source_.columns)),
      keys_(kernel.tiling.copied_keys),
      run_keys_(kernel.tiling.run_keys()),
      gathers_(run_keys_ % std::max(layout::Swizzle::kLeastRows, layout_.lane_rows()) != 0) {
  if (gathers_) run_keys_ = kernel.tiling.copied_keys;
  for (const Plane plane : {Plane::Main, Plane::Rope, Plane::Scales}) {
    bases_[static_cast<int>(plane)] = places.base(tensor_of(plane));
  }
}

CacheTensor CacheReader::tensor_of(Plane plane) const {
  return plane == Plane::Main   ? source_.tensor
         : plane == Plane::Rope ? &Cache::k_rope
                                : source_.block_scales;
}

CacheReader CacheReader::piece(int index, int count) const {
  CacheReader piece = *this;
  piece.keys_ = keys_ / count;
  piece.skipped_keys_ = index * piece.keys_;
  piece.run_keys_ = std::gcd(run_keys_, piece.keys_);
  return piece;
}

Expr CacheReader::first_row() const {
  return kernel_.loading_warp() * kernel_.tiling.copied_keys + skipped_keys_;
}

Expr CacheReader::first_key(Expr step, int run) const {
  return item_.keys.first_key(step) + first_row() + run * run_keys_;
}

Expr CacheReader::is_extra(Expr step) const { return places_.is_extra(first_key(step, 0)); }

Expr CacheReader::rows(int count) const { return kernel_.b.row_numbers({{count, 1}, {}, layout_}); }

Expr CacheReader::buffer(Expr stage) const {
  return kernel_.b.view(source_.region, kernel_.b.type(kernel_.tiling.held.cache), stage);
}

Expr CacheReader::run_keys(Expr step, int run) const {
  return gathers_ ? first_key(step, run) + rows(run_keys_) : first_key(step, run);
}

CacheReader::Pages CacheReader::look_up(Expr step) const {
  const Label label(kernel_.b, "pages");
  Pages pages;
  for (int run = 0; places_.has_pages() && run * run_keys_ < keys_; ++run) {
    pages.push_back(places_.page_of(run_keys(step, run), is_extra(step)));
  }
  return pages;
}

Expr CacheReader::run_address(Plane plane, Expr step, const Pages& pages, int run) const {
  return bases_[static_cast<int>(plane)] + places_.offset(tensor_of(plane), run_keys(step, run),
                                                          pages.empty() ? Expr() : pages[run],
                                                          is_extra(step));
}

Expr CacheReader::run_stride(Plane plane) const {
  return gathers_ ? 0 : (kernel_.args.cache.*tensor_of(plane)).row_stride;
}

Expr CacheReader::mask(Expr step, const Pages& pages, int run, int count) const {
  return places_.without_blanks(item_.keys.contains(first_key(step, run), rows(count)),
                                pages.empty() ? Expr() : pages[run]);
}

void CacheReader::copy(Expr step, const Pages& pages, Expr stage) const {
  Builder& b = kernel_.b;
  const Label label(b, source_.label);
  for (const Segment& segment : source_.format.segments()) {
    const Expr to = view_of_segment(b, source_.format, segment, source_.region, stage);
    for (int run = 0; run * run_keys_ < keys_; ++run) {
      const Expr address = run_address(segment.plane, step, pages, run);
      b.copy(address, run_stride(segment.plane), mask(step, pages, run, run_keys_), segment.columns,
             to, first_row() + run * run_keys_, kernel_.problem.is_word_aligned);
    }
  }
}

Expr CacheReader::are_all_seen(Expr step) const {
  return item_.keys.contains_all(first_key(step, 0), keys_);
}

void CacheReader::copy_boxes(Expr map, Expr step, const Pages& pages, Expr stage, Expr channel,
                             Expr use) const {
  const Label label(kernel_.b, source_.label);
  const int keys = keys_;
  for (int run = 0; run * run_keys_ < keys; ++run) {
    kernel_.b.copy_boxes(
        map, places_.coordinates(first_key(step, run), pages.empty() ? Expr() : pages[run]),
        buffer(stage), first_row() + run * run_keys_, run_keys_, channel, use);
  }
}

ScaleUnits CacheReader::scale_units(const RowFormat& format) const {
  return {format,
          {{keys_, source_.region.columns}, kernel_.b.getI32Type(), layout_},
          source_.swizzles_scales ? 1 : format.scale_alignment()};
}

Expr CacheReader::scale_offsets(const RowFormat& format, const ScaleUnits& units) const {
  Builder& b = kernel_.b;
  const Expr stride = (kernel_.args.cache.*source_.block_scales).row_stride;
  const Expr row = b.row_numbers(units.type);
  // Columns that only pad the rows take the last scale.
  const Expr byte = min(b.column_numbers(units.type) * units.bytes,
                        format.plane_bytes(Plane::Scales) - units.bytes);
  const Expr own =
      source_.swizzles_scales ? swizzled_offset(format, row, byte, stride) : wide(byte);
  return b.fill(units.type.with(b.getI64Type()),
                gathers_ ? own : wide(row % run_keys_) * stride + own);
}

std::vector<Expr> CacheReader::fetch_as(const RowFormat& format, Expr step, const Pages& pages,
                                        Expr seen) const {
  Builder& b = kernel_.b;
  const auto addresses = [&](Plane plane, int offset_bytes) {
    llvm::SmallVector<Expr> all;
    for (int run = 0; run * run_keys_ < keys_; ++run) {
      all.push_back(run_address(plane, step, pages, run) + offset_bytes);
    }
    return all;
  };
  std::vector<Expr> loaded = load_segments(
      b, format, {keys_, source_.region.columns}, layout_,
      [&](Plane plane, int offset_bytes, const TileType& type, int columns) {
        return b.fetch(addresses(plane, offset_bytes), run_stride(plane), seen, columns, type,
                       /*skipping=*/false, kernel_.problem.is_word_aligned);
      });
  if (format.has_scales_in(Plane::Scales)) {
    const ScaleUnits units = scale_units(format);
    loaded.push_back(
        b.gather(addresses(Plane::Scales, 0), scale_offsets(format, units), seen, units.bytes));
  }
  return loaded;
}

llvm::SmallVector<mlir::Type> CacheReader::fetched_types(const RowFormat& format) const {
  llvm::SmallVector<mlir::Type> types;
  load_segments(kernel_.b, format, {keys_, source_.region.columns}, layout_,
                [&](Plane /*plane*/, int /*offset_bytes*/, const TileType& type, int /*columns*/) {
                  types.push_back(type.get());
                  return Expr();
                });
  if (format.has_scales_in(Plane::Scales)) types.push_back(scale_units(format).type.get());
  return types;
}

// A masked load clears its registers first, which only an edge needs.
std::vector<Expr> CacheReader::fetch_mostly_whole(Expr step, const Pages& pages) const {
  Builder& b = kernel_.b;
  std::vector<Expr> fetched;
  for (const mlir::Type type : fetched_types(source_.format))
    fetched.push_back(b.fill(TileType::of(type), 0));
  Variables variables;
  carry(fetched, variables);
  const auto take = [&](Expr seen) {
    llvm::copy(fetch_as(source_.format, step, pages, seen), fetched.begin());
  };
  b.when(
      are_all_seen(step), variables, [&] { take(rows(keys_) >= 0); },
      [&] { take(mask(step, pages, 0, keys_)); });
  return fetched;
}

// Two formats wait in the same registers. Which of them it is follows those.
std::vector<Expr> CacheReader::fetch(Expr step, const Pages& pages) const {
  Builder& b = kernel_.b;
  const Label label(b, source_.label);
  if (kernel_.tiling.unpacks_in_loop() && !kernel_.tiling.chip.prefetches_to_registers &&
      !kernel_.problem.is_indexed()) {
    return fetch_mostly_whole(step, pages);
  }
  const Expr seen = mask(step, pages, 0, keys_);
  if (!kernel_.problem.extra_kv_format) return fetch_as(source_.format, step, pages, seen);
  const RowFormat extra = kernel_.problem.extra_key_format();
  const int lanes = kernel_.tiling.chip.lanes;
  const TileType words{
      {lanes, std::max(words_in(fetched_types(source_.format)), words_in(fetched_types(extra)))},
      b.getI32Type(),
      Layout::row_major(1, 1, lanes)};
  Expr held = b.fill(words, 0);
  const auto take = [&](const RowFormat& format) {
    held = b.recast(fetch_as(format, step, pages, seen), words.get()).front();
  };
  const Expr source = any(is_extra(step));
  b.when(source, {&held}, [&] { take(extra); }, [&] { take(source_.format); });
  return {held, source};
}

void CacheReader::publish(const std::vector<Expr>& fetched, Expr stage) const {
  Builder& b = kernel_.b;
  const Label label(b, source_.label);
  if (!kernel_.problem.extra_kv_format) return publish_as(source_.format, fetched, stage);
  const auto give = [&](const RowFormat& format) {
    publish_as(format, b.recast(fetched.front(), fetched_types(format)), stage);
  };
  b.when(
      fetched.back(), {}, [&] { give(kernel_.problem.extra_key_format()); },
      [&] { give(source_.format); });
}

void CacheReader::publish_as(const RowFormat& format, const std::vector<Expr>& fetched,
                             Expr stage) const {
  Builder& b = kernel_.b;
  const mlir::Type type = b.type(kernel_.tiling.held.cache);
  const Expr row = first_row();
  if (source_.is_turned)
    return TurnedValues(b, kernel_.tiling).store(fetched[0], row, widening_exponent(kernel_));
  // Warps whose columns only pad the output still multiply them.
  for (int column = round_up(source_.columns, kConvertedColumns);
       kernel_.tiling.held.converts_keys && kernel_.tiling.reads_own_columns() &&
       column < source_.region.columns;
       column += kConvertedColumns) {
    const TileType zeros{{keys_, kConvertedColumns}, b.getF32Type(), layout_};
    b.store_shared(convert(b.fill(zeros, 0), type),
                   b.view(source_.region, type, stage, column, kConvertedColumns), row);
  }
  if (kernel_.tiling.held.leaves_exponent && !format.scales()) {
    // Slab by slab, as whole rows would spill once widened.
    for (int column = 0; column < source_.columns; column += kConvertedColumns) {
      const Expr codes = slice(fetched[0], column, kConvertedColumns);
      b.store_shared(convert(codes, type, layout_, widening_exponent(kernel_)),
                     b.view(source_.region, type, stage, column, kConvertedColumns), row);
    }
    return;
  }
  if (!format.scales()) return b.store_shared(join(fetched), buffer(stage), row);
  for_each_run(
      format, fetched, type, kernel_.tiling.chip,
      [&](int column, Expr run) {
        b.store_shared(run, b.view(source_.region, type, stage, column, run.type().shape.column),
                       row);
        // Left alone, ptxas widens more at once than a loading warp has registers for.
        if (kernel_.tiling.has_loaders() && column % kMostWidenedAtOnce == 0)
          b.barrier(tile::Scope::Warp);
      },
      widening_exponent(kernel_));
}

Expr CacheReader::read(Held held, Coord first, Coord shape) const {
  Builder& b = kernel_.b;
  const Label label(b, source_.label);
  const Tiling& tiling = kernel_.tiling;
  if (tiling.unpacks_in_loop()) {
    return unpack_part(source_.format, held, first,
                       {shape, b.type(tiling.cache_type), source_.widened},
                       widening_exponent(kernel_));
  }
  if (source_.is_turned)
    return TurnedValues(b, tiling).load(first.row, kernel_.first_warp_column());
  const Expr row = (tiling.splits_keys() ? b.warp() * tiling.warp_keys : b.i32(0)) + first.row;
  const auto own_columns = [&] {
    if (!source_.is_split_among_warps) return buffer(held.front());
    return b.view(source_.region, b.type(tiling.held.cache), held.front(),
                  kernel_.first_warp_column(), tiling.width);
  };
  return convert(tiling.shares_keys
                     ? b.load_shared(own_columns(), row, first.column, shape, source_.stored)
                     : slice(held.front(), first, shape),
                 b.type(tiling.cache_type), source_.widened,
                 tiling.held.converts_keys ? 0 : widening_exponent(kernel_));
}

Expr cache_scale(const Kernel& kernel, const TensorParameter<Expr>& scales, Expr kv_head) {
  Builder& b = kernel.b;
  if (!is_scaled(kernel.problem.kv_type)) return {};
  const KvScale scope = kernel.tiling.held.scale;
  const Expr scale = scope == KvScale::Token
                         ? b.f32(1)
                         : scale_of_head(scales, scope == KvScale::Head ? kv_head : b.i32(0));
  return scale * std::ldexp(1.0, -widening_exponent(kernel));
}

}  // namespace attngen::codegen
