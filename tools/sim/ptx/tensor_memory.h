// A block's tensor memory: 128 lanes of 512 words, and the history that its checks need.
//
// Every access takes effect when it is issued. What is checked is that nothing could have seen the
// difference. A load or a store ends at its warp's next wait, and a product at a commit's arrival.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "tools/sim/core/ordering.h"

namespace attngen::sim::ptx {

class TensorMemory {
 public:
  static constexpr int kLanes = 128, kColumns = 512;
  static constexpr int kBandLanes = 16;  // No instruction touches fewer.

  enum class Kind : std::uint8_t { kLoad, kStore, kProduct };

  struct Access {
    Kind kind;
    int warp;
    std::uint32_t line;
    Time time;
    std::uint64_t pipeline =
        0;  // A product's accumulator and shape. Such products keep their order.
  };

  // Compilers leave out tcgen05.fence, and the hardware needs none. So only a kernel that has any
  // must have them all.
  TensorMemory(Ordering& ordering, int warp_count, bool needs_fences);

  std::uint32_t allocate(std::uint32_t columns);
  void free(const Access& access, std::uint32_t address, std::uint32_t columns);
  void relinquish() { may_allocate_ = false; }
  void end_block();

  // Of 16 lanes from the address's on. Gives the first word, and lanes lie kColumns apart.
  std::uint32_t* touch(const Access& access, std::uint32_t address, int columns, bool writes);

  void wait(int warp, Kind kind) { warps_[warp].waits[kind].push_back(ordering_.advance()); }
  void fence_before_sync(int warp) { warps_[warp].fences.push_back(ordering_.advance()); }
  void fence_after_sync(int warp) { warps_[warp].fenced = ordering_.clock_of(warp); }

  int product_clock(int warp) const { return 2 * static_cast<int>(warps_.size()) + warp; }

 private:
  struct Cell {
    Access write{};
    std::vector<Access> reads;  // Since then: the last of each warp and kind.
  };
  struct WarpHistory {
    std::map<Kind, std::vector<Time>> waits;
    std::vector<Time> fences;
    VectorClock fenced{};  // What it knew at its last fence::after_thread_sync.
  };

  void check_order(const Access& earlier, const Access& access, std::uint32_t address) const;
  void check_cell(const Cell& cell, const Access& access, std::uint32_t address, bool writes) const;

  Ordering& ordering_;
  bool needs_fences_;
  std::vector<WarpHistory> warps_;
  std::vector<std::uint32_t> words_;
  std::vector<Cell> cells_;                             // By band of lanes, then column.
  std::map<std::uint32_t, std::uint32_t> allocations_;  // Their first columns, and their sizes.
  std::uint32_t last_size_ = kColumns;
  bool may_allocate_ = true;
};

}  // namespace attngen::sim::ptx
