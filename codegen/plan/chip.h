// What a chip can do. Shared code asks these questions, and never compares a chip's name.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "attngen/spec.h"
#include "attngen/target.h"
#include "codegen/plan/fp8.h"
#include "dialect/layout/layout.h"

namespace attngen::codegen {

/// How far a 32-bit offset reaches, with its top bit spared to mask rows.
inline constexpr std::int64_t kRunSpanBytes = std::int64_t{1} << 31;

/// An SM's registers come in this many equal files. A warp lives in one.
inline constexpr int kRegisterFiles = 4;

inline constexpr int kGroupWarps = 4;

/// Blocks are OCP's e4m3, with a power of two for each kScaledBlock columns.
enum class Factors : std::uint8_t { F16, BF16, Fp8, Blocks };

constexpr Factors factors_of(DType type) {
  return is_fp8(type) ? Factors::Fp8 : type == DType::F16 ? Factors::F16 : Factors::BF16;
}

struct Matrix : layout::MatrixInstruction {
  std::string name;  ///< As the vendor's lowering knows it.
  Factors factors;
  int warps = 1;  ///< That issue it together. The layouts are of one warp's share.
};

struct Schedule;

struct Chip {
  Target target{};
  int lanes = 0;
  int shared_bytes_per_block = 0;
  int shared_bytes_per_sm = 0;
  int reserved_shared_bytes = 0;  ///< What the driver adds to each block.
  int threads_per_sm = 0;
  int blocks_per_sm = 0;
  int registers_per_sm = 0;
  int registers_per_thread = 0;
  int register_granule = 8;
  /// What a loop needs for addresses, bounds, statistics and the operands in flight.
  int other_registers = 0;
  /// A step's addresses that are the same for all lanes stay out of their registers.
  bool has_many_uniform_registers = true;
  int shared_banks = 32;
  int l2_bytes = 0;  ///< Of all dies, in the smallest of its usual cards.
  int dies = 1;      ///< Blocks are dealt to them in turn, and each has an L2 of its own.
  /// A kernel may start before the last one has ended, and wait for it with tile.follow.
  bool overlaps_launches = false;

  std::vector<Matrix> matrices;            ///< The smallest first.
  std::vector<const Schedule*> schedules;  ///< The first that a configuration asks for runs it.
  std::string_view tile_table;             ///< Which rows of kernels.def are its defaults.

  /// Its own encoding. Its FP8 instructions take this, and the e5m2 of the same family.
  DType e4m3_encoding = DType::E4M3;
  bool has_narrow_fp8_sums = false;  ///< They keep fewer bits than a float32 has.
  /// A matrix instruction that adds to the last one's sums waits for them.
  bool stalls_on_chained_sums = false;
  int tmem_columns = 0;       ///< Of the tensor memory in which its groups keep their sums, if any.
  bool pairs_floats = false;  ///< It adds and multiplies two float32 in one instruction.
  /// A score's exponential takes as long as its products at a head dimension of 128.
  bool has_slow_exponentials = false;
  /// Vector work delays its products, so what warps share is widened and transposed before that.
  bool widens_once = false;
  /// A warp's least rows of wide sums would fill its registers. So Q may stay in shared memory, and
  /// warps may split the output's columns.
  bool splits_wide_rows = false;

  int key_read_bytes = 0;         ///< The most of one key that a lane reads at a time.
  int transposed_read_bytes = 0;  ///< What a transposing read gives a lane. 0 if there is none.
  int transposed_unit_bytes = 0;  ///< The smallest unit that it moves.
  int least_copy_bytes = 0;       ///< Of a lane's asynchronous copy. 0 if there is none.
  /// A copy fills shared memory lane after lane, so the swizzle must move its source.
  bool copies_in_lane_order = false;
  /// Registers are larger than shared memory, so loads wait there. A warp's keys of one step
  /// then lie within kRunSpanBytes, or pages, of the first.
  bool prefetches_to_registers = false;

  /// In which a warp loads rows that it converts, if its conversions need one of their own.
  std::optional<layout::Layout> packed_layout;

  /// The cheapest way to widen an FP8 value to f16 gives that value times 2 to this power.
  int (*widening_exponent)(Target, DType) = nullptr;

  std::vector<const Matrix*> matrices_for(Factors factors, int warps = 1) const;
  /// Null if it has none.
  const Matrix* scaled_matrix() const;
  bool has_groups() const;
  bool multiplies_as_fp8(DType type) const;

  /// For each thread, when this many warps share an SM.
  int available_registers(int warps) const;

  /// How many blocks fit on an SM. `registers` is per thread, or 0 if unknown.
  int resident_blocks(int threads, int shared_bytes, int registers) const;
};

}  // namespace attngen::codegen
