// The registers that a block's warps hand to each other with setmaxnreg.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/sim/core/fault.h"
#include "tools/sim/core/scheduler.h"
#include "tools/sim/core/text.h"

namespace attngen::sim::ptx {

// Counts are of each thread of a warp.
class RegisterPool {
 public:
  RegisterPool(Scheduler& scheduler, int warp_count, std::uint32_t entry_registers)
      : scheduler_(scheduler), entry_registers_(entry_registers), warps_(warp_count) {
    reset();
  }

  void reset() {
    free_ = 0;
    warps_.assign(warps_.size(), {entry_registers_, entry_registers_});
  }

  // A warp that wants more than is free sleeps until it is.
  void resize(int warp, std::uint32_t registers, bool grows) {
    if (entry_registers_ == 0) {
      throw Fault(FaultKind::kIllegalOperand, 0,
                  "setmaxnreg has no effect without .maxnreg, or .minnctapersm and a block size");
    }
    const std::uint32_t held = warps_[warp].held;
    if (grows ? registers < held : registers > held) {
      throw Fault(FaultKind::kIllegalOperand, 0,
                  concat("setmaxnreg.", grows ? "inc" : "dec", " cannot go from ", held, " to ",
                         registers, " registers"));
    }
    warps_[warp].wanted = registers;
    grant(warp);
    for (int other = 0; other < std::ssize(warps_); ++other) {
      if (warps_[other].wanted != warps_[other].held) grant(other);
    }
  }

 private:
  struct Share {
    std::uint32_t held;
    std::uint32_t wanted;
  };

  void grant(int warp) {
    auto& [held, wanted] = warps_[warp];
    if (wanted > held + free_) {
      return scheduler_.sleep(warp, concat("setmaxnreg needs ", wanted - held,
                                           " more registers, and ", free_, " are free"));
    }
    free_ += held - wanted;
    held = wanted;
    scheduler_.wake(warp);
  }

  Scheduler& scheduler_;
  std::uint32_t entry_registers_;  // 0 if the kernel does not say.
  std::uint32_t free_ = 0;
  std::vector<Share> warps_;
};

}  // namespace attngen::sim::ptx
