// ld and st, and the cache hints around them.
#include <algorithm>

#include "tools/sim/ptx/elementwise.h"
#include "tools/sim/ptx/memory_access.h"
#include "tools/sim/ptx/opcodes.h"

namespace attngen::sim::ptx {
namespace {

// Sign-extends a signed element, since a register may be wider than what is loaded into it.
template <class Element>
void write_element(const Instruction& instruction, Warp& warp, int index, int lane,
                   const std::byte* vector) {
  Element value;
  std::memcpy(&value, vector + index * sizeof(Element), sizeof(Element));
  const std::uint64_t bits = extend(instruction.mode.type, value);
  if (instruction.mode.wide_data) {
    warp.doubles(instruction.operands[index])[lane] = bits;
  } else {
    warp.words(instruction.operands[index])[lane] = static_cast<std::uint32_t>(bits);
  }
}

template <class Element>
void load(const Instruction& instruction, Warp& warp, Mask active) {
  const int count = instruction.mode.count;
  const auto places = locate_loads(instruction, warp, active, count * sizeof(Element));
  const bool fills_register = sizeof(Element) == (instruction.mode.wide_data ? 8 : 4);
  for (int index = 0; index < count; ++index) {
    auto* row = reinterpret_cast<Element*>(warp.words(instruction.operands[index]));
    for (const int lane : Bits(active)) {
      if (fills_register) {
        std::memcpy(row + lane, places[lane] + index * sizeof(Element), sizeof(Element));
      } else {
        write_element<Element>(instruction, warp, index, lane, places[lane]);
      }
    }
  }
}

// Every warp starts by loading its parameters, so this is most of what an idle block costs.
template <class Element>
void load_named_parameter(const Instruction& instruction, Warp& warp, Mask active) {
  const int first = first_lane(active);
  const std::byte* place = locate_private(warp, Space::kParam, first, instruction.offset,
                                          instruction.mode.count * sizeof(Element));
  for (int index = 0; index < instruction.mode.count; ++index) {
    const Slot slot = instruction.operands[index];
    write_element<Element>(instruction, warp, index, first, place);
    if (instruction.mode.wide_data) {
      write_each(warp, slot, active, [value = warp.doubles(slot)[first]](int) { return value; });
    } else {
      write_each(warp, slot, active, [value = warp.words(slot)[first]](int) { return value; });
    }
  }
}

template <class Element>
void store(const Instruction& instruction, Warp& warp, Mask active) {
  LaneData data;
  for (int index = 0; index < instruction.mode.count; ++index) {
    const Slot slot = instruction.operands[index];
    for (const int lane : Bits(active)) {
      const auto value = static_cast<Element>(instruction.mode.wide_data ? warp.doubles(slot)[lane]
                                                                         : warp.words(slot)[lane]);
      std::memcpy(&data[lane][index * sizeof(Element)], &value, sizeof(Element));
    }
  }
  store_lanes(instruction, warp, active, instruction.mode.count * sizeof(Element), data);
}

template <class Visit>
Handler by_element_size(Type type, Visit visit) {
  if (bits_of(type) == 8) return visit(std::uint8_t{});
  if (bits_of(type) == 16) return visit(std::uint16_t{});
  return bits_of(type) == 32 ? visit(std::uint32_t{}) : visit(std::uint64_t{});
}

// Binds all but the address. Caches are not simulated and blocks run one at a time, so hints and
// memory orders change nothing.
void bind_data(Decoder& decoder, std::size_t operand_index, bool loads) {
  Mode& mode = decoder.out.mode;
  decoder.take_one_of({"weak", "volatile", "relaxed", loads ? "acquire" : "release"});
  decoder.take_one_of({"cta", "gpu", "sys"});
  decoder.take_one_of({"ca", "cg", "cs", "lu", "cv", "wb", "wt"});
  decoder.take_one_of({"L1::evict_normal", "L1::evict_unchanged", "L1::evict_first",
                       "L1::evict_last", "L1::no_allocate"});
  decoder.take_one_of({"L2::64B", "L2::128B", "L2::256B"});
  decoder.require_operands(decoder.take("L2::cache_hint") ? 3 : 2);
  mode.space = decoder.take_space();
  mode.count = 1 << (decoder.take_one_of({"v2", "v4", "v8"}).value_or(-1) + 1);
  mode.type = decoder.take_type();
  const std::uint32_t bytes = mode.count * bits_of(mode.type) / 8;
  if (mode.type == Type::kPred ||
      bytes > (mode.space == Space::kGlobal ? kWidestAccessBytes : 16)) {
    decoder.unsupported();
  }
  if (bytes > 16) decoder.require_sm(100);

  const std::span<const Operand> data = decoder.elements(operand_index, mode.count);
  mode.wide_data = bits_of(mode.type) == 64 || std::ranges::any_of(data, [&](const Operand& each) {
                     return decoder.register_storage(each) == Storage::kDouble;
                   });
  const Storage storage = mode.wide_data ? Storage::kDouble : Storage::kWord;
  for (int index = 0; index < mode.count; ++index) {
    decoder.out.operands[index] =
        loads ? decoder.destination(data[index], storage) : decoder.source(data[index], storage);
  }
}

void decode_load(Decoder& decoder) {
  decoder.take("nc");
  bind_data(decoder, 0, true);
  const bool named = decoder.bind_address(decoder.operand(1));
  decoder.out.run = by_element_size(decoder.out.mode.type, [&]<class T>(T) -> Handler {
    return named && decoder.out.mode.space == Space::kParam ? load_named_parameter<T> : load<T>;
  });
}

void decode_store(Decoder& decoder) {
  bind_data(decoder, 1, false);
  decoder.bind_address(decoder.operand(0));
  decoder.out.run =
      by_element_size(decoder.out.mode.type, []<class T>(T) -> Handler { return store<T>; });
}

// A policy is opaque, and only caches look at it.
void decode_create_policy(Decoder& decoder) {
  decoder.require("fractional");
  decoder.require_one_of(
      {"L2::evict_last", "L2::evict_normal", "L2::evict_first", "L2::evict_unchanged"});
  decoder.take_one_of({"L2::evict_first", "L2::evict_unchanged"});
  decoder.take_type({Type::kB64});
  decoder.destination(decoder.operand(0), Storage::kDouble);
  decoder.out.run = do_nothing;
}

// A prefetch of a bad address does not fault, and it moves no bytes to a thread.
void decode_prefetch(Decoder& decoder) {
  decoder.out.mode.space = decoder.take_space();
  decoder.require_one_of({"L1", "L2", "L2::evict_last", "L2::evict_normal", "tensormap"});
  decoder.bind_address(decoder.operand(0));
  decoder.out.run = do_nothing;
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"ld", decode_load},
    {"ldu", decode_load},
    {"st", decode_store},
    {"createpolicy", decode_create_policy},
    {"prefetch", decode_prefetch},
});

}  // namespace

std::span<const Opcode> load_store_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::ptx
