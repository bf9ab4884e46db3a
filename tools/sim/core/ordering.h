// Which accesses of a block's warps are known to happen before which: vector clocks.
//
// Every access is stamped with `now()`, and every synchronisation advances it. A warp knows, for
// each warp, the latest time up to which that warp's accesses precede its own next one. So a race
// is found whatever order the warps happened to run in.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "tools/sim/core/lanes.h"

namespace attngen::sim {

inline constexpr int kMaxWarps = 64;  // A block's 32, and a second clock for each one's copies.

using Time = std::uint64_t;
inline constexpr Time kNever = ~Time{0};
using VectorClock = std::array<Time, kMaxWarps>;

class Ordering {
 public:
  explicit Ordering(int warp_count)
      : known_(warp_count), partial_syncs_(warp_count), unfinished_(warp_count) {}

  // Time runs on from block to block, so that nothing stamped with it needs clearing.
  void begin_block() {
    for (VectorClock& clock : known_) clock.fill(now_);
    for (auto& syncs : partial_syncs_) syncs.clear();
    block_start_ = ++now_;
  }

  Time now() const { return now_; }
  Time block_start() const { return block_start_; }
  // All lanes of `warp` come after what `other` did up to this time.
  Time known(int warp, int other) const { return known_[warp][other]; }
  const VectorClock& clock_of(int warp) const { return known_[warp]; }

  // The warp's accesses from `unfinished_since` on are still under way, and are not released.
  void release(int warp, VectorClock& into, Time unfinished_since = kNever) {
    join(into, known_[warp]);
    unfinished_[warp] = {unfinished_since, now_};
    into[warp] = std::min(now_++, unfinished_since - 1);
  }
  // Whether the warp's last release left out its earlier access at `time`.
  bool was_unfinished(int warp, Time time) const {
    return unfinished_[warp].first <= time && time <= unfinished_[warp].second;
  }
  void acquire(int warp, const VectorClock& from) { join(known_[warp], from); }

  // Returns a time that every later access is after.
  Time advance() { return now_++; }

  // Lets asynchronous instructions read the ordinary writes that precede this warp's next access.
  void fence_proxy(int warp) {
    join(proxy_fenced_, known_[warp]);
    proxy_fenced_[warp] = now_++;
  }
  bool is_proxy_fenced(int warp, Time time) const { return time <= proxy_fenced_[warp]; }

  void sync_warp(int warp) { known_[warp][warp] = now_++; }
  void sync_lanes(int warp, LaneMask lanes) {
    std::erase_if(partial_syncs_[warp], [&](const LaneSync& old) { return old.lanes == lanes; });
    partial_syncs_[warp].push_back({lanes, now_++});
  }
  // Whether these lanes have met in a `sync_lanes` since `time`.
  bool lanes_met(int warp, LaneMask lanes, Time time) const {
    return std::ranges::any_of(partial_syncs_[warp], [&](const LaneSync& sync) {
      return sync.time >= time && (lanes & ~sync.lanes) == 0;
    });
  }

  void join(VectorClock& into, const VectorClock& from) const {
    for (std::size_t warp = 0; warp < known_.size(); ++warp) {
      into[warp] = std::max(into[warp], from[warp]);
    }
  }

 private:
  struct LaneSync {
    LaneMask lanes;
    Time time;
  };

  std::vector<VectorClock> known_;
  std::vector<std::vector<LaneSync>> partial_syncs_;
  std::vector<std::pair<Time, Time>> unfinished_;
  VectorClock proxy_fenced_{};
  Time now_ = 1;
  Time block_start_ = 1;
};

}  // namespace attngen::sim
