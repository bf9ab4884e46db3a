// tcgen05's allocation, loads, stores, waits and fences. tensor_product.cpp has the rest.
#include "tools/sim/ptx/elementwise.h"
#include "tools/sim/ptx/instructions/whole_warp.h"
#include "tools/sim/ptx/memory_access.h"
#include "tools/sim/ptx/opcodes.h"

namespace attngen::sim::ptx {
namespace {

using Kind = TensorMemory::Kind;

enum class Shape : std::uint8_t { k32x32b, k16x64b, k16x128b, k16x256b, k16x32bx2 };

struct Move {
  Shape shape;
  int columns;  // For each half, if there are two.
  int half_offset = 0;
  std::vector<Slot> registers;

  // Of a thread's register, from the address's.
  std::pair<int, int> lane_and_column(int thread, int index) const {
    const int group = thread / 4;
    switch (shape) {
      case Shape::k32x32b:
        return {thread, index};
      case Shape::k16x64b:
        return {group + 8 * (thread % 2), thread / 2 % 2 + 2 * index};
      case Shape::k16x128b:
        return {group + 8 * (index % 2), thread % 4 + 4 * (index / 2)};
      case Shape::k16x256b:
        return {group + 8 * (index / 2 % 2), 2 * (thread % 4) + index % 2 + 8 * (index / 4)};
      default:
        return {thread % 16, index + thread / 16 * half_offset};
    }
  }
};

std::uint32_t common_value(Warp& warp, Slot slot) {
  const std::uint32_t* words = warp.words(slot);
  if (const Mask other = lanes_where([&](int lane) { return words[lane] != words[0]; }); other != 0)
    throw Fault(FaultKind::kDivergence, first_lane(other), "the lanes have different operands");
  return words[0];
}

TensorMemory::Access access_of(Warp& warp, Kind kind) {
  return {kind, warp.index(), warp.line(), warp.block().ordering.advance()};
}

template <Kind kKind>
void move(const Instruction& instruction, Warp& warp, Mask active) {
  check_whole_warp(active);
  const auto& move = *static_cast<const Move*>(instruction.details.get());
  const std::uint32_t address = common_value(warp, instruction.address) + instruction.offset;
  const std::uint32_t lane = address >> 16;
  const std::uint32_t lanes = move.shape == Shape::k32x32b ? 32 : 16;
  const std::uint32_t own = warp.index() % kGroupWarps * kWarpSize;
  if (lane < own || lane + lanes > own + kWarpSize) {
    throw Fault(FaultKind::kOutOfBounds, 0,
                concat("lanes ", lane, " to ", lane + lanes - 1, " of tensor memory are outside ",
                       "this warp's quarter, which begins at ", own));
  }
  const auto touch = [&, access = access_of(warp, kKind)](std::uint32_t offset) {
    return warp.block().tensor_memory.touch(access, address + offset, move.columns,
                                            kKind == Kind::kStore);
  };
  std::uint32_t* first = touch(0);
  if (lanes > TensorMemory::kBandLanes) touch(TensorMemory::kBandLanes << 16);
  if (move.half_offset != 0) touch(move.half_offset);
  for (int index = 0; index < std::ssize(move.registers); ++index) {
    std::uint32_t* held = warp.words(move.registers[index]);
    for (int thread = 0; thread < kWarpSize; ++thread) {
      const auto [row, column] = move.lane_and_column(thread, index);
      std::uint32_t& word = first[row * TensorMemory::kColumns + column];
      kKind == Kind::kStore ? word = held[thread] : held[thread] = word;
    }
  }
}

void decode_move(Decoder& decoder, bool stores) {
  const int shape = decoder.require_one_of({"32x32b", "16x64b", "16x128b", "16x256b", "16x32bx2"});
  const int repeats =
      1 << decoder.require_one_of({"x1", "x2", "x4", "x8", "x16", "x32", "x64", "x128"});
  decoder.take_type({Type::kB32});
  Move result{static_cast<Shape>(shape), repeats * std::array{1, 2, 4, 8, 1}[shape]};
  const bool has_halves = result.shape == Shape::k16x32bx2;
  decoder.require_operands(has_halves ? 3 : 2);
  if (has_halves) result.half_offset = static_cast<int>(decoder.literal(stores ? 1 : 2));
  const int count = repeats * std::array{1, 1, 2, 4, 1}[shape];
  if (count > 128) decoder.refuse("moves more than 128 registers");
  for (const Operand& each : decoder.elements(stores ? decoder.operand_count() - 1 : 0, count)) {
    result.registers.push_back(stores ? decoder.source(each, Storage::kWord)
                                      : decoder.destination(each, Storage::kWord));
  }
  decoder.bind_address(decoder.operand(stores ? 0 : 1));
  decoder.out.details = std::make_shared<const Move>(std::move(result));
  decoder.out.run = stores ? move<Kind::kStore> : move<Kind::kLoad>;
}

void allocate(const Instruction& instruction, Warp& warp, Mask active) {
  check_whole_warp(active);
  const std::uint32_t address =
      warp.block().tensor_memory.allocate(common_value(warp, instruction.operands[0]));
  warp.block().shared.write(
      shared_access(warp, kAllLanes, addresses_of(instruction, warp)[0], sizeof(address)),
      reinterpret_cast<const std::byte*>(&address), WriteKind::kPlain);
}

void deallocate(const Instruction& instruction, Warp& warp, Mask active) {
  check_whole_warp(active);
  warp.block().tensor_memory.free(access_of(warp, Kind::kStore),
                                  common_value(warp, instruction.operands[0]),
                                  common_value(warp, instruction.operands[1]));
}

void relinquish(const Instruction& /*instruction*/, Warp& warp, Mask active) {
  check_whole_warp(active);
  warp.block().tensor_memory.relinquish();
}

template <Kind kKind>
void wait(const Instruction& /*instruction*/, Warp& warp, Mask active) {
  check_whole_warp(active);
  warp.block().tensor_memory.wait(warp.index(), kKind);
}

template <auto kFence>
void fence(const Instruction& /*instruction*/, Warp& warp, Mask /*active*/) {
  (warp.block().tensor_memory.*kFence)(warp.index());
}

void decode_allocation(Decoder& decoder) {
  Instruction& out = decoder.out;
  decoder.require("cta_group::1");
  const int which = decoder.require_one_of({"alloc", "dealloc", "relinquish_alloc_permit"});
  out.run = std::array<Handler, 3>{allocate, deallocate, relinquish}[which];
  if (out.run == relinquish) return decoder.require_operands(0);
  decoder.require_operands(2);
  decoder.take_type({Type::kB32});
  if (out.run == deallocate) {
    for (int i = 0; i < 2; ++i)
      out.operands[i] = decoder.source(decoder.operand(i), Storage::kWord);
    return;
  }
  out.mode.space = decoder.take_space();
  decoder.bind_address(decoder.operand(0));
  out.operands[0] = decoder.source(decoder.operand(1), Storage::kWord);
}

void decode_tcgen05(Decoder& decoder) {
  Instruction& out = decoder.out;
  if (decoder.target().sm / 10 != 10 || decoder.target().suffix == 0)
    decoder.refuse("needs sm_100a, or another target of its family");
  if (decoder.take("mma")) return decode_tensor_product(decoder);
  if (decoder.take("commit")) return decode_tensor_commit(decoder);
  if (const auto which =
          decoder.take_one_of({"fence::before_thread_sync", "fence::after_thread_sync"})) {
    out.run = which == 0 ? fence<&TensorMemory::fence_before_sync>
                         : fence<&TensorMemory::fence_after_sync>;
    return;
  }
  take_sync_aligned(decoder);
  if (const auto which = decoder.take_one_of({"ld", "st"})) return decode_move(decoder, which == 1);
  if (const auto which = decoder.take_one_of({"wait::ld", "wait::st"})) {
    out.run = which == 0 ? wait<Kind::kLoad> : wait<Kind::kStore>;
    return;
  }
  decode_allocation(decoder);
}

constexpr auto kOpcodes = std::to_array<Opcode>({{"tcgen05", decode_tcgen05}});

}  // namespace

std::span<const Opcode> tensor_memory_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::ptx
