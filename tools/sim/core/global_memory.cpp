#include "tools/sim/core/global_memory.h"

#include <algorithm>
#include <array>

#include "tools/sim/core/fault.h"
#include "tools/sim/core/text.h"

namespace attngen::sim {
namespace {

constexpr std::uint64_t kSectorBytes = 32;

// The sectors that one instruction has touched. Lanes mostly ascend, which needs no search.
class SectorSet {
 public:
  bool insert(std::uint64_t sector) {
    if (count_ > 0 && sector <= highest_) {
      const auto* end = sectors_.cbegin() + count_;
      if (sector == end[-1] || std::find(sectors_.cbegin(), end, sector) != end) return false;
    }
    highest_ = std::max(highest_, sector);
    sectors_[count_++] = sector;
    return true;
  }

 private:
  std::array<std::uint64_t, 2 * kMaxLanes> sectors_;
  std::uint64_t highest_ = 0;
  int count_ = 0;
};

std::string name_access(Direction direction, std::uint32_t bytes) {
  return concat("global ", direction == Direction::kRead ? "read" : "write", " of ", bytes,
                " bytes at ");
}

}  // namespace

std::uint64_t GlobalMemory::resolve(const GlobalRequest& request, std::byte** host) {
  SectorSet sectors;
  std::uint64_t total_bytes = 0;
  for (const int lane : Bits(request.lanes)) {
    const std::uint64_t address = request.addresses[lane];
    const std::uint32_t bytes = request.partial_bytes ? request.partial_bytes[lane] : request.bytes;
    if (allocation_ == nullptr || !allocation_->holds(address, bytes)) {
      if (request.direction == Direction::kRead && arguments_ != nullptr &&
          arguments_->holds(address, bytes) && address % request.alignment_bytes == 0) {
        host[lane] = arguments_->at(address);
        continue;
      }
      select_allocation(request, lane, bytes);
    }
    if ((address & (request.alignment_bytes - 1)) != 0) {
      throw Fault(FaultKind::kMisaligned, lane,
                  name_access(request.direction, request.bytes) + memory_.describe(address));
    }
    host[lane] = allocation_->at(address);
    Traffic& traffic = request.direction == Direction::kRead ? traffic_->read : traffic_->written;
    traffic.bytes += bytes;
    std::uint64_t sector = address / kSectorBytes;
    do {
      traffic.sectors += sectors.insert(sector) ? 1 : 0;
    } while (++sector * kSectorBytes < address + bytes);
    total_bytes += bytes;
  }
  return total_bytes;
}

void GlobalMemory::select_allocation(const GlobalRequest& request, int lane, std::uint32_t bytes) {
  const std::uint64_t address = request.addresses[lane];
  allocation_ = memory_.find(address, bytes);
  if (allocation_ == nullptr) {
    throw Fault(FaultKind::kOutOfBounds, lane,
                name_access(request.direction, bytes) + memory_.describe(address));
  }
  traffic_ = &counters_.allocations[allocation_->base];
  traffic_->size_bytes = allocation_->size_bytes;
}

}  // namespace attngen::sim
