#include "tools/sim/amdgcn/wait_counters.h"

#include <algorithm>
#include <cstring>

#include "tools/sim/amdgcn/statement.h"
#include "tools/sim/core/fault.h"

namespace attngen::sim::amdgcn {
namespace {

// The manuals give each counter 6 bits, but gfx9's LGKMCNT 4. So these are the most that can be
// under way, and the oldest has ended by the time that another is issued.
constexpr std::size_t kMostInFlight = 63;
constexpr std::size_t kMostLdsInFlightOnGfx9 = 15;

using CopyData = std::array<std::byte, 16>;

CopyData read_source(const LdsCopy& copy, int lane) {
  CopyData data{};
  if (copy.source_bytes[lane] == data.size()) {
    std::memcpy(data.data(), copy.sources[lane], data.size());
  } else {
    std::copy_n(copy.sources[lane], copy.source_bytes[lane], data.begin());
  }
  return data;
}

SharedAccess destination(const Instruction& instruction, const LdsCopy& copy, int clock, int lane) {
  const std::uint32_t bytes = instruction.transfer.bytes;
  return {copy.lds_addresses[lane], bytes, clock, lane_bit(lane), instruction.address};
}

}  // namespace

WaitCounters::WaitCounters(Block& block, int wave)
    : block_(block), chip_(block.kernel.program->chip), wave_(wave) {
  const KernelSetup& setup = block.kernel.program->setup;
  const auto add_between = [&](int first, int end) {
    unallocated_.add({static_cast<Register>(first), static_cast<std::uint16_t>(end - first)});
  };
  add_between(kFirstVector + setup.vector_registers,
              chip_.has_32_lanes() ? kRegisterCount : kFirstAccumulator);
  if (chip_.has_32_lanes()) return;
  add_between(kFirstAccumulator + setup.accumulators, kRegisterCount);
}

void WaitCounters::clear() {
  for (auto* queue : {&vector_, &async_, &lds_, &unordered_}) queue->clear();
  copies_.clear();
  round_trips_ = 0;
  unusable_ = unallocated_;
}

std::deque<WaitCounters::Issued>& WaitCounters::queue_of(Queue kind) {
  return kind == Queue::kLds      ? lds_
         : kind == Queue::kScalar ? unordered_
         : kind == Queue::kAsync  ? async_
                                  : vector_;
}

void WaitCounters::issue(const Instruction& instruction) {
  const Queue kind = instruction.queue;
  std::deque<Issued>& queue = queue_of(kind);
  const bool is_short = kind == Queue::kLds && !chip_.has_32_lanes();
  if (kind != Queue::kScalar)
    retire(queue, (is_short ? kMostLdsInFlightOnGfx9 : kMostInFlight) - 1);
  if (instruction.loads.meets(unusable_)) {
    // A load may overwrite an earlier one only if the two end in order.
    RegisterSet others = unallocated_;
    for (const auto* other : {&vector_, &lds_, &unordered_}) {
      if (other == &queue && kind != Queue::kScalar && kind != Queue::kFlat) continue;
      for (const Issued& each : *other) others.add(each.instruction->loads);
    }
    if (instruction.loads.meets(others)) fail_use(instruction.loads);
  }

  // The lanes of a wave run in step, so its earlier accesses to LDS all precede this one.
  block_.ordering.sync_warp(wave_);
  const Issued issued{&instruction, block_.ordering.now()};
  queue.push_back(issued);
  if (kind == Queue::kFlat && instruction.is_load) {
    (chip_.has_split_counters() ? lds_ : unordered_).push_back(issued);
  }
  unusable_.add(instruction.loads);
}

void WaitCounters::begin_copy(const LdsCopy& copy) {
  Issued& issued = (chip_.has_32_lanes() ? async_ : vector_).back();
  for (const int lane : Bits(copy.lanes)) {
    block_.shared.write(destination(*issued.instruction, copy, wave_, lane),
                        read_source(copy, lane).data(), WriteKind::kInFlight);
  }
  issued.copies = true;
  copies_.push_back(copy);
}

// A barrier publishes a finished copy even while the wave has older LDS accesses under way. So
// copies have a clock of their own.
void WaitCounters::finish_copy(const Instruction& instruction) {
  const LdsCopy& copy = copies_.front();
  const int clock = block_.wave_count + wave_;
  for (const int lane : Bits(copy.lanes)) {
    std::byte* data = block_.shared.complete_copy(destination(instruction, copy, clock, lane));
    if (block_.options.copies_finish_early) continue;
    std::memcpy(data, read_source(copy, lane).data(), instruction.transfer.bytes);
  }
  copies_.pop_front();
  VectorClock finished{};
  block_.ordering.release(clock, finished);
  block_.ordering.acquire(wave_, finished);
}

bool WaitCounters::retire(std::deque<Issued>& queue, std::size_t most_left) {
  const auto is_load = [](const Issued& each) { return each.instruction->is_load; };
  bool ended_load = false;
  for (; queue.size() > most_left; queue.pop_front()) {
    ended_load |= is_load(queue.front());
    round_trips_ = std::max(round_trips_, queue.front().trips);
    if (queue.front().copies) finish_copy(*queue.front().instruction);
  }
  if (ended_load) find_unusable();
  return ended_load && async_.empty() && std::ranges::none_of(vector_, is_load);
}

void WaitCounters::find_unusable() {
  RegisterSet unusable = unallocated_;
  for (const auto* queue : {&vector_, &lds_, &unordered_}) {
    for (const Issued& each : *queue) unusable.add(each.instruction->loads);
  }
  unusable_ = unusable;
}

void WaitCounters::fail_use(const RegisterSet& used) const {
  const auto wait_for = [&](const std::deque<Issued>* queue) {
    if (!chip_.has_split_counters())
      return queue == &vector_ ? "s_waitcnt vmcnt" : "s_waitcnt lgkmcnt";
    return queue == &vector_ ? "s_wait_loadcnt" : queue == &lds_ ? "s_wait_dscnt" : "s_wait_kmcnt";
  };
  for (const auto* queue : {&unordered_, &lds_, &vector_}) {
    for (const Issued& each : *queue) {
      const Instruction& load = *each.instruction;
      const std::optional<Register> index = used.first_in(load.loads);
      if (!index) continue;
      throw Fault(FaultKind::kMissingWait, 0,
                  concat(name_of(*index, chip_), " is still being loaded by '", load.text, "' at ",
                         hex(load.address), ", which no ", wait_for(queue), " has covered"));
    }
  }
  throw Fault(FaultKind::kIllegalOperand, 0,
              concat(name_of(used.first_in(unallocated_).value(), chip_),
                     " is beyond the registers that the kernel descriptor allocates"));
}

}  // namespace attngen::sim::amdgcn
