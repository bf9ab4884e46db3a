// The mbarrier instructions.
#include "tools/sim/ptx/instructions/mbarrier.h"

#include "tools/sim/core/text.h"
#include "tools/sim/ptx/elementwise.h"
#include "tools/sim/ptx/opcodes.h"

namespace attngen::sim::ptx {
namespace {

enum MbarrierOperand { kResult, kValue };

// A wait that fails again within this many instructions is a spin, which only another warp can end.
constexpr std::uint64_t kLongestSpin = 8;

// Calls `act(mbarriers, access, value)` for each lane in turn.
template <class Act>
void for_each_lane(const Instruction& instruction, Warp& warp, Mask active, Act act) {
  const Addresses addresses = addresses_of(instruction, warp);
  for (const int lane : Bits(active)) {
    act(warp.block().mbarriers, mbarrier_access(instruction, warp, lane_bit(lane), addresses[lane]),
        warp.words(instruction.operands[kValue])[lane]);
  }
}

void initialize(const Instruction& instruction, Warp& warp, Mask active) {
  for_each_lane(instruction, warp, active, std::mem_fn(&Mbarriers::initialize));
}

void expect_bytes(const Instruction& instruction, Warp& warp, Mask active) {
  for_each_lane(instruction, warp, active, std::mem_fn(&Mbarriers::expect_bytes));
}

void invalidate(const Instruction& instruction, Warp& warp, Mask active) {
  for_each_lane(
      instruction, warp, active,
      [](Mbarriers& all, const SharedAccess& access, std::uint32_t) { all.invalidate(access); });
}

bool is_ordered(const Instruction& instruction) { return instruction.mode.variant == 0; }

template <bool kExpectsBytes>
void arrive(const Instruction& instruction, Warp& warp, Mask active) {
  for_each_lane(instruction, warp, active,
                [&](Mbarriers& all, const SharedAccess& access, std::uint32_t value) {
                  if (kExpectsBytes) all.expect_bytes(access, value);
                  warp.doubles(instruction.operands[kResult])[first_lane(access.lanes)] =
                      all.arrive(access, kExpectsBytes ? 1 : value, is_ordered(instruction));
                });
}

// `Phase` is a parity, or the state that an arrival gave, which here is its phase.
template <class Phase>
void wait(const Instruction& instruction, Warp& warp, Mask active) {
  Block& block = warp.block();
  const Addresses addresses = addresses_of(instruction, warp);
  const auto phase = [&](int lane) {
    return lane_value<Phase>(warp.words(instruction.operands[kValue]), lane);
  };
  for (Mask left = active; left != 0;) {
    const int first = first_lane(left);
    const Mask lanes = left & lanes_where([&](int lane) {
                         return addresses[lane] == addresses[first] && phase(lane) == phase(first);
                       });
    const SharedAccess access = mbarrier_access(instruction, warp, lanes, addresses[first]);
    const bool over = block.mbarriers.has_completed(access, phase(first), is_ordered(instruction));
    write_predicate(warp, instruction.operands[kResult], over ? kAllLanes : 0, lanes);
    left &= ~lanes;

    const FailedWait last = std::exchange(
        warp.failed_wait(), {over ? nullptr : &instruction, block.work.warp_instructions});
    if (!over && last.instruction == &instruction && lanes == active &&
        block.work.warp_instructions - last.issued <= kLongestSpin) {
      block.mbarriers.sleep_on(access);
    }
  }
}

void take_ordering(Decoder& decoder, std::string_view ordered) {
  decoder.out.mode.variant = decoder.take_one_of({ordered, "relaxed"}).value_or(0);
  decoder.take_one_of({"cta", "cluster"});
}

void bind_value(Decoder& decoder, std::size_t index, Storage storage = Storage::kWord) {
  decoder.out.operands[kValue] = decoder.source(decoder.operand(index), storage);
}

void decode_arrive(Decoder& decoder) {
  const bool expects = decoder.take("expect_tx");
  const bool has_value = expects || decoder.operand_count() > 2;
  take_ordering(decoder, "release");
  decoder.require_operands(has_value ? 3 : 2);
  decoder.out.operands[kResult] = decoder.destination(decoder.operand(0), Storage::kDouble);
  decoder.out.operands[kValue] = decoder.constant(Storage::kWord, 1);
  if (has_value) {
    decoder.require_sm(90);
    bind_value(decoder, 2);
  }
  decoder.out.run = expects ? arrive<true> : arrive<false>;
  bind_mbarrier(decoder, 1);
}

void decode_wait(Decoder& decoder, bool may_suspend) {
  if (may_suspend) decoder.require_sm(90);
  const bool by_parity = decoder.take("parity");
  take_ordering(decoder, "acquire");
  decoder.require_operands(may_suspend && decoder.operand_count() == 4 ? 4 : 3);  // A time limit.
  decoder.out.operands[kResult] = decoder.destination(decoder.operand(0), Storage::kPredicate);
  bind_value(decoder, 2, by_parity ? Storage::kWord : Storage::kDouble);
  decoder.out.run = by_parity ? wait<std::uint32_t> : wait<std::uint64_t>;
  decoder.out.flow = Flow::kMaySleep;
  bind_mbarrier(decoder, 1);
}

void decode_mbarrier(Decoder& decoder) {
  decoder.require_sm(80);
  if (decoder.take("arrive")) return decode_arrive(decoder);
  if (const auto kind = decoder.take_one_of({"test_wait", "try_wait"})) {
    return decode_wait(decoder, *kind == 1);
  }
  if (decoder.take("inval")) {
    decoder.require_operands(1);
    decoder.out.run = invalidate;
    return bind_mbarrier(decoder, 0);
  }
  const bool expects = decoder.require_one_of({"init", "expect_tx"}) == 1;
  if (expects) {
    decoder.require_sm(90);
    take_ordering(decoder, "relaxed");
  }
  decoder.require_operands(2);
  bind_value(decoder, 1);
  decoder.out.run = expects ? expect_bytes : initialize;
  bind_mbarrier(decoder, 0);
}

constexpr auto kOpcodes = std::to_array<Opcode>({{"mbarrier", decode_mbarrier}});

}  // namespace

// A block is its own cluster here.
void bind_mbarrier(Decoder& decoder, std::size_t index) {
  const bool shared = decoder.take_one_of({"shared", "shared::cta", "shared::cluster"}).has_value();
  decoder.out.mode.space = shared ? Space::kShared : Space::kGeneric;
  decoder.take_type({Type::kB64});
  decoder.bind_address(decoder.operand(index));
}

SharedAccess mbarrier_access(const Instruction& instruction, const Warp& warp, LaneMask lanes,
                             std::uint64_t address) {
  if (instruction.mode.space != Space::kShared && space_of(address) != Space::kShared) {
    throw Fault(FaultKind::kIllegalOperand, first_lane(lanes),
                concat("an mbarrier must be in shared memory, and not at ", hex(address)));
  }
  return shared_access(warp, lanes, address, sizeof(std::uint64_t));
}

std::span<const Opcode> mbarrier_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::ptx
