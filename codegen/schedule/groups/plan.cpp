#include <fmt/format.h>

#include "codegen/schedule/schedules.h"

namespace attngen::codegen {
namespace {

using layout::Swizzle;

constexpr int kComputingWarps = 2 * kGroupWarps;
constexpr int kQueryTile = 128;
constexpr int kMostColumns = 256;
constexpr int kSlabColumns = Swizzle::kMaxSlabBytes / 2;
constexpr int kSwizzleAlignment = 1024;
constexpr int kOtherRegisters = 24;
constexpr int kLeastLoadingRegisters = 56;
/// More would leave the computing groups too few for the sums of 256 columns.
constexpr int kMostLoadingRegisters = 104;

/// The loading group's come in steps of 16, which leave each computing group a multiple of 8.
void divide_registers(Tiling& tiling) {
  const int keys = tiling.held.converts_keys
                       ? tiling.copied_keys * tiling.key_bytes() / 4 / tiling.chip.lanes
                       : 0;
  const int loading =
      std::max(kLeastLoadingRegisters, round_up(keys + kOtherRegisters - 8, 16) + 8);
  const int of_all_groups = 3 * (tiling.chip.available_registers(tiling.block_warps()) / 8 * 8);
  tiling.roles.back().registers = loading;
  tiling.roles.front().registers = (of_all_groups - loading) / 2;

  // A group holds the last step's weights beside this step's scores, and all of a step's scales.
  const int weights = tiling.problem.values_are_keys() ? 0 : tiling.warp_rows * tiling.warp_keys;
  tiling.registers = tiling.estimate_registers(weights * size_bytes(tiling.weight_type) / 4) +
                     (tiling.held.scale == KvScale::Token ? tiling.warp_keys / 4 : 0) +
                     kOtherRegisters;
}

/// The next item loads while the last one's results leave, so nothing is reused.
void place_buffers(Tiling& tiling) {
  const jit::TileConfig& config = tiling.config;
  int end = tiling.place_keys_and_values();
  // The channels of Q, K and V. FP8 is multiplied only along rows, so V has one more, to be turned.
  std::vector stages = {1, config.stages, config.stages};
  if (tiling.in_fp8()) {
    stages.push_back(config.stages);
    tiling.turned_values = {"turned_buffer", end, config.key_tile, tiling.width, 1};
    end = round_up(tiling.turned_values.end_bytes(config.stages), kSwizzleAlignment);
  }
  tiling.queries = SharedRegion::padded("query_buffer", end, config.query_tile, tiling.depth,
                                        size_bytes(tiling.held.queries));
  tiling.results =
      SharedRegion::padded("result_buffer", tiling.queries.end_bytes(), config.query_tile,
                           tiling.width, size_bytes(tiling.problem.out_type));
  // Without room, results go out straight from the registers, in shorter runs.
  const int signal_bytes =
      2 * ChannelPlan::kSignalBytes * std::reduce(stages.begin(), stages.end());
  if (tiling.column_parts > 1 ||
      tiling.results.end_bytes() + signal_bytes > tiling.chip.shared_bytes_per_block) {
    tiling.results.rows = 0;
  }
  tiling.shared_bytes = tiling.results.end_bytes();
  for (const int count : stages) {
    tiling.channels.push_back({tiling.shared_bytes, count, kGroupWarps, kComputingWarps});
    tiling.shared_bytes = tiling.channels.back().end_bytes();
  }
}

void choose_boxes(Tiling& tiling) {
  const Problem& problem = tiling.problem;
  const int bytes = size_bytes(tiling.held.cache);
  if (problem.values_are_keys() || tiling.run_keys() % Swizzle::kLeastRows != 0 ||
      problem.head_dim * bytes % Swizzle::kChunkBytes != 0 ||
      problem.v_head_dim * bytes % Swizzle::kChunkBytes != 0) {
    return;
  }
  const auto box = [&](const SharedRegion& region) {
    return Box{tiling.run_keys(), Swizzle{region.rows, region.columns * bytes}.slab_bytes()};
  };
  tiling.key_box = box(tiling.keys);
  tiling.value_box = box(tiling.values);
}

std::string objection_to(const Tiling& tiling) {
  const Problem& problem = tiling.problem;
  // Each group views half of a value's columns, which must be whole slabs of the widest swizzle.
  if (tiling.column_parts > 1 &&
      (is_fp8(tiling.held.queries) || problem.head_dim % kSlabColumns != 0 ||
       problem.v_head_dim % (2 * kSlabColumns) != 0)) {
    return "groups take keys that are their own values with 16-bit queries, a head_dim that is a "
           "multiple of 64, and a v_head_dim that is one of 128";
  }
  if (tiling.roles.back().registers > kMostLoadingRegisters) {
    return "the loading group lacks the registers to unpack that many keys";
  }
  if (tiling.widens_in_loop() || (is_fp8(tiling.held.queries) && !tiling.in_fp8())) {
    return "groups multiply the cache as it is stored, so it and the queries must both be 16-bit, "
           "or both OCP's FP8 with no scale per token";
  }
  if (std::max(tiling.width, tiling.config.key_tile) > kMostColumns) {
    return fmt::format("groups take a v_head_dim and a key_tile of up to {}", kMostColumns);
  }
  if (tiling.in_fp8() && tiling.copied_keys % 16 != 0) return "groups take FP8 keys in 64s";
  return tiling.objection_to_converting();
}

bool is_asked_for(const Problem& /*problem*/, const Chip& /*chip*/, const jit::TileConfig& config) {
  return config.warp_split == jit::WarpSplit::Groups;
}

Planned plan(const Problem& problem, const Chip& chip, const jit::TileConfig& config) {
  std::string objection = objection_to_sizes(config, chip, kGroupWarps);
  if (!objection.empty()) return objection;
  const int column_parts = problem.values_are_keys() ? 2 : 1;
  if (config.warps != kComputingWarps || config.query_tile != kQueryTile / column_parts ||
      config.stages < 2) {
    return fmt::format("groups need warps={}, query_tile={} and at least 2 stages", kComputingWarps,
                       kQueryTile / column_parts);
  }
  Tiling tiling(kGroups, problem, HeldTypes(problem, /*reads_queries=*/true), chip, config,
                {{0, kComputingWarps}, {kComputingWarps, kGroupWarps, /*computes=*/false}},
                column_parts);
  tiling.choose_products(kGroupWarps);
  tiling.shares_queries = !tiling.in_fp8() && tiling.query_type == tiling.held.queries;
  tiling.recomputes_indices = true;
  divide_registers(tiling);
  if (objection = objection_to(tiling); !objection.empty()) return objection;
  place_buffers(tiling);
  choose_boxes(tiling);
  return tiling;
}

}  // namespace

constinit const Schedule kGroups{"warp-specialised", is_asked_for, plan, emit_groups};

}  // namespace attngen::codegen
