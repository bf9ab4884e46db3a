// Loads, stores and atomics through vector addresses, loads into LDS, and scalar loads.
#include <algorithm>
#include <cstring>

#include "tools/sim/amdgcn/instructions/addressing.h"
#include "tools/sim/amdgcn/instructions/transfer.h"
#include "tools/sim/amdgcn/vector_alu.h"
#include "tools/sim/amdgcn/vector_run.h"
#include "tools/sim/amdgcn/wave.h"

namespace attngen::sim::amdgcn {
namespace {

using LaneData = std::array<std::byte, 16>;

template <Space kSpace>
void load(const Instruction& instruction, Wave& wave) {
  Reached reached = reach(instruction, wave, wave.exec(), kSpace, Direction::kRead);
  LaneArray<LaneData> padded;  // What lies beyond a buffer's range reads as zero.
  for (const int lane : Bits(wave.exec() & ~reached.whole_lanes)) {
    padded[lane] = {};
    if (reached.bytes[lane] > 0)
      std::memcpy(&padded[lane], reached.host[lane], reached.bytes[lane]);
    reached.host[lane] = padded[lane].data();
  }
  load_registers(wave, instruction.destination.index, instruction.transfer, wave.exec(),
                 reached.host.data());
}

// The instruction's offset moves both ends.
void begin_copy(const Instruction& instruction, Wave& wave, LaneMask lanes, const Row& addresses,
                const Reached& reached) {
  LdsCopy copy{lanes, {}, {}, reached.bytes};
  for (const int lane : Bits(lanes))
    copy.lds_addresses[lane] = addresses[lane] + instruction.immediates[0];
  for (const int lane : Bits(reached.lanes)) copy.sources[lane] = reached.host[lane];
  wave.waits.begin_copy(copy);
}

template <Space kSpace>
void load_into_lds(const Instruction& instruction, Wave& wave) {
  const Reached reached = reach(instruction, wave, wave.exec(), kSpace, Direction::kRead);
  Row addresses;
  for (int lane = 0; lane < kMaxLanes; ++lane)
    addresses[lane] = wave.scalar(kM0) + lane * instruction.transfer.bytes;
  begin_copy(instruction, wave, wave.exec(), addresses, reached);
}

// Each lane has its own address in LDS.
void copy_asynchronously(const Instruction& instruction, Wave& wave) {
  const Row& addresses = wave.row(instruction.destination.index);
  const LaneMask lanes = lanes_within_lds(wave, addresses);
  begin_copy(instruction, wave, lanes, addresses,
             reach(instruction, wave, lanes, Space::kGlobal, Direction::kRead));
}

template <Space kSpace>
void store(const Instruction& instruction, Wave& wave) {
  const Reached reached = reach(instruction, wave, wave.exec(), kSpace, Direction::kWrite);
  for (const int lane : Bits(reached.lanes)) {
    const Transfer part{static_cast<std::uint8_t>(reached.bytes[lane]), instruction.transfer.field};
    store_lane(wave, instruction.sources[kData].index, part, lane, reached.host[lane]);
  }
}

template <Space kSpace>
void update(const Instruction& instruction, Wave& wave) {
  const Atomic& atomic = atomics()[instruction.immediates[1]];
  const Transfer& transfer = instruction.transfer;
  const Reached reached =
      reach(instruction, wave, wave.exec(), kSpace, Direction::kWrite, atomic.bytes);
  for (const int lane : Bits(wave.exec())) {
    std::array<U64, 2> operands{};
    for (int index = 0; index < (atomic.compares ? 2 : 1); ++index) {
      store_lane(wave, instruction.sources[kData].index + index * transfer.registers(), transfer,
                 lane, reinterpret_cast<std::byte*>(&operands[index]));
    }
    U64 old = 0;
    if ((reached.whole_lanes & lane_bit(lane)) != 0) {
      std::memcpy(&old, reached.host[lane], atomic.bytes);
      const U64 updated = atomic.update(old, operands[0], operands[1]);
      std::memcpy(reached.host[lane], &updated, atomic.bytes);
    }
    for (int word = 0; instruction.is_load && word < transfer.registers(); ++word) {
      wave.row(instruction.destination.index + word)[lane] = old >> 32 * word;
    }
  }
}

std::string_view after(const Decoder& decoder, std::string_view verb) {
  return decoder.mnemonic().substr(decoder.mnemonic().find(verb) + verb.size());
}

// A buffer instruction names its data before its address, and the others after.
void take_address_and_data(Decoder& decoder, Space space, int registers) {
  if (space != Space::kBuffer) take_lane_address(decoder);
  decoder.out.sources[kData].index = decoder.take_vectors(registers);
  if (space == Space::kBuffer) take_lane_address(decoder);
  take_scalar_address(decoder, space);
  if (decoder.chip.has_32_lanes() && !decoder.out.is_load) decoder.out.queue = Queue::kNone;
}

void decode_asynchronous_copy(Decoder& decoder) {
  Instruction& out = decoder.out;
  out.run = copy_asynchronously;
  out.is_load = true;
  out.transfer = find_transfer(decoder, after(decoder, "_lds_"));
  out.destination.index = decoder.take_vectors(1);
  take_lane_address(decoder);
  take_scalar_address(decoder, Space::kGlobal);
  out.queue = Queue::kAsync;
}

template <Space kSpace>
void decode_load(Decoder& decoder) {
  Instruction& out = decoder.out;
  const bool names_lds = decoder.mentions("_lds_");
  out.transfer = find_transfer(decoder, after(decoder, names_lds ? "_lds_" : "_load_"));
  if (names_lds || decoder.take_flag("lds")) {
    decoder.require(out.transfer.bytes == 4 || out.transfer.bytes == 16);
    out.run = load_into_lds<kSpace>;
    out.is_load = true;
    out.uses.add({kM0, 1});
  } else {
    out.run = load<kSpace>;
    out.destination.index = decoder.take_loaded(out.transfer.registers());
  }
  take_lane_address(decoder);
  take_scalar_address(decoder, kSpace);
}

template <Space kSpace>
void decode_store(Decoder& decoder) {
  decoder.out.run = store<kSpace>;
  decoder.out.transfer = find_transfer(decoder, after(decoder, "_store_"));
  take_address_and_data(decoder, kSpace, decoder.out.transfer.registers());
}

template <Space kSpace>
void decode_atomic(Decoder& decoder) {
  Instruction& out = decoder.out;
  const std::string_view name = after(decoder, "_atomic_");
  const auto atomic = std::ranges::find_if(atomics(), [&](const Atomic& each) {
    return each.global_name == name || (decoder.chip.has_32_lanes() && each.lds_name == name);
  });
  decoder.require(atomic != atomics().end());
  out.run = update<kSpace>;
  out.transfer.bytes = atomic->bytes;
  out.immediates[1] = atomic - atomics().begin();
  const int registers = out.transfer.registers();
  const bool returns = decoder.take_flag("sc0") || decoder.take_flag("glc") ||
                       decoder.take_modifier("th") == "TH_ATOMIC_RETURN";
  if (returns && kSpace != Space::kBuffer) out.destination.index = decoder.take_loaded(registers);
  take_address_and_data(decoder, kSpace, atomic->compares ? 2 * registers : registers);
  if (returns && kSpace == Space::kBuffer) {  // The old value replaces the data.
    append_register(decoder, {out.sources[kData].index, static_cast<U16>(registers)});
    out.destination.index = decoder.take_loaded(registers);
  }
}

void load_scalars(const Instruction& instruction, Wave& wave) {
  const U64 address = wave.uniform(instruction.sources[0]) +
                      wave.uniform(instruction.sources[1]) * instruction.offset_scale +
                      instruction.immediates[0];
  const U32 bytes = instruction.transfer.bytes;
  std::byte* data = nullptr;
  wave.block.work.global_read_bytes += wave.block.global.resolve(
      {Direction::kRead, 1, &address, bytes, nullptr, std::min(bytes, 4U)}, &data);
  U32& first = wave.scalar(instruction.destination.index);
  std::memcpy(&first, data, bytes);
  if (bytes < 4)
    first = extract(
        first, {0, static_cast<std::uint8_t>(8 * bytes), instruction.transfer.field.sign_extends});
}

void decode_scalar_load(Decoder& decoder) {
  Instruction& out = decoder.out;
  out.run = load_scalars;
  out.queue = Queue::kScalar;
  out.transfer = find_transfer(decoder, after(decoder, "_load_"));
  out.destination.index = decoder.take_loaded(out.transfer.registers());
  decoder.take_source(Type::kB64);
  decoder.take_source(Type::kB32);
  out.immediates[0] = decoder.take_number("offset");
  if (decoder.take_flag("scale_offset")) out.offset_scale = out.transfer.bytes;
  decoder.take_cache_hints();
}

constexpr Opcode kOpcodes[] = {
    {"global_load_*", decode_load<Space::kGlobal>},
    {"global_load_async_to_lds_*", decode_asynchronous_copy},
    {"global_store_*", decode_store<Space::kGlobal>},
    {"global_atomic_*", decode_atomic<Space::kGlobal>},
    {"flat_load_*", decode_load<Space::kFlat>},
    {"flat_store_*", decode_store<Space::kFlat>},
    {"flat_atomic_*", decode_atomic<Space::kFlat>},
    {"buffer_load_*", decode_load<Space::kBuffer>},
    {"buffer_store_*", decode_store<Space::kBuffer>},
    {"buffer_atomic_*", decode_atomic<Space::kBuffer>},
    {"scratch_load_*", decode_load<Space::kScratch>},
    {"scratch_store_*", decode_store<Space::kScratch>},
    {"s_load_*", decode_scalar_load},
};

}  // namespace

std::span<const Opcode> global_memory_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::amdgcn
