// A block's mbarriers, and the copies that will complete on them.
//
// A copy completes when it is issued, if copies finish early, and otherwise only once a wait needs
// it to. Its writes carry the clock of `copy_clock(warp)` and not the warp's own, so that nothing
// but a wait for the mbarrier orders them.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "tools/sim/core/scheduler.h"
#include "tools/sim/core/shared_memory.h"

namespace attngen::sim::ptx {

struct AsyncCompletion {
  int clock = 0;
  std::uint32_t bytes = 0;
  std::uint32_t arrivals = 0;
  std::function<void()> finish_writes;
  std::optional<VectorClock> vouches_for;  // Of a commit, which has no clock and no writes.
};

// Each SharedAccess is of the mbarrier's 8 bytes, by the lanes that run the instruction.
class Mbarriers {
 public:
  Mbarriers(const Options& options, SharedMemory& shared, Ordering& ordering, Scheduler& scheduler)
      : options_(options), shared_(shared), ordering_(ordering), scheduler_(scheduler) {}

  void initialize(const SharedAccess& access, std::uint32_t count);
  void invalidate(const SharedAccess& access);
  void expect_bytes(const SharedAccess& access, std::uint32_t bytes);
  void expect_arrivals(const SharedAccess& access, std::uint32_t count);
  // Returns the phase that the arrival belongs to.
  std::uint64_t arrive(const SharedAccess& access, std::uint32_t count, bool releases);
  void complete_on(const SharedAccess& access, AsyncCompletion completion);

  // Whether the last phase of this parity is over.
  bool has_completed(const SharedAccess& access, std::uint64_t parity, bool acquires);
  // Stops the warp until the mbarrier changes.
  void sleep_on(const SharedAccess& access);

  // Fails if a copy is still under way.
  void end_block();

 private:
  struct Barrier {
    // That a commit's products have ended is checked when their memory is freed.
    bool has_copies() const {
      return std::ranges::any_of(copies, [](const auto& copy) { return !copy.vouches_for; });
    }

    std::uint32_t expected;
    std::uint32_t pending;
    std::int64_t pending_bytes = 0;
    std::uint64_t phase = 0;
    bool last_phase_seen = true;
    VectorClock released{};   // By the arrivals so far.
    VectorClock completed{};  // By those of completed phases.
    std::deque<AsyncCompletion> copies;
    std::uint64_t sleeping_warps = 0;
  };

  Barrier& find(const SharedAccess& access);
  void count_down(Barrier& barrier, const SharedAccess& access, std::uint32_t arrivals,
                  std::int64_t bytes);
  void finish_oldest_copy(Barrier& barrier, const SharedAccess& access);
  void wake_sleepers(Barrier& barrier);

  const Options& options_;
  SharedMemory& shared_;
  Ordering& ordering_;
  Scheduler& scheduler_;
  std::map<std::uint32_t, Barrier> barriers_;
};

}  // namespace attngen::sim::ptx
