#include "codegen/plan/tiling.h"

#include <fmt/format.h>

#include <algorithm>

#include "codegen/plan/schedule.h"

namespace attngen::codegen {
namespace {

using jit::TileConfig;
using jit::WarpSplit;
using layout::Layout;
using layout::Swizzle;

constexpr int kMaxStages = 8;
constexpr int kMaxWarps = 16;
constexpr int kMaxTile = 1024;

std::string objection_to_size(const char* name, int value, int multiple, int most) {
  if (value >= multiple && value <= most && value % multiple == 0) return "";
  return fmt::format("{}={}: it must be from {} to {}{}", name, value, multiple, most,
                     multiple > 1 ? fmt::format(", in steps of {}", multiple) : "");
}

}  // namespace

std::string objection_to_sizes(const TileConfig& config, const Chip& chip, int loading_warps) {
  if (config.warp_split < WarpSplit::Queries || config.warp_split > WarpSplit::Groups) {
    return "warp_split must be queries, keys or groups";
  }
  std::string objection = objection_to_size("warps", config.warps, 1, kMaxWarps);
  const auto require = [&](const char* name, int value, int multiple, int most) {
    if (objection.empty()) objection = objection_to_size(name, value, multiple, most);
  };
  require("stages", config.stages, 1, kMaxStages);
  if (!objection.empty()) return objection;
  const bool splits_keys = config.warp_split == WarpSplit::Keys;
  const int rows = least_rows(chip.matrices.front());
  const int keys = least_keys(chip.matrices.front());
  require("query_tile", config.query_tile, rows * (splits_keys ? 1 : config.warps), kMaxTile);
  require("key_tile", config.key_tile,
          splits_keys ? keys * config.warps : std::lcm(keys, Swizzle::kLeastRows * loading_warps),
          kMaxTile);
  return objection;
}

Tiling::Tiling(const Schedule& schedule, const Problem& problem, const HeldTypes& held,
               const Chip& chip, const TileConfig& config, std::vector<Role> roles,
               int column_parts)
    : schedule(schedule),
      problem(problem),
      held(held),
      chip(chip),
      config(config),
      roles(std::move(roles)),
      column_parts(column_parts),
      copied_keys(config.key_tile / this->roles.back().warps),
      warp_rows(splits_keys() ? config.query_tile
                              : config.query_tile * column_parts / config.warps),
      warp_keys(splits_keys() ? copied_keys : config.key_tile),
      merged_rows(problem.decodes()
                      ? std::min(warp_rows, round_up(problem.decode_rows(), Swizzle::kLeastRows))
                      : warp_rows) {}

void Tiling::choose_products(int warps) {
  const auto choose_among = [&](Factors factors) {
    for (const Matrix* matrix : chip.matrices_for(factors, warps)) {
      if (warp_rows % least_rows(*matrix) != 0 || warp_keys % least_keys(*matrix) != 0) continue;
      if (warps > 1 && matrix->a.atom().row != warp_rows) continue;
      // A taller instruction would spread one load's lanes over several pages.
      if (!shares_keys && least_rows(*matrix) > least_rows(chip.matrices.front())) continue;
      const Products products(problem, held, chip, *matrix, warp_rows, shares_keys);
      // No instruction moves bytes among lanes.
      if (products.in_fp8() && problem.op != Op::Index &&
          products.layouts.weights.lanes != products.layouts.scores.lanes) {
        continue;
      }
      if (depth == 0 || products.depth + products.width <= depth + width) {
        static_cast<Products&>(*this) = products;
      }
    }
  };
  if (held.suit_fp8_products(chip)) choose_among(Factors::Fp8);
  if (!in_fp8()) choose_among(factors_of(held.wide()));
  // A warp reads its own columns as whole slabs.
  if (reads_own_columns()) width = round_up(width, column_parts * slab_columns());
  width /= column_parts;
}

int Tiling::place_keys_and_values() {
  const int bytes = size_bytes(held.cache);
  const auto buffer = [&](const char* name, int offset_bytes, int columns) {
    if (held.converts_keys && shares_keys) columns = round_up(columns, kConvertedColumns);
    return shares_keys ? SharedRegion::padded(name, offset_bytes, config.key_tile, columns, bytes)
                       : SharedRegion{name, 0, 0, columns, bytes};
  };
  if (problem.values_are_keys()) {
    const int columns = std::max(depth, width * column_parts);
    values = keys =
        buffer("key_buffer", 0, reads_own_columns() ? round_up(columns, slab_columns()) : columns);
  } else {
    keys = buffer("key_buffer", 0, depth);
    // Plain reads of V run along its rows, which must then cover every bank.
    const bool plain_reads = shares_keys && chip.transposed_read_bytes == 0;
    values = buffer("value_buffer", keys.end_bytes(config.stages),
                    round_up(width * column_parts, plain_reads ? slab_columns() : 1));
  }
  int end = values.end_bytes(config.stages);
  if (multiplies_blocks()) {
    codes = SharedRegion::padded("code_buffer", end, config.key_tile, depth, 1);
    code_scales = SharedRegion::padded("scale_buffer", codes.end_bytes(), config.key_tile,
                                       problem.key_format().scale_words(), 4);
    end = code_scales.end_bytes();
  }
  return end;
}

int Tiling::extra_steps() const {
  return (widens_in_loop() ? 1 : 0) + (problem.changes_scores || problem.reads_tensors ? 1 : 0) +
         (held.scale == KvScale::Token ? 1 : 0);
}

int Tiling::estimate_registers(int words) const {
  constexpr int kExtraStepRegisters = 16;
  const int sums = in_fp8() && chip.has_narrow_fp8_sums ? 2 * width : width;
  const int query_words = parks_queries || shares_queries
                              ? 0
                              : layouts.query.copies() * depth * size_bytes(query_type) / 4;
  // Where LLVM allocates registers, a second edge or a load takes about one for every two scores.
  const bool has_long_mask = problem.most_keys || problem.reads_tensors;
  const int mask_words = has_long_mask && chip.prefetches_to_registers ? warp_keys / 2 : 0;
  return (warp_rows * (sums + warp_keys + query_words + mask_words) + words) / chip.lanes +
         extra_steps() * kExtraStepRegisters;
}

std::string Tiling::objection_to_converting() const {
  const int rows = packed_layout().lane_rows();
  if (!held.converts_keys || copied_keys % rows == 0) return "";
  return fmt::format("keys that are unpacked need a key_tile that is a multiple of {}",
                     rows * roles.back().warps);
}

std::string Tiling::lack_of_room(int blocks, int spare_registers) const {
  const int own = blocks == 1 ? roles.front().registers : 0;
  const int available = own > 0 ? own : chip.available_registers(block_warps() * blocks);
  if (registers + spare_registers > available) {
    return fmt::format("it needs about {} registers per thread, and there are {}", registers,
                       available);
  }
  if (chip.resident_blocks(threads(), shared_bytes, 0) < blocks) {
    return fmt::format("it needs {} bytes of shared memory, and {} has {}", shared_bytes,
                       to_string(chip.target), chip.shared_bytes_per_block);
  }
  return "";
}

bool Tiling::multiplies_blocks() const {
  const Matrix* scaled =
      problem.packs_queries() && !problem.extra_kv_format ? chip.scaled_matrix() : nullptr;
  return scaled != nullptr && layouts.scores == scaled->c.transposed().sorted();
}

int Tiling::key_bytes() const {
  const bool has_values = !problem.values_are_keys() && problem.op != Op::Index;
  if (!problem.has_block_scales())
    return (depth + (has_values ? width * column_parts : 0)) * size_bytes(problem.kv_type);
  // Each of the lanes that share a row loads the scales that it needs.
  const auto bytes = [](const RowFormat& format) {
    return format.loaded_bytes() + 3 * format.plane_bytes(Plane::Scales);
  };
  return std::max(bytes(problem.key_format()), bytes(problem.extra_key_format())) +
         (has_values ? bytes(problem.value_format()) : 0);
}

/// A lane's 16 codes become two chunks, so four lanes store to every other chunk of a row. The next
/// four take a row whose twist moves them to the chunks between.
Layout Tiling::packed_layout() const {
  if (chip.packed_layout) return *chip.packed_layout;
  Layout layout = Layout::row_major(16, kConvertedColumns / 16, chip.lanes);
  const std::vector<int> twists =
      Swizzle{0, Swizzle::kMaxSlabBytes, chip.shared_banks}.twist_steps();
  const auto odd =
      std::ranges::find_if(twists, [](int bytes) { return (bytes & Swizzle::kChunkBytes) != 0; });
  std::swap(layout.lanes[2], layout.lanes[2 + (odd - twists.begin())]);
  return layout;
}

Layout Tiling::turning_layout() const {
  using layout::row_step;
  Layout turning = Layout::row_major(layouts.value.run_length(), chip.lanes / 2, chip.lanes / 2);
  turning.registers.insert(turning.registers.end(), {row_step(1), row_step(2)});
  turning.lanes.insert(turning.lanes.begin(), row_step(4));
  return turning;
}

Layout Tiling::copy_layout(const SharedRegion& region, int columns) const {
  const int piece_bytes = layout::copy_piece_bytes(columns * region.element_bytes);
  const Swizzle swizzle{region.rows, region.columns * region.element_bytes};
  return Layout::row_major(piece_bytes / region.element_bytes, swizzle.slab_bytes() / piece_bytes,
                           chip.lanes);
}

Layout Tiling::cache_layout(const SharedRegion& region, int columns) const {
  if (!problem.is_word_aligned || chip.prefetches_to_registers) return copy_layout(region, columns);
  return Layout::row_major(4, Swizzle{region.rows, region.columns}.slab_bytes() / 4, chip.lanes);
}

// A lane's few columns of float32 are long enough runs as they are.
SharedRegion Tiling::result_buffer(int offset_bytes, int rows, int columns) const {
  return SharedRegion::padded("result_buffer", offset_bytes,
                              problem.out_type == DType::F32 ? 0 : rows, columns,
                              size_bytes(problem.out_type));
}

std::string Tiling::describe() const {
  return fmt::format("{}: {} warps take {} rows by {} keys each, as {} in {}, with Q in {}",
                     schedule.name, config.warps, warp_rows, warp_keys, swapped ? "K Q^T" : "Q K^T",
                     to_string(cache_type),
                     parks_queries || shares_queries ? "shared memory" : "registers");
}

}  // namespace attngen::codegen
