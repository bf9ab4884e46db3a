// Decides which block and which warp runs next, and keeps the barriers that warps wait at.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "tools/sim/core/options.h"
#include "tools/sim/core/ordering.h"

namespace attngen::sim {

inline constexpr int kBarrierCount = 16;

struct Turn {
  int warp;
  std::uint64_t instructions;  // It yields after these, so a spinning warp starves no other.
};

class Scheduler {
 public:
  Scheduler(const Options& options, std::uint64_t block_count, int warp_count, Ordering& ordering);

  // The block to run at this step of the launch. Blocks run one at a time, to their end.
  std::uint64_t block_at(std::uint64_t step) const;

  void begin_block();
  // Nothing once no warp can run: then all have exited, or `waiting_warp` is in a deadlock.
  std::optional<Turn> next_turn();
  std::optional<int> waiting_warp() const;
  [[noreturn]] void fail_deadlock(int warp) const;

  // `expected_warps` is 0 for all warps that have not exited. The barrier does not order the warp's
  // accesses from `unfinished_since` on.
  void arrive(int warp, int barrier_index, int expected_warps, bool waits,
              Time unfinished_since = kNever);
  // Waits for the other warps, if need be, after an arrival at barrier 0 that did not.
  void await_arrivals(int warp);
  void exit(int warp);
  bool all_have_exited() const { return live_ == 0; }

  // For waits that are no barrier's. A deadlock's message gives the `reason`.
  void sleep(int warp, std::string reason);
  void wake(int warp) {
    waiting_ &= ~(WarpMask{1} << warp);
    sleep_reasons_.erase(warp);
  }
  bool is_waiting(int warp) const { return (waiting_ >> warp & 1) != 0; }

 private:
  using WarpMask = std::uint64_t;
  struct Barrier {
    int expected_warps = 0;
    int arrived_warps = 0;
    WarpMask arrived = 0;
    WarpMask waiting = 0;
    VectorClock clock{};
  };

  std::uint64_t random_below(std::uint64_t bound);
  int needed_warps(const Barrier& barrier) const;
  void open_if_complete(Barrier& barrier);

  Order order_;
  std::uint64_t random_state_;
  std::uint64_t block_count_;
  std::uint64_t block_stride_ = 1;
  std::uint64_t first_block_ = 0;
  int warp_count_;
  Ordering& ordering_;
  WarpMask live_ = 0;
  WarpMask waiting_ = 0;
  WarpMask had_turn_ = 0;
  VectorClock exited_clock_{};
  VectorClock opened_clock_{};  // Of the barrier that opened last.
  std::array<Barrier, kBarrierCount> barriers_;
  std::map<int, std::string> sleep_reasons_;
};

}  // namespace attngen::sim
