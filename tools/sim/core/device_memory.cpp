#include "tools/sim/core/device_memory.h"

#include <cstring>
#include <iterator>
#include <new>

#include "tools/sim/core/text.h"

namespace attngen::sim {
namespace {

constexpr std::uint64_t kAlignmentBytes = 256;  // All that the vendors promise.
constexpr std::uint64_t kGapBytes = std::uint64_t{1} << 33;
constexpr std::uint64_t kLargestPoisonedBytes = std::uint64_t{4} << 20;
constexpr std::uint64_t kAddressLimit = std::uint64_t{1} << 48;  // AMD's buffer addresses end here.

std::uint64_t span_of(std::uint64_t bytes) { return (bytes / kGapBytes + 2) * kGapBytes; }

}  // namespace

// Addresses rise until they run out, and then start again, passing over those still in use.
std::uint64_t DeviceMemory::take_boundary(std::uint64_t bytes) {
  for (int wraps = 0; wraps < 2;) {
    const std::uint64_t boundary = next_boundary_;
    const std::uint64_t end = boundary + span_of(bytes);
    if (end > kAddressLimit) {
      next_boundary_ = kFirstBoundary;
      ++wraps;
      continue;
    }
    const auto after = allocations_.lower_bound(end - kAlignmentBytes);
    const Allocation* last = after != allocations_.begin() ? &std::prev(after)->second : nullptr;
    const std::uint64_t last_end =
        last ? (last->base / kAlignmentBytes + 1) * kAlignmentBytes + span_of(last->size_bytes) : 0;
    next_boundary_ = last_end > boundary ? last_end : end;
    if (last_end <= boundary) return boundary;
  }
  throw std::bad_alloc();
}

const Allocation& DeviceMemory::allocate(std::uint64_t bytes) {
  // Starting just below a multiple of 2^32 exposes address arithmetic that drops a carry.
  const std::uint64_t base = take_boundary(bytes) - kAlignmentBytes;
  const Allocation& allocation = allocations_.try_emplace(base, base, bytes).first->second;
  used_bytes_ += bytes;
  // Fresh device memory holds anything. Large allocations stay untouched, and so stay free.
  if (bytes <= kLargestPoisonedBytes) std::memset(allocation.host, 0xFF, bytes);
  return allocation;
}

const Allocation& DeviceMemory::map(std::byte* host, std::uint64_t bytes) {
  const std::uint64_t offset = reinterpret_cast<std::uintptr_t>(host) % kAlignmentBytes;
  const std::uint64_t base = take_boundary(bytes) - kAlignmentBytes + offset;
  used_bytes_ += bytes;
  return allocations_.try_emplace(base, base, bytes, host).first->second;
}

void DeviceMemory::free(std::uint64_t base) {
  used_bytes_ -= allocations_.at(base).size_bytes;
  allocations_.erase(base);
}

const Allocation* DeviceMemory::find(std::uint64_t address, std::uint64_t bytes) const {
  const auto after = allocations_.upper_bound(address);
  if (after == allocations_.begin()) return nullptr;
  const Allocation& candidate = std::prev(after)->second;
  return candidate.holds(address, bytes) ? &candidate : nullptr;
}

std::string DeviceMemory::describe(std::uint64_t address) const {
  const auto after = allocations_.upper_bound(address + kGapBytes / 2);
  if (after != allocations_.begin()) {
    const Allocation& near = std::prev(after)->second;
    const auto offset = static_cast<std::int64_t>(address - near.base);
    if (offset < static_cast<std::int64_t>(near.size_bytes + kGapBytes / 2)) {
      return concat(hex(address), ", offset ", offset, " of the ", near.size_bytes,
                    "-byte allocation at ", hex(near.base));
    }
  }
  return concat(hex(address), ", which is near no allocation");
}

}  // namespace attngen::sim
