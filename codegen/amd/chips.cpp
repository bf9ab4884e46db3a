#include "codegen/amd/chips.h"

#include <algorithm>

#include "codegen/schedule/schedules.h"

namespace attngen::codegen::amd {
namespace {

using layout::column_step;
using layout::Layout;

constexpr int kLanes = 64;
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

int widening_exponent(Target target, DType type) {
  const AmdChip& chip = *std::ranges::find(chips(), target, &Chip::target);
  const bool converts = is_4_bit(type) ? chip.converts_pairs : chip.e4m3_encoding == type;
  return converts ? 0 : exponent_left_by_moving_bits(type);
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
  chip.converts_pairs = true;
  return chip;
}

}  // namespace

std::span<const AmdChip> chips() {
  static const AmdChip kChips[] = {gfx942(), gfx950()};
  return kChips;
}

}  // namespace attngen::codegen::amd
