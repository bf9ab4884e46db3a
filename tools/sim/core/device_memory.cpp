#include "tools/sim/core/device_memory.h"

#include <cstring>
#include <iterator>

#include "tools/sim/core/text.h"

namespace attngen::sim {
namespace {

constexpr std::uint64_t kAlignmentBytes = 256;  // All that the vendors promise.
constexpr std::uint64_t kGapBytes = std::uint64_t{1} << 33;
constexpr std::uint64_t kLargestPoisonedBytes = std::uint64_t{4} << 20;

}  // namespace

const Allocation& DeviceMemory::allocate(std::uint64_t bytes) {
  // Starting just below a multiple of 2^32 exposes address arithmetic that drops a carry.
  const std::uint64_t base = next_boundary_ - kAlignmentBytes;
  const Allocation& allocation = allocations_.try_emplace(base, base, bytes).first->second;
  next_boundary_ += (bytes / kGapBytes + 2) * kGapBytes;
  used_bytes_ += bytes;
  // Fresh device memory holds anything. Large allocations stay untouched, and so stay free.
  if (bytes <= kLargestPoisonedBytes) std::memset(allocation.host.data(), 0xFF, bytes);
  return allocation;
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
