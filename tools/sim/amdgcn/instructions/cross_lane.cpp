// Instructions that move values between lanes, or between a lane and a scalar register.
#include <algorithm>

#include "tools/sim/amdgcn/data_parallel.h"
#include "tools/sim/amdgcn/vector_alu.h"
#include "tools/sim/amdgcn/wave.h"

namespace attngen::sim::amdgcn {
namespace {

void take_vector_source(Decoder& decoder) {
  decoder.add_source({.index = decoder.take_vectors(1), .kind = Source::Kind::kVector});
}

// These three ignore EXEC, but to find the first lane.
void decode_read_first_lane(Decoder& decoder) {
  decoder.out.destination.index = decoder.take_scalars(1);
  take_vector_source(decoder);
  decoder.out.run = [](const Instruction& instruction, Wave& wave) {
    wave.scalar(instruction.destination.index) =
        wave.row(instruction.sources[0].index)[first_lane(wave.exec()) % wave.chip.lanes()];
  };
}

void decode_read_lane(Decoder& decoder) {
  decode_read_first_lane(decoder);
  decoder.take_source(Type::kB32);
  decoder.require(decoder.out.sources[1].kind != Source::Kind::kVector);
  decoder.out.run = [](const Instruction& instruction, Wave& wave) {
    wave.scalar(instruction.destination.index) = wave.row(
        instruction.sources[0].index)[wave.uniform(instruction.sources[1]) % wave.chip.lanes()];
  };
}

void decode_write_lane(Decoder& decoder) {
  decoder.out.destination.index = decoder.take_vectors(1);
  for (int index = 0; index < 2; ++index) {
    decoder.take_source(Type::kB32);
    decoder.require(decoder.out.sources[index].kind != Source::Kind::kVector);
  }
  decoder.out.run = [](const Instruction& instruction, Wave& wave) {
    wave.row(
        instruction.destination.index)[wave.uniform(instruction.sources[1]) % wave.chip.lanes()] =
        wave.uniform(instruction.sources[0]);
  };
}

// Adds the number of a mask's bits that stand for lower lanes. The mask begins at `kFirstLane`.
template <int kFirstLane>
constexpr Operation kCountLowerLanes{
    .on_lanes =
        [](const Row* const* sources, Row* results) {
          for (int lane = 0; lane < kMaxLanes; ++lane) {
            const U32 lower = (lane_bit(lane) - 1) >> kFirstLane;
            results[0][lane] = std::popcount(sources[0][0][lane] & lower) + sources[1][0][lane];
          }
        },
    .source_count = 2,
    .sources = {Type::kB32, Type::kB32}};

// The first register's lanes with bit `kDistance` set trade with the second's lanes without it.
// With no distance, all lanes trade.
template <int kDistance>
void swap_lanes(const Instruction& instruction, Wave& wave) {
  if (kDistance != 0 && !wave.runs_as_a_whole()) return;
  Row& first = wave.row(instruction.destination.index);
  Row& second = wave.row(instruction.sources[0].index);
  for (const int lane : Bits(wave.exec())) {
    if ((lane & kDistance) == 0) std::swap(first[lane + kDistance], second[lane]);
  }
}

template <int kDistance>
void decode_swap(Decoder& decoder) {
  decoder.out.run = swap_lanes<kDistance>;
  decoder.out.destination.index = decoder.take_vectors(1);
  take_vector_source(decoder);
  // They concern only inactive lanes.
  decoder.take_flag("bound_ctrl");
  decoder.take_flag("fi");
}

// Each lane reads the lane of its own 16, or of the other 16, that its digit of two scalars names.
template <int kDistance>
void permute_rows(const Instruction& instruction, Wave& wave) {
  const U64 digits = wave.uniform(instruction.sources[2]) << 32 |
                     static_cast<U32>(wave.uniform(instruction.sources[1]));
  const Row& source = wave.row(instruction.sources[0].index);
  const LaneMask present = instruction.shuffle.reads_inactive ? kAllLanes : wave.exec();
  Row result = wave.row(instruction.destination.index);
  for (const int lane : Bits(wave.exec())) {
    const U64 from = ((lane & 16) ^ kDistance) + (digits >> lane % 16 * 4 & 15);
    if ((present >> from & 1) != 0) {
      result[lane] = source[from];
    } else if (instruction.shuffle.missing_is_zero) {
      result[lane] = 0;
    }
  }
  wave.row(instruction.destination.index) = result;
}

template <int kDistance>
void decode_row_permute(Decoder& decoder) {
  Instruction& out = decoder.out;
  out.run = permute_rows<kDistance>;
  out.destination.index = decoder.take_vectors(1);
  take_vector_source(decoder);
  for (int word = 0; word < 2; ++word) decoder.take_source(Type::kB32);
  const U32 flags = decoder.take_list("op_sel");
  out.shuffle.reads_inactive = (flags & 1) != 0;
  out.shuffle.missing_is_zero = (flags & 2) != 0;
}

// The next three use LDS's crossbar, and so its counter, but none of its memory.
void decode_swizzle(Decoder& decoder) {
  decoder.out.queue = Queue::kLds;
  decoder.out.destination.index = decoder.take_loaded(1);
  take_vector_source(decoder);
  take_swizzle(decoder);
  decoder.out.run = [](const Instruction& instruction, Wave& wave) {
    Row result;
    shuffle_lanes(instruction.shuffle, wave.exec(), wave.row(instruction.sources[0].index), result);
    wave.write(instruction.destination.index, result, wave.exec());
  };
}

template <bool kPulls>
void permute(const Instruction& instruction, Wave& wave) {
  const Row& addresses = wave.row(instruction.sources[0].index);
  const Row& data = wave.row(instruction.sources[1].index);
  const LaneMask active = wave.exec();
  Row result{};
  for (const int lane : Bits(active)) {
    const int other = (addresses[lane] + instruction.immediates[0]) / 4 % wave.chip.lanes();
    if (kPulls) {
      result[lane] = (active >> other & 1) != 0 ? data[other] : 0;
    } else {
      result[other] = data[lane];
    }
  }
  wave.write(instruction.destination.index, result, active);
}

template <bool kPulls>
void decode_permute(Decoder& decoder) {
  decoder.out.run = permute<kPulls>;
  decoder.out.queue = Queue::kLds;
  decoder.out.destination.index = decoder.take_loaded(1);
  take_vector_source(decoder);
  take_vector_source(decoder);
  decoder.out.immediates[0] = decoder.take_number("offset");
}

constexpr Opcode kOpcodes[] = {
    {"v_readfirstlane_b32", decode_read_first_lane},
    {"v_readlane_b32", decode_read_lane},
    {"v_writelane_b32", decode_write_lane},
    {"v_mbcnt_lo_u32_b32", decode_vector, kCountLowerLanes<0>},
    {"v_mbcnt_hi_u32_b32", decode_vector, kCountLowerLanes<32>},
    {"v_swap_b32", decode_swap<0>},
    {"v_permlane16_swap_b32", decode_swap<16>},
    {"v_permlane32_swap_b32", decode_swap<32>},
    {"v_permlane16_b32", decode_row_permute<0>},
    {"v_permlanex16_b32", decode_row_permute<16>},
    {"ds_swizzle_b32", decode_swizzle},
    {"ds_permute_b32", decode_permute<false>},
    {"ds_bpermute_b32", decode_permute<true>},
};

}  // namespace

std::span<const Opcode> cross_lane_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::amdgcn
