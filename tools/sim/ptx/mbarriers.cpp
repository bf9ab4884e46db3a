#include "tools/sim/ptx/mbarriers.h"

#include <cstdlib>
#include <cstring>
#include <utility>

#include "tools/sim/core/text.h"

namespace attngen::sim::ptx {
namespace {

constexpr std::int64_t kCountLimit = 1 << 20;
// Stands in an mbarrier's bytes, so that an ordinary store to them is noticed.
constexpr std::uint64_t kMark = 0x7FF7'4D42'7FF7'4D42;

template <class... Parts>
[[noreturn]] void fail(FaultKind kind, const SharedAccess& access, const Parts&... message) {
  throw Fault(kind, first_lane(access.lanes),
              concat("the mbarrier at ", hex(access.address), " ", message...));
}

void check_count(const SharedAccess& access, std::int64_t count, std::int64_t least,
                 const char* unit) {
  if (count < least || count >= kCountLimit) {
    fail(FaultKind::kIllegalOperand, access, "cannot count ", count, " ", unit);
  }
}

}  // namespace

Mbarriers::Barrier& Mbarriers::find(const SharedAccess& access) {
  const auto found = barriers_.find(access.address);
  if (found == barriers_.end()) fail(FaultKind::kIllegalOperand, access, "is not initialised");
  if (std::memcmp(shared_.read(access), &kMark, sizeof(kMark)) != 0) {
    fail(FaultKind::kIllegalOperand, access, "has been overwritten");
  }
  return found->second;
}

void Mbarriers::initialize(const SharedAccess& access, std::uint32_t count) {
  check_count(access, count, 1, "arrivals");
  shared_.write(access, reinterpret_cast<const std::byte*>(&kMark), WriteKind::kPlain);
  if (!barriers_.try_emplace(access.address, count, count).second) {
    fail(FaultKind::kIllegalOperand, access, "is initialised again, with no mbarrier.inval");
  }
}

void Mbarriers::invalidate(const SharedAccess& access) {
  Barrier& barrier = find(access);
  if (barrier.has_copies()) fail(FaultKind::kMissingWait, access, "has a copy under way");
  const std::uint64_t garbage = ~std::uint64_t{0};
  shared_.write(access, reinterpret_cast<const std::byte*>(&garbage), WriteKind::kPlain);
  barriers_.erase(access.address);
}

void Mbarriers::wake_sleepers(Barrier& barrier) {
  for (const int warp : Bits(std::exchange(barrier.sleeping_warps, 0))) scheduler_.wake(warp);
}

void Mbarriers::count_down(Barrier& barrier, const SharedAccess& access, std::uint32_t arrivals,
                           std::int64_t bytes) {
  if (arrivals > barrier.pending) {
    fail(FaultKind::kIllegalOperand, access, "gets ", arrivals, " arrivals, but its phase has ",
         barrier.pending, " left");
  }
  if (arrivals > 0 && !barrier.last_phase_seen) {
    fail(FaultKind::kMissingWait, access, "gets an arrival before any wait saw its last phase end");
  }
  barrier.pending -= arrivals;
  barrier.pending_bytes -= bytes;
  check_count(access, std::abs(barrier.pending_bytes), 0, "bytes");
  if (barrier.pending == 0 && barrier.pending_bytes == 0) {
    ++barrier.phase;
    barrier.pending = barrier.expected;
    barrier.completed = barrier.released;
    barrier.last_phase_seen = false;
  }
  wake_sleepers(barrier);
}

void Mbarriers::expect_bytes(const SharedAccess& access, std::uint32_t bytes) {
  count_down(find(access), access, 0, -std::int64_t{bytes});
}

void Mbarriers::expect_arrivals(const SharedAccess& access, std::uint32_t count) {
  check_count(access, find(access).pending += count, 0, "arrivals");
}

std::uint64_t Mbarriers::arrive(const SharedAccess& access, std::uint32_t count, bool releases) {
  Barrier& barrier = find(access);
  const std::uint64_t phase = barrier.phase;
  check_count(access, count, 1, "arrivals");
  if (releases) ordering_.release(access.warp, barrier.released);
  count_down(barrier, access, count, 0);
  return phase;
}

void Mbarriers::finish_oldest_copy(Barrier& barrier, const SharedAccess& access) {
  const AsyncCompletion copy = std::move(barrier.copies.front());
  barrier.copies.pop_front();
  if (copy.vouches_for) {
    ordering_.join(barrier.released, *copy.vouches_for);
  } else {
    copy.finish_writes();
    ordering_.release(copy.clock, barrier.released);
  }
  count_down(barrier, access, copy.arrivals, copy.bytes);
}

void Mbarriers::complete_on(const SharedAccess& access, AsyncCompletion completion) {
  Barrier& barrier = find(access);
  barrier.copies.push_back(std::move(completion));
  if (options_.copies_finish_early) finish_oldest_copy(barrier, access);
  wake_sleepers(barrier);
}

bool Mbarriers::has_completed(const SharedAccess& access, std::uint64_t parity, bool acquires) {
  Barrier& barrier = find(access);
  const auto is_over = [&] { return ((barrier.phase ^ parity) & 1) != 0; };
  const auto only_copies_are_missing = [&] {
    std::uint32_t arrivals = 0;
    for (const AsyncCompletion& copy : barrier.copies) arrivals += copy.arrivals;
    return !barrier.copies.empty() && arrivals >= barrier.pending;
  };
  while (!is_over() && only_copies_are_missing()) finish_oldest_copy(barrier, access);
  if (!is_over()) return false;
  barrier.last_phase_seen = true;
  if (acquires) ordering_.acquire(access.warp, barrier.completed);
  return true;
}

void Mbarriers::sleep_on(const SharedAccess& access) {
  Barrier& barrier = barriers_.at(access.address);
  barrier.sleeping_warps |= std::uint64_t{1} << access.warp;
  scheduler_.sleep(access.warp, concat("phase ", barrier.phase, " of the mbarrier at ",
                                       hex(access.address), " lacks ", barrier.pending,
                                       " arrivals and ", barrier.pending_bytes, " bytes"));
}

void Mbarriers::end_block() {
  for (const auto& [address, barrier] : barriers_) {
    if (!barrier.has_copies()) continue;
    fail(FaultKind::kMissingWait, {.address = address, .lanes = 1},
         "has a copy under way as the block ends");
  }
  barriers_.clear();
}

}  // namespace attngen::sim::ptx
