// Shared memory that a wgmma or a bulk store goes on reading until its group has been waited for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tools/sim/core/shared_memory.h"
#include "tools/sim/core/text.h"

namespace attngen::sim::ptx {

// The groups of one thread, or of a warp that acts as a whole.
class AsyncReads {
 public:
  // Starts reading 16 bytes, in the group that is open.
  const std::byte* begin(SharedMemory& shared, const SharedAccess& access, Time issued) {
    reads_.push_back({access, issued, committed_groups_});
    return shared.begin_async_read(access);
  }

  void commit() { ++committed_groups_; }

  // Ends all groups but the newest `allowed_groups`.
  void wait(SharedMemory& shared, std::uint64_t allowed_groups) {
    if (committed_groups_ > allowed_groups + ended_groups_) {
      ended_groups_ = committed_groups_ - allowed_groups;
    }
    auto read = reads_.begin();
    for (; read != reads_.end() && read->group < ended_groups_; ++read) {
      shared.end_async_read(read->access, read->issued);
    }
    reads_.erase(reads_.begin(), read);
  }

  std::uint64_t open_group() const { return committed_groups_; }
  bool has_ended(std::uint64_t group) const { return group < ended_groups_; }

  // `what` is as in "a wgmma".
  void check_none_at_exit(const char* what) const {
    if (reads_.empty()) return;
    const SharedAccess& access = reads_.front().access;
    throw Fault(FaultKind::kMissingWait, first_lane(access.lanes),
                concat("the warp exits, but has not waited for ", what, " at line ", access.line));
  }

 private:
  struct Read {
    SharedAccess access;
    Time issued;
    std::uint64_t group;
  };

  std::vector<Read> reads_;
  std::uint64_t committed_groups_ = 0;
  std::uint64_t ended_groups_ = 0;
};

}  // namespace attngen::sim::ptx
