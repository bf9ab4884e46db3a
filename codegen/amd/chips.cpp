#include "codegen/amd/chips.h"

#include <algorithm>

#include "codegen/schedule/schedules.h"

namespace attngen::codegen::amd {
namespace {

using layout::column_step;
using layout::Layout;
using layout::row_step;

constexpr int kLanes = 64;
constexpr int kShortLanes = 32;
constexpr int kKib = 1024;

/// v_mfma_f32_SIDExSIDExDEPTH. A lane holds one row of a factor, and a run of its columns.
layout::MatrixInstruction mfma(int side, int depth) {
  constexpr int kSumRun = 4;
  const auto operand = [&](int run, int columns) {
    Layout layout = Layout::row_major(run, 1, side);
    for (int step = run; step < run * kLanes / side; step *= 2) {
      layout.lanes.push_back(column_step(step));
    }
    return layout.widened_to(columns);
  };
  const Layout factor = operand(depth * side / kLanes, depth);
  return {.a = factor, .b = factor, .c = operand(kSumRun, side).transposed()};
}

/// v_wmma_f32_16x16xDEPTH. Each half of the lanes holds every other run of 8 columns.
layout::MatrixInstruction wmma(int depth) {
  Layout run = Layout::row_major(8, 1, 16);
  run.lanes.push_back(column_step(8));
  return {.a = run.widened_to(depth), .b = run.widened_to(depth), .c = run.transposed()};
}

/// RDNA3's, where both halves hold all columns. Its sums alternate between the halves, so A's rows
/// are numbered to leave them in runs, as the others' are.
layout::MatrixInstruction repeating_wmma() {
  Layout b = Layout::row_major(16, 1, 16);
  b.lanes.emplace_back();
  Layout a = b;
  std::rotate(a.lanes.begin(), a.lanes.begin() + 3, a.lanes.begin() + 4);
  return {.a = a, .b = b, .c = wmma(16).c};
}

int widening_exponent(Target target, DType type) {
  const AmdChip& chip = *std::ranges::find(chips(), target, &Chip::target);
  return chip.converts(type) ? 0 : exponent_left_by_moving_bits(type);
}

AmdChip gfx942() {
  return {{.target = Target::Gfx942,
           .lanes = kLanes,
           .shared_bytes_per_block = 64 * kKib,
           .shared_bytes_per_sm = 64 * kKib,
           .threads_per_sm = 2048,
           .blocks_per_sm = 16,
           .registers_per_sm = 4 * 512 * kLanes,
           .registers_per_thread = 512,
           .other_registers = 72,
           .l2_bytes = 32 * kKib * kKib,
           .dies = 8,
           .matrices = {{mfma(16, 16), "mfma.f32.16x16x16f16", Factors::F16},
                        {mfma(16, 16), "mfma.f32.16x16x16bf16.1k", Factors::BF16},
                        {mfma(16, 32), "mfma.f32.16x16x32", Factors::Fp8},
                        {mfma(32, 8), "mfma.f32.32x32x8f16", Factors::F16},
                        {mfma(32, 8), "mfma.f32.32x32x8bf16.1k", Factors::BF16},
                        {mfma(32, 16), "mfma.f32.32x32x16", Factors::Fp8}},
           .schedules = {&kLogits, &kDirect, &kStaged, &kMultistage, &kStaggered},
           .tile_table = "cdna",
           .e4m3_encoding = DType::E4M3FNUZ,  // The mnemonics are the same for both encodings.
           .key_read_bytes = 16,
           .prefetches_to_registers = true,
           .widening_exponent = widening_exponent}};
}

AmdChip gfx950() {
  AmdChip chip = gfx942();
  chip.target = Target::Gfx950;
  chip.shared_bytes_per_block = chip.shared_bytes_per_sm = 160 * kKib;
  chip.shared_banks = 64;
  // A lane's 32 columns are two runs, which matters only when blocks have scales.
  layout::MatrixInstruction scaled = mfma(16, 64);
  scaled.a = scaled.b = scaled.a.widened_to(128);
  std::erase_if(chip.matrices,
                [](const Matrix& old) { return old.name.find("32x32x8") != old.name.npos; });
  chip.matrices.insert(chip.matrices.end(),
                       {{mfma(16, 32), "mfma.f32.16x16x32.f16", Factors::F16},
                        {mfma(16, 32), "mfma.f32.16x16x32.bf16", Factors::BF16},
                        {mfma(32, 16), "mfma.f32.32x32x16.f16", Factors::F16},
                        {mfma(32, 16), "mfma.f32.32x32x16.bf16", Factors::BF16},
                        {mfma(32, 64), "mfma.scale.f32.32x32x64.f8f6f4", Factors::Fp8},
                        {scaled, "mfma.scale.f32.16x16x128.f8f6f4", Factors::Blocks}});
  chip.transposed_read_bytes = 8;
  chip.transposed_unit_bytes = 1;
  chip.least_copy_bytes = 16;
  chip.copies_in_lane_order = true;
  chip.e4m3_encoding = DType::E4M3;
  chip.conversions = Conversions::Pairs;
  return chip;
}

/// An SM is a work-group processor: two compute units, over which a block may spread.
AmdChip gfx1201() {
  return {{.target = Target::Gfx1201,
           .lanes = kShortLanes,
           .shared_bytes_per_block = 64 * kKib,
           .shared_bytes_per_sm = 128 * kKib,
           .threads_per_sm = 2048,
           .blocks_per_sm = 32,
           .registers_per_sm = 4 * 1536 * kShortLanes,
           .registers_per_thread = 256,
           .register_granule = 24,
           .other_registers = 66,
           .l2_bytes = 8 * kKib * kKib,
           .matrices = {{wmma(16), "wmma.f32.16x16x16.f16", Factors::F16},
                        {wmma(16), "wmma.f32.16x16x16.bf16", Factors::BF16},
                        {wmma(16), "wmma.f32.16x16x16", Factors::Fp8}},
           .schedules = {&kLogits, &kDirect, &kStaged},
           .tile_table = "rdna",
           .widens_once = true,
           .splits_wide_rows = true,
           .key_read_bytes = 16,
           .prefetches_to_registers = true,
           .widening_exponent = widening_exponent},
          Generation::Gfx12};
}

AmdChip rdna3(Target target, int l2_mib) {
  AmdChip chip = gfx1201();
  chip.target = target;
  chip.other_registers = 62;
  chip.l2_bytes = l2_mib * kKib * kKib;
  chip.matrices = {{repeating_wmma(), "wmma.f32.16x16x16.f16", Factors::F16},
                   {repeating_wmma(), "wmma.f32.16x16x16.bf16", Factors::BF16}};
  chip.generation = Generation::Gfx11;
  chip.conversions = Conversions::None;
  return chip;
}

AmdChip gfx1250() {
  AmdChip chip = gfx1201();
  chip.target = Target::Gfx1250;
  chip.shared_bytes_per_block = chip.shared_bytes_per_sm = 320 * kKib;
  chip.shared_banks = 64;
  chip.registers_per_sm = 4 * 1024 * kShortLanes;
  chip.registers_per_thread = 1024;
  chip.register_granule = 16;
  chip.other_registers = 72;
  chip.l2_bytes = 96 * kKib * kKib;
  // Its first stepping lacks the FP8 product of depth 128.
  chip.matrices = {{wmma(32), "wmma.f32.16x16x32.f16", Factors::F16},
                   {wmma(32), "wmma.f32.16x16x32.bf16", Factors::BF16},
                   {wmma(64), "wmma.f32.16x16x64", Factors::Fp8}};
  chip.schedules = {&kLogits, &kDirect, &kStaged, &kMultistage};
  chip.tile_table = "cdna5";
  chip.widens_once = chip.splits_wide_rows = false;
  chip.pairs_floats = true;
  chip.transposed_read_bytes = 8;
  chip.transposed_unit_bytes = 1;
  chip.least_copy_bytes = 8;
  // Lanes 16 apart must share a scale, and 16 neighbours must store to different banks.
  chip.packed_layout = {
      {column_step(1), column_step(2), column_step(4), column_step(8), row_step(2)},
      {column_step(32), row_step(1), row_step(4), row_step(8), column_step(16)}};
  chip.generation = Generation::Gfx125;
  chip.conversions = Conversions::Eights;
  return chip;
}

}  // namespace

std::span<const AmdChip> chips() {
  static const AmdChip kChips[] = {
      gfx942(),  gfx950(), rdna3(Target::Gfx1100, 6), rdna3(Target::Gfx1151, 2),
      gfx1201(), gfx1250()};
  return kChips;
}

}  // namespace attngen::codegen::amd
