// cp.async and its groups.
#include <algorithm>

#include "tools/sim/core/text.h"
#include "tools/sim/ptx/elementwise.h"
#include "tools/sim/ptx/instructions/mbarrier.h"
#include "tools/sim/ptx/opcodes.h"

namespace attngen::sim::ptx {
namespace {

enum CopyOperand { kSourceBase, kSourceOffset, kSourceBytes };

void fetch(const CopyBatch& batch, int lane, std::byte* into) {
  const std::uint32_t bytes = batch.source_bytes[lane];
  if (bytes == 16) {
    std::memcpy(into, batch.source[lane], 16);  // The usual size, which a constant makes inline.
    return;
  }
  std::memset(into, 0, batch.bytes);
  if (bytes > 0) std::memcpy(into, batch.source[lane], bytes);
}

void start_copy(const Instruction& instruction, Warp& warp, Mask active) {
  CopyBatch& batch = warp.copies().batches.emplace_back();
  batch.lanes = active;
  batch.serial = warp.copies().started_batches++;
  batch.bytes = instruction.mode.count;
  batch.group = warp.copies().committed_groups;
  Addresses sources;
  for (int lane = 0; lane < kWarpSize; ++lane) {
    sources[lane] = warp.doubles(instruction.operands[kSourceBase])[lane] +
                    warp.doubles(instruction.operands[kSourceOffset])[lane];
    batch.source_bytes[lane] = warp.words(instruction.operands[kSourceBytes])[lane];
  }
  const Mask too_long =
      active & lanes_where([&](int lane) { return batch.source_bytes[lane] > batch.bytes; });
  if (too_long != 0) {
    throw Fault(FaultKind::kIllegalOperand, first_lane(too_long),
                concat("a source size of ", batch.source_bytes[first_lane(too_long)],
                       " exceeds the copy's ", batch.bytes, " bytes"));
  }
  const Mask reading = active & lanes_where([&](int lane) { return batch.source_bytes[lane] > 0; });
  resolve_global(
      warp, {Direction::kRead, reading, sources.data(), batch.bytes, batch.source_bytes.data()},
      batch.source);

  // The bytes are written now, and written again at the wait if copies finish late. In between, any
  // access to them is a fault.
  const Addresses destinations = addresses_of(instruction, warp);
  for (const int lane : Bits(active)) {
    std::array<std::byte, 16> data;
    fetch(batch, lane, data.data());
    batch.destination[lane] = static_cast<std::uint32_t>(destinations[lane]);
    warp.block().shared.write(shared_access(warp, lane_bit(lane), destinations[lane], batch.bytes),
                              data.data(), WriteKind::kInFlight);
  }
  count_conflicts(instruction, warp, destinations, active, batch.bytes);
}

void commit_group(const Instruction& /*instruction*/, Warp& warp, Mask active) {
  auto& committed = warp.copies().committed_groups;
  for (int lane = 0; lane < kWarpSize; ++lane) committed[lane] += active >> lane & 1;
}

// Finishes the copies of the lanes that `is_due(batch)` gives, under this clock.
template <class IsDue>
void finish_copies(Warp& warp, int clock, IsDue is_due) {
  CopyQueue& queue = warp.copies();
  for (CopyBatch& batch : queue.batches) {
    const Mask done = batch.lanes & is_due(batch);
    for (const int lane : Bits(done)) {
      std::byte* into = warp.block().shared.complete_copy(
          {batch.destination[lane], batch.bytes, clock, lane_bit(lane), warp.line()});
      if (!warp.block().options.copies_finish_early) fetch(batch, lane, into);
    }
    batch.lanes &= ~done;
  }
  std::erase_if(queue.batches, [](const CopyBatch& batch) { return batch.lanes == 0; });
}

void wait_group(const Instruction& instruction, Warp& warp, Mask active) {
  const std::uint32_t allowed_groups = warp.words(instruction.operands[0])[0];
  const auto& committed = warp.copies().committed_groups;
  finish_copies(warp, warp.index(), [&](const CopyBatch& batch) {
    return active & lanes_where([&](int lane) {
             return committed[lane] - batch.group[lane] > allowed_groups;
           });
  });
}

// Each thread arrives once its copies so far have finished.
template <bool kAddsArrival>
void arrive_when_finished(const Instruction& instruction, Warp& warp, Mask active) {
  Mbarriers& mbarriers = warp.block().mbarriers;
  const Addresses addresses = addresses_of(instruction, warp);
  const int clock = warp.block().copy_clock(warp.index());
  for (const int lane : Bits(active)) {
    const SharedAccess access = mbarrier_access(instruction, warp, lane_bit(lane), addresses[lane]);
    const auto finish = [&warp, clock, lane, started = warp.copies().started_batches] {
      finish_copies(warp, clock, [&](const CopyBatch& batch) {
        return batch.serial < started ? Mask{1} << lane : 0;
      });
    };
    if (kAddsArrival) mbarriers.expect_arrivals(access, 1);
    mbarriers.complete_on(access, {clock, 0, 1, finish});
  }
}

std::uint32_t size_unless_ignored(bool ignored, std::uint32_t bytes) { return ignored ? 0 : bytes; }

Slot source_size(Decoder& decoder, bool given) {
  const Slot whole = decoder.constant(Storage::kWord, decoder.out.mode.count);
  if (!given) return whole;
  if (decoder.register_storage(decoder.operand(3)) != Storage::kPredicate) {
    return decoder.source(decoder.operand(3), Storage::kWord);
  }
  const Slot size = decoder.temporary(Storage::kWord);
  decoder.emit_step(
      {.run = Elementwise<size_unless_ignored>::run,
       .operands = {size, decoder.source(decoder.operand(3), Storage::kPredicate), whole}});
  return size;
}

void decode_copy(Decoder& decoder) {
  Instruction& out = decoder.out;
  const bool bypasses_l1 = decoder.require_one_of({"ca", "cg"}) == 1;
  decoder.require_one_of({"shared", "shared::cta"});
  decoder.require("global");
  decoder.take_one_of({"L2::64B", "L2::128B", "L2::256B"});
  const std::size_t operands = decoder.operand_count() - (decoder.take("L2::cache_hint") ? 1 : 0);
  if (operands != 3 && operands != 4) decoder.refuse("has the wrong number of operands");
  const std::uint64_t bytes = decoder.literal(2);
  if (bytes != 16 && (bypasses_l1 || (bytes != 4 && bytes != 8))) {
    decoder.refuse(concat("cannot copy ", bytes, " bytes"));
  }
  out.mode.count = bytes;

  out.mode.space = Space::kGlobal;
  const bool named = decoder.bind_address(decoder.operand(1));
  if (!named && !out.mode.wide_address) decoder.refuse("needs a 64-bit global address");
  out.operands[kSourceBase] = named ? decoder.constant(Storage::kDouble, 0) : out.address;
  out.operands[kSourceOffset] = decoder.constant(Storage::kDouble, out.offset);
  out.operands[kSourceBytes] = source_size(decoder, operands == 4);
  out.mode.space = Space::kShared;
  decoder.bind_address(decoder.operand(0));
  out.run = start_copy;
}

void decode_cp(Decoder& decoder) {
  decoder.require("async");
  if (decoder.take("bulk")) return decode_bulk_copy(decoder);
  if (decoder.take("mbarrier")) {
    decoder.require("arrive");
    decoder.out.run =
        decoder.take("noinc") ? arrive_when_finished<false> : arrive_when_finished<true>;
    bind_mbarrier(decoder, 0);
  } else if (decoder.take("commit_group")) {
    decoder.out.run = commit_group;
  } else if (decoder.take("wait_group")) {
    decoder.out.run = wait_group;
    decoder.out.operands[0] = decoder.constant(Storage::kWord, decoder.literal(0));
  } else if (decoder.take("wait_all")) {
    decoder.emit_step({.run = commit_group});
    decoder.out.run = wait_group;
    decoder.out.operands[0] = decoder.constant(Storage::kWord, 0);
  } else {
    decode_copy(decoder);
  }
  decoder.require_sm(80);
}

constexpr auto kOpcodes = std::to_array<Opcode>({{"cp", decode_cp}});

}  // namespace

std::span<const Opcode> async_copy_opcodes() { return kOpcodes; }

}  // namespace attngen::sim::ptx
