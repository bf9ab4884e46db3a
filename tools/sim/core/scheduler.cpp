#include "tools/sim/core/scheduler.h"

#include <bit>
#include <numeric>
#include <utility>

#include "tools/sim/core/fault.h"
#include "tools/sim/core/text.h"

namespace attngen::sim {
namespace {

constexpr std::uint64_t kLongTurn = 1 << 16;
constexpr std::uint64_t kLongestRandomTurn = 256;

}  // namespace

Scheduler::Scheduler(const Options& options, std::uint64_t block_count, int warp_count,
                     Ordering& ordering)
    : order_(options.order),
      random_state_(options.seed),
      block_count_(block_count),
      warp_count_(warp_count),
      ordering_(ordering) {
  if (order_ == Order::kReverse) {
    first_block_ = block_stride_ = block_count - 1;
  } else if (order_ == Order::kRandom) {
    // A stride coprime to the count visits every block once, and needs no table.
    block_stride_ = random_below(block_count);
    first_block_ = random_below(block_count);
    while (std::gcd(block_stride_, block_count) != 1) ++block_stride_;
  }
}

// Knuth's 64-bit linear congruential generator, of which the high bits are the good ones.
std::uint64_t Scheduler::random_below(std::uint64_t bound) {
  random_state_ = random_state_ * 6364136223846793005U + 1442695040888963407U;
  return static_cast<unsigned __int128>(random_state_) * bound >> 64;
}

std::uint64_t Scheduler::block_at(std::uint64_t step) const {
  return (static_cast<unsigned __int128>(step) * block_stride_ + first_block_) % block_count_;
}

void Scheduler::begin_block() {
  ordering_.begin_block();
  live_ = (WarpMask{1} << warp_count_) - 1;
  waiting_ = had_turn_ = 0;
  for (Barrier& barrier : barriers_) barrier.arrived_warps = 0;
}

std::optional<Turn> Scheduler::next_turn() {
  WarpMask ready = live_ & ~waiting_;
  if (ready == 0) return std::nullopt;
  if (order_ == Order::kRandom) {
    for (auto skip = random_below(std::popcount(ready)); skip > 0; --skip) ready &= ready - 1;
    return Turn{std::countr_zero(ready), 1 + random_below(kLongestRandomTurn)};
  }
  if ((ready & ~had_turn_) == 0) had_turn_ = 0;
  ready &= ~had_turn_;
  const int warp =
      order_ == Order::kForward ? std::countr_zero(ready) : 63 - std::countl_zero(ready);
  had_turn_ |= WarpMask{1} << warp;
  return Turn{warp, kLongTurn};
}

std::optional<int> Scheduler::waiting_warp() const {
  if (waiting_ == 0) return std::nullopt;
  return std::countr_zero(waiting_);
}

void Scheduler::fail_deadlock(int warp) const {
  std::string message = concat("warp ", warp, " waits and no warp can run");
  for (int index = 0; index < kBarrierCount; ++index) {
    const Barrier& barrier = barriers_[index];
    if (barrier.waiting == 0) continue;
    message += concat("; barrier ", index, " has ", barrier.arrived_warps, " of ",
                      needed_warps(barrier), " warps");
  }
  for (const auto& [sleeper, reason] : sleep_reasons_) {
    if (message.find(reason) == message.npos) message += concat("; warp ", sleeper, ": ", reason);
  }
  throw Fault(FaultKind::kDeadlock, 0, message);
}

void Scheduler::arrive(int warp, int barrier_index, int expected_warps, bool waits,
                       Time unfinished_since) {
  Barrier& barrier = barriers_[barrier_index];
  const auto count = [&](int warps) { return warps == 0 ? warp_count_ : warps; };
  if (barrier.arrived_warps > 0 && count(barrier.expected_warps) != count(expected_warps)) {
    throw Fault(FaultKind::kIllegalOperand, 0,
                concat("barrier ", barrier_index, " is told to expect both ",
                       count(barrier.expected_warps), " and ", count(expected_warps), " warps"));
  }
  barrier.expected_warps = expected_warps;
  ++barrier.arrived_warps;
  barrier.arrived |= WarpMask{1} << warp;
  ordering_.release(warp, barrier.clock, unfinished_since);
  if (waits) {
    barrier.waiting |= WarpMask{1} << warp;
    waiting_ |= WarpMask{1} << warp;
  }
  open_if_complete(barrier);
}

void Scheduler::await_arrivals(int warp) {
  Barrier& barrier = barriers_[0];
  const WarpMask own = WarpMask{1} << warp;
  if ((barrier.arrived & own) == 0) return ordering_.acquire(warp, opened_clock_);
  barrier.waiting |= own;
  waiting_ |= own;
}

void Scheduler::sleep(int warp, std::string reason) {
  waiting_ |= WarpMask{1} << warp;
  sleep_reasons_[warp] = std::move(reason);
}

void Scheduler::exit(int warp) {
  live_ &= ~(WarpMask{1} << warp);
  ordering_.release(warp, exited_clock_);
  for (Barrier& barrier : barriers_) {
    if (barrier.arrived_warps > 0) open_if_complete(barrier);
  }
}

int Scheduler::needed_warps(const Barrier& barrier) const {
  return barrier.expected_warps == 0 ? std::popcount(live_) : barrier.expected_warps;
}

void Scheduler::open_if_complete(Barrier& barrier) {
  if (barrier.arrived_warps < needed_warps(barrier)) return;
  if (barrier.expected_warps == 0) ordering_.join(barrier.clock, exited_clock_);
  for (const int warp : Bits(barrier.waiting)) ordering_.acquire(warp, barrier.clock);
  opened_clock_ = barrier.clock;
  waiting_ &= ~barrier.waiting;
  barrier = Barrier{};
}

}  // namespace attngen::sim
