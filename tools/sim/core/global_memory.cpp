#include "tools/sim/core/global_memory.h"

#include <algorithm>
#include <array>
#include <utility>

#include "tools/sim/core/fault.h"
#include "tools/sim/core/text.h"

namespace attngen::sim {
namespace {

constexpr std::size_t kMostTouches = 1 << 25;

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
      if (!sectors.insert(sector)) continue;
      ++traffic.sectors;
      if (touches_ != nullptr)
        touches_->add(work_->warp_instructions, sector, request.direction == Direction::kWrite);
    } while (++sector * kSectorBytes < address + bytes);
    total_bytes += bytes;
  }
  if (round_trips && total_bytes > 0 && request.direction == Direction::kRead) {
    int& fewest = first_reads_.try_emplace(traffic_, *round_trips).first->second;
    fewest = std::min(fewest, *round_trips);
  }
  return total_bytes;
}

void GlobalMemory::begin_block(std::uint64_t index, const Work& work) {
  work_ = &work;
  touches_ = counters_.touches.empty() ? nullptr : &counters_.touches[index];
}

void GlobalMemory::end_block() {
  for (const auto& [traffic, trips] : std::exchange(first_reads_, {})) {
    traffic->loads_before_first_read = std::max(traffic->loads_before_first_read, trips);
  }
  if (touches_ != nullptr) all_touches_ += touches_->touches.size();
  if (all_touches_ > kMostTouches) counters_.touches.clear();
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
