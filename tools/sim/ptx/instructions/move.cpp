// mov, with its packing and unpacking, and the conversions of addresses.
#include "tools/sim/ptx/elementwise.h"
#include "tools/sim/ptx/opcodes.h"

namespace attngen::sim::ptx {
namespace {

using Word = std::uint32_t;

template <class T>
T copy(T value) {
  return value;
}

// In both directions operand 0 is the whole, and its `count` parts follow, lowest first.
template <class Whole>
void pack(const Instruction& instruction, Warp& warp, Mask active) {
  const int part_bits = bits_of(instruction.mode.type) / instruction.mode.count;
  const Word mask = ~Word{0} >> (32 - part_bits);
  LaneArray<Whole> whole{};
  for (int part = 0; part < instruction.mode.count; ++part) {
    const Word* row = warp.words(instruction.operands[1 + part]);
    for (int lane = 0; lane < kWarpSize; ++lane)
      whole[lane] |= Whole{row[lane] & mask} << part * part_bits;
  }
  write_lanes(warp, instruction.operands[0], whole, active);
}

template <class Whole>
void unpack(const Instruction& instruction, Warp& warp, Mask active) {
  const int part_bits = bits_of(instruction.mode.type) / instruction.mode.count;
  LaneArray<Whole> whole;
  std::memcpy(whole.data(), warp.words(instruction.operands[0]), sizeof(whole));
  for (int part = 0; part < instruction.mode.count; ++part) {
    write_each(warp, instruction.operands[1 + part], active,
               [&](int lane) { return static_cast<Word>(whole[lane] >> part * part_bits); });
  }
}

void decode_move(Decoder& decoder) {
  Instruction& out = decoder.out;
  const Type type = out.mode.type = decoder.take_type();
  decoder.require_operands(2);
  if (type == Type::kPred) return bind<copy<bool>>(decoder);
  const bool packs = decoder.operand(1).parts.size() > 1;
  const std::vector<Operand>& parts = decoder.operand(packs ? 1 : 0).parts;
  if (parts.size() <= 1) {
    out.is_plain_move = true;
    return with_stored_type(type, [&]<class T>(T) { bind<copy<T>>(decoder); });
  }
  if (parts.size() != 2 && parts.size() != 4) decoder.refuse("needs 2 or 4 parts");
  out.mode.count = parts.size();
  out.operands[0] = packs ? decoder.destination(decoder.operand(0), storage_of(type))
                          : decoder.source(decoder.operand(1), storage_of(type));
  for (std::size_t part = 0; part < parts.size(); ++part) {
    out.operands[1 + part] = packs ? decoder.source(parts[part], Storage::kWord)
                                   : decoder.destination(parts[part], Storage::kWord);
  }
  with_stored_type(type, [&]<class T>(T) { out.run = packs ? pack<T> : unpack<T>; });
}

std::uint64_t to_generic(const Mode& mode, std::uint64_t address) {
  return address + window_of(mode.space);
}

std::uint64_t from_generic(const Mode& mode, std::uint64_t address) {
  return address - window_of(mode.space);
}

void decode_convert_address(Decoder& decoder) {
  const bool to_space = decoder.take("to");
  decoder.out.mode.space = decoder.take_space();
  if (decoder.out.mode.space == Space::kGeneric) decoder.unsupported();
  decoder.take_type({Type::kU64});
  to_space ? bind<from_generic>(decoder) : bind<to_generic>(decoder);
}

bool is_in_space(const Mode& mode, std::uint64_t address) {
  return space_of(address) == mode.space;
}

void decode_is_in_space(Decoder& decoder) {
  decoder.out.mode.space = decoder.take_space();
  bind<is_in_space>(decoder);
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"mov", decode_move},
    {"cvta", decode_convert_address},
    {"isspacep", decode_is_in_space},
});

}  // namespace

std::span<const Opcode> move_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::ptx
