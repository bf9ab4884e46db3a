// Reads, writes and atomics on LDS. The first source is the address, and the others are data.
#include <algorithm>
#include <cstring>

#include "tools/sim/amdgcn/instructions/addressing.h"
#include "tools/sim/amdgcn/instructions/transfer.h"
#include "tools/sim/amdgcn/lds_banks.h"
#include "tools/sim/amdgcn/vector_alu.h"
#include "tools/sim/amdgcn/wave.h"

namespace attngen::sim::amdgcn {
namespace {

using Places = LaneArray<const std::byte*>;

void count_conflicts(const Instruction& instruction, Wave& wave, LdsAccess access) {
  // A common offset turns the banks of all lanes alike, so the addresses need none.
  const int conflicts = count_lds_conflicts(wave.chip, access, instruction.transfer.bytes,
                                            wave.row(instruction.sources[0].index), wave.exec());
  wave.block.counters.bank_conflicts += conflicts;
  if (instruction.in_matrix_loop) wave.block.counters.inner_loop_bank_conflicts += conflicts;
}

// Twelve bytes are checked as three words.
U32 piece_bytes(const Instruction& instruction) {
  return instruction.transfer.bytes == 12 ? 4 : instruction.transfer.bytes;
}

void find_data(const Instruction& instruction, Wave& wave, U32 offset, Places& data) {
  const U32 piece = piece_bytes(instruction);
  for (U32 end = instruction.transfer.bytes; end > 0; end -= piece) {
    wave.block.shared.read_lanes(
        {offset + end - piece, piece, wave.index, wave.exec(), instruction.address},
        wave.row(instruction.sources[0].index).data(), data.data());
  }
}

template <int kAccesses>
void read(const Instruction& instruction, Wave& wave) {
  std::array<Places, kAccesses> data;
  for (int access = 0; access < kAccesses; ++access) {
    find_data(instruction, wave, instruction.immediates[access], data[access]);
    count_conflicts(instruction, wave, kAccesses == 1 ? LdsAccess::kRead : LdsAccess::kPairedRead);
  }
  for (int access = 0; access < kAccesses; ++access) {
    load_registers(wave, instruction.destination.index + access * instruction.transfer.registers(),
                   instruction.transfer, wave.exec(), data[access].data());
  }
}

// Each 16 lanes read a matrix of 16 columns, by rows, and each lane then gets one column.
template <class Element>
void read_transposed(const Instruction& instruction, Wave& wave) {
  if (!wave.runs_as_a_whole()) return;
  constexpr int kCount = 8 / sizeof(Element);
  Places data;
  find_data(instruction, wave, instruction.immediates[0], data);
  count_conflicts(instruction, wave, LdsAccess::kRead);
  for (int first = 0; first < kMaxLanes; first += 16) {
    std::array<Element, 16 * kCount> matrix;
    for (int lane = 0; lane < 16; ++lane)
      std::memcpy(&matrix[lane * kCount], data[first + lane], 8);
    for (int half = 0; half < 2; ++half) {
      U32* words = &wave.row(instruction.destination.index + half)[first];
      for (int column = 0; column < 16; ++column) {
        U32 word = 0;
        for (int part = 0; part < kCount / 2; ++part) {
          word |= U32{matrix[(half * kCount / 2 + part) * 16 + column]}
                  << 8 * sizeof(Element) * part;
        }
        words[column] = word;
      }
    }
  }
}

// Eight lanes read a row of eight elements each, and each of eight then gets a column. For 16-bit
// elements those are the same neighbours. For bytes, the readers come in two runs of four.
template <class Element>
void read_eights_transposed(const Instruction& instruction, Wave& wave) {
  if (!wave.runs_as_a_whole()) return;
  Places data;
  find_data(instruction, wave, instruction.immediates[0], data);
  count_conflicts(instruction, wave, LdsAccess::kRead);
  LaneArray<std::array<Element, 8>> columns;
  Places places;
  for (const int lane : Bits(wave.exec())) {
    for (int row = 0; row < 8; ++row) {
      const int reader = sizeof(Element) == 2
                             ? (lane & ~7) + row
                             : (lane & 16) + (lane & 8) / 2 + row % 4 + row / 4 * 8;
      std::memcpy(&columns[lane][row], data[reader] + lane % 8 * sizeof(Element), sizeof(Element));
    }
    places[lane] = reinterpret_cast<const std::byte*>(&columns[lane]);
  }
  load_registers(wave, instruction.destination.index, instruction.transfer, wave.exec(),
                 places.data());
}

void write(const Instruction& instruction, Wave& wave) {
  const Row& addresses = wave.row(instruction.sources[0].index);
  const U32 piece = piece_bytes(instruction);
  for (int access = 0; access + 1 < instruction.source_count; ++access) {
    for (const int lane : Bits(lanes_within_lds(wave, addresses))) {
      std::array<std::byte, 16> data;
      store_lane(wave, instruction.sources[1 + access].index, instruction.transfer, lane,
                 data.data());
      const U32 address = addresses[lane] + instruction.immediates[access];
      for (U32 done = 0; done < instruction.transfer.bytes; done += piece) {
        wave.block.shared.write(
            {address + done, piece, wave.index, lane_bit(lane), instruction.address}, &data[done],
            WriteKind::kPlain);
      }
    }
    count_conflicts(instruction, wave, LdsAccess::kWrite);
  }
}

void update(const Instruction& instruction, Wave& wave) {
  const Atomic& atomic = atomics()[instruction.immediates[1]];
  count_conflicts(instruction, wave, LdsAccess::kWrite);
  for (const int lane : Bits(wave.exec())) {
    std::array<U64, 2> operands{};
    for (int index = 1; index < instruction.source_count; ++index) {
      store_lane(wave, instruction.sources[index].index, instruction.transfer, lane,
                 reinterpret_cast<std::byte*>(&operands[index - 1]));
    }
    const SharedAccess access{
        wave.row(instruction.sources[0].index)[lane] + instruction.immediates[0], atomic.bytes,
        wave.index, lane_bit(lane), instruction.address};
    U64 old = 0;
    std::memcpy(&old, wave.block.shared.read_for_atomic(access), atomic.bytes);
    // Here the expected value comes first.
    const U64 updated = atomic.update(old, operands[atomic.compares ? 1 : 0], operands[0]);
    wave.block.shared.write(access, reinterpret_cast<const std::byte*>(&updated),
                            WriteKind::kAtomic);
    for (int word = 0; instruction.is_load && word < instruction.transfer.registers(); ++word) {
      wave.row(instruction.destination.index + word)[lane] = old >> 32 * word;
    }
  }
}

void take_operands(Decoder& decoder, int loaded_values, int stored_values) {
  Instruction& out = decoder.out;
  const int registers = out.transfer.registers();
  out.queue = Queue::kLds;
  if (loaded_values > 0) out.destination.index = decoder.take_loaded(loaded_values * registers);
  for (int index = 0; index <= stored_values; ++index) {
    decoder.add_source({.index = decoder.take_vectors(index == 0 ? 1 : registers)});
  }
  out.immediates[0] = decoder.take_number("offset");
}

// Such as ds_read_b64 or ds_write2st64_b32.
template <bool kReads, int kAccesses>
void decode_access(Decoder& decoder) {
  Instruction& out = decoder.out;
  const std::string_view name = decoder.mnemonic();
  out.run = kReads ? read<kAccesses> : write;
  out.transfer = find_transfer(decoder, name.substr(name.find('_', 3) + 1));
  take_operands(decoder, kReads ? kAccesses : 0, kReads ? 0 : kAccesses);
  if (kAccesses == 1) return;
  const int stride = out.transfer.bytes * (decoder.mentions("st64") ? 64 : 1);
  out.immediates[0] = stride * decoder.take_number("offset0");
  out.immediates[1] = stride * decoder.take_number("offset1");
}

template <Handler kRun, int kBytes>
void decode_transposed(Decoder& decoder) {
  decoder.out.run = kRun;
  decoder.out.transfer.bytes = kBytes;
  take_operands(decoder, 1, 0);
}

void decode_atomic(Decoder& decoder) {
  std::string name(decoder.mnemonic().substr(3));
  const bool returns = decoder.mentions("_rtn_");
  if (returns) name.erase(name.find("rtn_"), 4);
  const auto atomic = std::ranges::find(atomics(), name, &Atomic::lds_name);
  decoder.require(atomic != atomics().end());
  decoder.out.run = update;
  decoder.out.transfer.bytes = atomic->bytes;
  take_operands(decoder, returns ? 1 : 0, atomic->compares ? 2 : 1);
  decoder.out.immediates[1] = atomic - atomics().begin();
}

constexpr Opcode kOpcodes[] = {
    {"ds_read_*", decode_access<true, 1>},
    {"ds_read2*", decode_access<true, 2>},
    {"ds_write_*", decode_access<false, 1>},
    {"ds_write2*", decode_access<false, 2>},
    {"ds_read_b64_tr_b16", decode_transposed<read_transposed<U16>, 8>},
    {"ds_read_b64_tr_b8", decode_transposed<read_transposed<std::uint8_t>, 8>},
    {"ds_read_tr16_b128", decode_transposed<read_eights_transposed<U16>, 16>},
    {"ds_read_tr8_b64", decode_transposed<read_eights_transposed<std::uint8_t>, 8>},
    {"ds_*", decode_atomic},
};

}  // namespace

std::span<const Opcode> lds_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::amdgcn
