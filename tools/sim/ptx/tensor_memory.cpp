#include "tools/sim/ptx/tensor_memory.h"

#include <algorithm>
#include <bit>

#include "tools/sim/core/fault.h"
#include "tools/sim/core/text.h"

namespace attngen::sim::ptx {
namespace {

constexpr std::uint32_t kLeastColumns = 32;

template <class... Parts>
[[noreturn]] void fail(FaultKind kind, const Parts&... message) {
  throw Fault(kind, 0, concat(message...));
}

Time first_after(const std::vector<Time>& times, Time time) {
  const auto found = std::ranges::upper_bound(times, time);
  return found == times.end() ? kNever : *found;
}

}  // namespace

TensorMemory::TensorMemory(Ordering& ordering, int warp_count, bool needs_fences)
    : ordering_(ordering), needs_fences_(needs_fences), warps_(warp_count) {}

std::uint32_t TensorMemory::allocate(std::uint32_t columns) {
  if (!may_allocate_) fail(FaultKind::kIllegalOperand, "the block has given up its permit");
  if (!std::has_single_bit(columns) || columns < kLeastColumns || columns > last_size_) {
    fail(FaultKind::kIllegalOperand, "tensor memory cannot give ", columns,
         " columns, but only a power of two from 32 to ", last_size_);
  }
  std::uint32_t first = 0;
  for (const auto& [start, size] : allocations_) {
    if (start < first + columns) first = start + size;
  }
  if (first + columns > kColumns)
    fail(FaultKind::kDeadlock, "tensor memory has no ", columns, " free columns");
  words_.resize(std::size_t{kLanes} * kColumns);
  cells_.resize(std::size_t{kLanes} / kBandLanes * kColumns);
  for (int lane = 0; lane < kLanes; ++lane)
    std::fill_n(&words_[lane * kColumns + first], columns, ~0U);
  allocations_[first] = last_size_ = columns;
  return first;
}

void TensorMemory::free(const Access& access, std::uint32_t address, std::uint32_t columns) {
  const auto found = allocations_.find(address);
  if (found == allocations_.end() || found->second != columns) {
    fail(FaultKind::kIllegalOperand, "tensor memory has no allocation of ", columns, " columns at ",
         hex(address));
  }
  for (std::uint32_t lane = 0; lane < kLanes; lane += kBandLanes) {
    for (std::uint32_t column = address; column < address + columns; ++column) {
      Cell& cell = cells_[lane / kBandLanes * kColumns + column];
      check_cell(cell, access, lane << 16 | column, /*writes=*/true);
      cell.write = {};
      cell.reads.clear();
    }
  }
  allocations_.erase(found);
}

void TensorMemory::end_block() {
  if (!allocations_.empty()) {
    fail(FaultKind::kIllegalOperand, "the block ends, but has not freed ",
         allocations_.begin()->second, " columns of tensor memory");
  }
  std::ranges::fill(warps_, WarpHistory{});
  last_size_ = kColumns;
  may_allocate_ = true;
}

void TensorMemory::check_order(const Access& earlier, const Access& access,
                               std::uint32_t address) const {
  if (earlier.time == 0) return;
  const auto lacks = [&](const char* what) {
    constexpr std::array kNames{"load", "store", "product"};
    fail(FaultKind::kMissingWait, "lane ", address >> 16, ", column ", address & 0xFFFF,
         " of tensor memory is used after warp ", earlier.warp, "'s ",
         kNames[static_cast<int>(earlier.kind)], " at line ", earlier.line, ", with no ", what,
         " between");
  };
  int clock = earlier.warp;
  Time ended = earlier.time;
  if (earlier.kind == Kind::kProduct) {
    if (earlier.warp == access.warp && access.pipeline == earlier.pipeline) return;
    clock = product_clock(earlier.warp);
  } else {
    const WarpHistory& other = warps_[earlier.warp];
    const auto waits = other.waits.find(earlier.kind);
    ended = waits == other.waits.end() ? kNever : first_after(waits->second, ended);
    if (ended == kNever) lacks("tcgen05.wait");
    if (earlier.warp == access.warp) return;
    if (ended > ordering_.known(access.warp, clock)) lacks("tcgen05.wait and barrier");
    if (needs_fences_) ended = first_after(other.fences, ended);
    if (ended > ordering_.known(access.warp, clock)) lacks("tcgen05.fence::before_thread_sync");
  }
  if (ended > ordering_.known(access.warp, clock)) lacks("wait for its tcgen05.commit");
  if (needs_fences_ && ended > warps_[access.warp].fenced[clock])
    lacks("tcgen05.fence::after_thread_sync");
}

void TensorMemory::check_cell(const Cell& cell, const Access& access, std::uint32_t address,
                              bool writes) const {
  check_order(cell.write, access, address);
  if (!writes) return;
  for (const Access& read : cell.reads) check_order(read, access, address);
}

std::uint32_t* TensorMemory::touch(const Access& access, std::uint32_t address, int columns,
                                   bool writes) {
  const std::uint32_t lane = address >> 16;
  const std::uint32_t first = address & 0xFFFF;
  if (lane % kBandLanes != 0)
    fail(FaultKind::kMisaligned, "lane ", lane, " of tensor memory is no multiple of 16");
  for (std::uint32_t column = first; column < first + columns;) {
    const auto after = allocations_.upper_bound(column);
    const std::uint32_t end =
        after == allocations_.begin() ? 0 : std::prev(after)->first + std::prev(after)->second;
    if (column >= end || lane >= kLanes) {
      fail(FaultKind::kOutOfBounds, "lane ", lane, ", column ", column,
           " of tensor memory is not allocated");
    }
    column = end;
  }
  for (int column = 0; column < columns; ++column) {
    Cell& cell = cells_[lane / kBandLanes * kColumns + first + column];
    check_cell(cell, access, address + column, writes);
    std::erase_if(cell.reads, [&](const Access& read) {
      return writes || (read.warp == access.warp && read.kind == access.kind);
    });
    (writes ? cell.write : cell.reads.emplace_back()) = access;
  }
  return &words_[lane * kColumns + first];
}

}  // namespace attngen::sim::ptx
