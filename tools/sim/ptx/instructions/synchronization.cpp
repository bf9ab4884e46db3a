// Barriers, fences and traps.
#include "tools/sim/core/fault.h"
#include "tools/sim/core/text.h"
#include "tools/sim/ptx/opcodes.h"
#include "tools/sim/ptx/warp.h"

namespace attngen::sim::ptx {
namespace {

template <bool kWaits, bool kHasCount>
void block_barrier(const Instruction& instruction, Warp& warp, Mask active) {
  const int lane = first_lane(active);
  const std::uint32_t barrier = warp.words(instruction.operands[0])[lane];
  if (barrier >= kBarrierCount) {
    throw Fault(FaultKind::kIllegalOperand, lane, concat("there is no barrier ", barrier));
  }
  const std::uint32_t threads = kHasCount ? warp.words(instruction.operands[1])[lane] : 0;
  if (threads % kWarpSize != 0 || (kHasCount && threads == 0)) {
    throw Fault(FaultKind::kIllegalOperand, lane,
                concat("a barrier cannot count ", threads, " threads, only whole warps"));
  }
  warp.block().scheduler.arrive(warp.index(), static_cast<int>(barrier),
                                static_cast<int>(threads / kWarpSize), kWaits);
}

void warp_barrier(const Instruction& instruction, Warp& warp, Mask active) {
  Ordering& ordering = warp.block().ordering;
  while (active != 0) {
    const Mask members = warp.words(instruction.members)[first_lane(active)];
    if ((warp.live_lanes() & ~members) == 0) {
      ordering.sync_warp(warp.index());
    } else {
      ordering.sync_lanes(warp.index(), members);
    }
    active &= ~members;
  }
}

void decode_barrier(Decoder& decoder) {
  Instruction& out = decoder.out;
  if (decoder.take("warp")) {
    decoder.require("sync");
    decoder.require_operands(1);
    out.run = warp_barrier;
    return decoder.bind_members(decoder.operand(0));
  }
  decoder.take("cta");
  decoder.take("aligned");
  const bool waits = decoder.require_one_of({"sync", "arrive"}) == 0;
  out.operands[0] = decoder.source(decoder.operand(0), Storage::kWord);
  if (waits && decoder.operand_count() == 1) {
    out.run = block_barrier<true, false>;
  } else {
    decoder.require_operands(2);
    out.operands[1] = decoder.source(decoder.operand(1), Storage::kWord);
    out.run = waits ? block_barrier<true, true> : block_barrier<false, true>;
  }
  decoder.bind_whole_warp(Flow::kBarrier);
}

void fence_proxy(const Instruction& /*instruction*/, Warp& warp, Mask /*active*/) {
  warp.block().ordering.fence_proxy(warp.index());
}

// Every access takes effect at once, in program order. A fence alone orders no two threads, so it
// does not satisfy the race check either.
void decode_fence(Decoder& decoder) {
  if (decoder.take("proxy")) {
    decoder.require("async");
    decoder.require_sm(90);
    const bool only_global = decoder.take_one_of({"global", "shared::cta", "shared::cluster"}) == 0;
    decoder.out.run = only_global ? do_nothing : fence_proxy;
    return;
  }
  decoder.take("mbarrier_init");
  decoder.take_one_of({"sc", "acq_rel", "acquire", "release"});
  decoder.require_one_of({"cta", "cluster", "gpu", "gl", "sys"});
  decoder.out.run = do_nothing;
}

void wait_for_last_kernel(const Instruction& /*instruction*/, Warp& warp, Mask active) {
  warp.early_lanes &= ~active;
}

void decode_grid_dependency(Decoder& decoder) {
  decoder.require_sm(90);
  const bool waits = decoder.require_one_of({"wait", "launch_dependents"}) == 0;
  decoder.out.run = waits ? wait_for_last_kernel : do_nothing;
}

void decode_sleep(Decoder& decoder) {
  decoder.take_type({Type::kU32});
  decoder.source(decoder.operand(0), Storage::kWord);
  decoder.out.run = do_nothing;
}

void trap(const Instruction& /*instruction*/, Warp& /*warp*/, Mask active) {
  throw Fault(FaultKind::kTrap, first_lane(active), "the kernel ran a trap instruction");
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"bar", decode_barrier},
    {"barrier", decode_barrier},
    {"fence", decode_fence},
    {"membar", decode_fence},
    {"griddepcontrol", decode_grid_dependency},
    {"nanosleep", decode_sleep},
    {"trap", [](Decoder& decoder) { decoder.out.run = trap; }},
});

}  // namespace

std::span<const Opcode> synchronization_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::ptx
