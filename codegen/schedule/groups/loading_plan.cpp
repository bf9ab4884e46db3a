#include "codegen/schedule/groups/loading_plan.h"

namespace attngen::codegen {
namespace {

using layout::Swizzle;

constexpr int kLeastLoadingRegisters = 56;
/// More would leave the computing groups too few for the sums of 256 columns.
constexpr int kMostLoadingRegisters = 136;
/// Beside the keys that wait in its registers.
constexpr int kOtherLoadingRegisters = 40;

}  // namespace

int loading_registers(const Tiling& tiling) {
  const int lanes = tiling.chip.lanes;
  const int padding = tiling.problem.values_are_keys()
                          ? 0
                          : round_up(tiling.depth, kConvertedColumns) - tiling.depth +
                                round_up(tiling.width, kConvertedColumns) - tiling.width;
  const int keys = tiling.held.converts_keys
                       ? tiling.copied_keys * (tiling.key_bytes() + padding) / 4 / lanes
                       : 0;
  const int waiting = keys / (tiling.problem.values_are_keys() ? 1 : tiling.key_pieces);
  const int loading =
      std::max(kLeastLoadingRegisters, round_up(waiting + kOtherLoadingRegisters, kRegisterUnit));
  if (!tiling.problem.has_block_scales()) return loading;
  // Unpacking takes all that can be spared.
  const int wanted = tiling.column_parts > 1 ? kMostLoadingRegisters : loading + 4 * kRegisterUnit;
  return std::max(loading, std::min(wanted, kMostLoadingRegisters));
}

std::string objection_to_loading(const Tiling& tiling) {
  if (loading_registers(tiling) > kMostLoadingRegisters) {
    return "the loading group lacks the registers to unpack that many keys";
  }
  if (!tiling.in_fp8() && (tiling.widens_in_loop() || is_fp8(tiling.held.queries))) {
    return "groups widen 8 bits only in rows of a multiple of 16 columns, or of 64 for FP8 queries "
           "and keys that are their own values";
  }
  return tiling.objection_to_converting();
}

void choose_boxes(Tiling& tiling) {
  const Problem& problem = tiling.problem;
  const int bytes = size_bytes(tiling.held.cache);
  if (problem.values_are_keys() || tiling.held.converts_keys || problem.is_word_aligned ||
      tiling.run_keys() % Swizzle::kLeastRows != 0 ||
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

void place_channels(Tiling& tiling, int other_bytes) {
  int bytes = other_bytes;
  for (const ChannelPlan& channel : tiling.channels) bytes += channel.end_bytes();
  // Without room, results go out straight from the registers, in shorter runs.
  if (tiling.results.end_bytes() + bytes > tiling.chip.shared_bytes_per_block)
    tiling.results.rows = 0;
  tiling.shared_bytes = tiling.results.end_bytes();
  for (ChannelPlan& channel : tiling.channels) {
    channel.offset_bytes = tiling.shared_bytes;
    tiling.shared_bytes = channel.end_bytes();
  }
  tiling.shared_bytes += other_bytes;
}

}  // namespace attngen::codegen
