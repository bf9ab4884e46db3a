#include "tools/sim/amdgcn/instructions/addressing.h"

#include <algorithm>

#include "tools/sim/amdgcn/vector_alu.h"
#include "tools/sim/amdgcn/vector_run.h"
#include "tools/sim/amdgcn/wave.h"

namespace attngen::sim::amdgcn {
namespace {

// Registers of either width, a constant, or `off`.
void take_part(Decoder& decoder, SourceRole role) {
  if (decoder.take_off()) return;
  const Operand operand = decoder.take_operand();
  const Source source =
      decoder.to_source(operand, operand.registers.count == 2 ? Type::kB64 : Type::kB32);
  decoder.use(source);
  decoder.out.sources[role] = source;
}

struct Buffer {
  U64 base;
  U64 bytes;
};

Buffer read_descriptor(Wave& wave, Register first) {
  constexpr U32 kFormatBits = 0xF << 15;
  constexpr U32 kStructuredBits = 1 << 23 | 3U << 30;  // Adding the lane's number, and the type.
  const U64 address = wave.pair(first);
  const U32 flags = wave.scalar(first + 3);
  if (wave.chip.is(Family::kCdna5) && flags == 0) {
    constexpr int kAddressBits = 57;
    return {address % (U64{1} << kAddressBits),
            address >> kAddressBits | U64{wave.scalar(first + 2)} << (64 - kAddressBits)};
  }
  // RDNA has several ways to judge the range, and the last is that of gfx9.
  const bool counts_bytes =
      !wave.chip.has_32_lanes() || (!wave.chip.is(Family::kCdna5) && (flags >> 28 & 3) == 3);
  if (address >> 48 != 0 || (flags & kStructuredBits) != 0 || (flags & kFormatBits) == 0 ||
      !counts_bytes) {
    throw Fault(
        FaultKind::kIllegalOperand, first_lane(wave.exec()),
        concat("the descriptor ", hex(address), ", ", hex(wave.pair(first + 2)),
               " is not that of a raw buffer, which has a format, and no stride or swizzle"));
  }
  return {address, wave.scalar(first + 2)};
}

// The range is judged for each word. The manual tests where the word starts, without the scalar
// offset. gfx950 tests where it ends, with that offset, after wrapping the rest at 32 bits.
void find_buffer_addresses(const Instruction& instruction, Wave& wave, const Row& offsets,
                           LaneArray<U64>& addresses, Reached& reached) {
  const Buffer buffer = read_descriptor(wave, instruction.sources[kScalarBase].index);
  const U64 scalar_offset = static_cast<U32>(wave.uniform(instruction.sources[kScalarOffset]));
  const U32 bytes = instruction.transfer.bytes;
  const U32 piece = std::min(bytes, 4U);
  for (const int lane : Bits(wave.exec())) {
    const U64 offset = U64{offsets[lane]} + instruction.immediates[0];
    addresses[lane] = buffer.base + scalar_offset + offset;
    if (scalar_offset + offset + bytes <= buffer.bytes) continue;

    U32 in_range = 0;
    for (U32 start = 0; start < bytes; start += piece) {
      const bool by_manual = offset + start < buffer.bytes;
      const bool by_hardware =
          static_cast<U32>(offset) + scalar_offset + start + piece <= buffer.bytes;
      if (by_manual != by_hardware) {
        throw Fault(FaultKind::kOutOfBounds, lane,
                    concat("the manual and the hardware disagree on whether ", bytes,
                           " bytes at offset ", offset, ", with scalar offset ", scalar_offset,
                           ", lie in a buffer of ", buffer.bytes, " bytes"));
      }
      in_range += by_manual ? piece : 0;
    }
    reached.bytes[lane] = in_range;
    reached.whole_lanes &= ~lane_bit(lane);
    if (in_range == 0) reached.lanes &= ~lane_bit(lane);
  }
}

void reach_scratch(Wave& wave, const LaneArray<U64>& addresses, Reached& reached) {
  for (const int lane : Bits(reached.lanes)) {
    const std::span<std::byte> scratch = wave.scratch(lane);
    const U64 offset = static_cast<U32>(addresses[lane]);
    if (offset + reached.bytes[lane] > scratch.size()) {
      throw Fault(FaultKind::kOutOfBounds, lane,
                  concat("scratch access of ", reached.bytes[lane], " bytes at offset ",
                         static_cast<I32>(offset), " of the thread's ", scratch.size(), " bytes"));
    }
    reached.host[lane] = &scratch[offset];
  }
}

}  // namespace

void take_lane_address(Decoder& decoder) { take_part(decoder, kLaneAddress); }

void take_scalar_address(Decoder& decoder, Space space) {
  if (space == Space::kBuffer) {
    decoder.out.sources[kScalarBase].index = decoder.take_scalars(4);
    take_part(decoder, kScalarOffset);
    decoder.take_flag("offen");
  } else if (space != Space::kFlat) {
    take_part(decoder, kScalarBase);
  }
  decoder.out.immediates[0] = decoder.take_number("offset");
  decoder.out.queue = space == Space::kFlat ? Queue::kFlat : Queue::kVector;
  if (decoder.take_flag("scale_offset")) decoder.out.offset_scale = decoder.out.transfer.bytes;
  decoder.take_cache_hints();
}

LaneMask lanes_within_lds(const Wave& wave, const Row& addresses) {
  constexpr U32 kMasked = 0x7FFFFFFF;
  LaneMask lanes = wave.exec();
  for (const int lane : Bits(wave.chip.is(Family::kCdna5) ? lanes : 0)) {
    if (addresses[lane] == kMasked) lanes &= ~lane_bit(lane);
  }
  return lanes;
}

Reached reach(const Instruction& instruction, Wave& wave, LaneMask lanes, Space space,
              Direction direction, std::uint32_t alignment_bytes) {
  Reached reached;
  reached.lanes = reached.whole_lanes = lanes;
  reached.bytes.fill(instruction.transfer.bytes);
  if (reached.lanes == 0) return reached;

  const Source& source = instruction.sources[kLaneAddress];
  RowPair spare;
  const Row* rows = fetch(source, wave, spare);
  LaneArray<U64> addresses;
  if (space == Space::kBuffer) {
    find_buffer_addresses(instruction, wave, *rows, addresses, reached);
  } else {
    const U64 base = wave.uniform(instruction.sources[kScalarBase]) + instruction.immediates[0];
    const bool is_signed = wave.chip.is(Family::kCdna5);
    for (int lane = 0; lane < kMaxLanes; ++lane) {
      const I64 offset = is_signed ? I64{lane_value<I32>(rows, lane)} : I64{rows[0][lane]};
      addresses[lane] = base + (source.type == Type::kB64 ? lane_value<U64>(rows, lane)
                                                          : offset * instruction.offset_scale);
    }
  }

  if (space == Space::kScratch) {
    reach_scratch(wave, addresses, reached);
    return reached;
  }
  const U64 bytes =
      wave.block.global.resolve({direction, reached.lanes, addresses.data(),
                                 instruction.transfer.bytes, reached.bytes.data(), alignment_bytes},
                                reached.host.data());
  if (direction == Direction::kRead) wave.block.work.global_read_bytes += bytes;
  return reached;
}

}  // namespace attngen::sim::amdgcn
