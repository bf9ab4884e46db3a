#include "codegen/nvidia/chips.h"

#include <algorithm>

#include "codegen/schedule/schedules.h"

namespace attngen::codegen::nvidia {
namespace {

constexpr layout::Coord r1{1, 0}, r2{2, 0}, r4{4, 0}, r8{8, 0};
constexpr layout::Coord c1{0, 1}, c2{0, 2}, c4{0, 4}, c8{0, 8};

/// mma.sync.m16n8k16.
layout::MatrixInstruction mma_sync() {
  const std::vector lanes{c2, c4, r1, r2, r4};
  return {.a = {{c1, r8, c8}, lanes}, .b = {{c1, c8}, lanes}, .c = {{c1, r8}, lanes}};
}

/// mma.sync.m16n8k32, which is also one warp's share of wgmma.
layout::MatrixInstruction mma_sync_fp8() {
  constexpr layout::Coord c16{0, 16};
  const std::vector lanes{c4, c8, r1, r2, r4};
  return {.a = {{c1, c2, r8, c16}, lanes}, .b = {{c1, c2, c16}, lanes}, .c = mma_sync().c};
}

/// A warp's share of a tcgen05.mma of 128 rows, in which each lane has a whole row. Of 64 rows it
/// is mma.sync's.
layout::MatrixInstruction row_for_each_lane(int depth) {
  const auto rows = [](int columns) { return layout::Layout::row_major(columns, 1, 32); };
  return {.a = rows(depth), .b = (depth == 16 ? mma_sync() : mma_sync_fp8()).b, .c = rows(8)};
}

/// sm_100's FP8 units need instructions of their own, and it only emulates this one. So does sm_90.
enum class Fp8 : std::uint8_t { None, Converts, Multiplies, MultipliesNarrowly };

std::vector<Matrix> matrices(Fp8 fp8, bool has_groups, bool has_tmem) {
  std::vector<Matrix> all = {{mma_sync(), "mma.m16n8k16", Factors::F16},
                             {mma_sync(), "mma.m16n8k16", Factors::BF16}};
  if (has_tmem) {
    all.insert(all.end(), {{mma_sync(), "tcgen05.m64k16", Factors::F16, kGroupWarps},
                           {mma_sync(), "tcgen05.m64k16", Factors::BF16, kGroupWarps},
                           {row_for_each_lane(16), "tcgen05.m128k16", Factors::F16, kGroupWarps},
                           {row_for_each_lane(16), "tcgen05.m128k16", Factors::BF16, kGroupWarps},
                           {row_for_each_lane(32), "tcgen05.m128k32", Factors::Fp8, kGroupWarps}});
  } else if (has_groups) {
    all.insert(all.end(), {{mma_sync(), "wgmma.k16", Factors::F16, kGroupWarps},
                           {mma_sync(), "wgmma.k16", Factors::BF16, kGroupWarps},
                           {mma_sync_fp8(), "wgmma.k32", Factors::Fp8, kGroupWarps}});
  } else if (fp8 >= Fp8::Multiplies) {
    all.push_back({mma_sync_fp8(), "mma.m16n8k32", Factors::Fp8});
  }
  return all;
}

int widening_exponent(Target target, DType type) {
  const bool converts = has_conversion(*std::ranges::find(chips(), target, &Chip::target), type);
  return converts ? 0 : exponent_left_by_moving_bits(type);
}

NvidiaChip chip(Target target, int shared_kib_per_sm, int threads_per_sm, int blocks_per_sm,
                int l2_mib, int first_ptx_version, Fp8 fp8) {
  constexpr int kKib = 1024;
  const bool has_groups = target == Target::Sm90a;
  const bool has_tmem = target == Target::Sm100a || target == Target::Sm100f;
  std::vector schedules = {&kLogits, &kDirect, &kStaged, &kMultistage};
  if (has_groups) schedules.push_back(&kGroups);
  if (has_tmem) schedules.push_back(&kTensorMemory);
  return {{.target = target,
           .lanes = 32,
           .shared_bytes_per_block = (shared_kib_per_sm - 1) * kKib,
           .shared_bytes_per_sm = shared_kib_per_sm * kKib,
           .reserved_shared_bytes = kKib,
           .threads_per_sm = threads_per_sm,
           .blocks_per_sm = blocks_per_sm,
           .registers_per_sm = 65536,
           .registers_per_thread = 255,
           .other_registers = 63,
           .has_many_uniform_registers = first_ptx_version >= 80,
           .l2_bytes = l2_mib * kKib * kKib,
           .overlaps_launches = first_ptx_version >= 80,  // From sm_90 on.
           .matrices = matrices(fp8, has_groups, has_tmem),
           .schedules = schedules,
           .tile_table = "nvidia",
           .has_narrow_fp8_sums = fp8 == Fp8::MultipliesNarrowly,
           .stalls_on_chained_sums = true,
           .tmem_columns = has_tmem ? kTmemColumns : 0,
           .pairs_floats = has_tmem,
           .has_slow_exponentials = target == Target::Sm100a,
           .key_read_bytes = 4,
           .transposed_read_bytes = 4,
           .transposed_unit_bytes = 2,
           .least_copy_bytes = 4,
           .widening_exponent = widening_exponent},
          first_ptx_version,
          fp8 != Fp8::None,
          /*converts_fp4=*/first_ptx_version >= 86};
}

}  // namespace

std::span<const NvidiaChip> chips() {
  // clang-format off
  static const NvidiaChip kChips[] = {
      //   target          KiB  threads blocks L2   PTX FP8
      chip(Target::Sm80,   164, 2048,   32,    40,  70, Fp8::None),
      chip(Target::Sm86,   100, 1536,   16,    6,   71, Fp8::None),
      chip(Target::Sm89,   100, 1536,   24,    48,  78, Fp8::MultipliesNarrowly),
      chip(Target::Sm90a,  228, 2048,   32,    50,  80, Fp8::MultipliesNarrowly),
      chip(Target::Sm100a, 228, 2048,   32,    126, 86, Fp8::Converts),
      chip(Target::Sm100f, 228, 2048,   32,    126, 88, Fp8::Converts),
      chip(Target::Sm120,  100, 1536,   24,    64,  87, Fp8::Multiplies),
  };
  // clang-format on
  return kChips;
}

}  // namespace attngen::codegen::nvidia
