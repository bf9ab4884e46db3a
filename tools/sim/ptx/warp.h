// One warp: its registers, and the places in the code that its lanes have reached.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tools/sim/ptx/block.h"
#include "tools/sim/ptx/copy_queue.h"
#include "tools/sim/ptx/program.h"
#include "tools/sim/ptx/round_trips.h"
#include "tools/sim/ptx/wgmma_queue.h"

namespace attngen::sim::ptx {

// A warp's last wait for an mbarrier, if that failed.
struct FailedWait {
  const Instruction* instruction = nullptr;
  std::uint64_t issued = 0;  // The block's instructions until then.
};

class Warp {
 public:
  Warp(Block& block, int index);

  void begin_block();
  // Runs until the warp exits, meets a barrier, or branches after this many instructions.
  void run(std::uint64_t instructions);

  Block& block() const { return block_; }
  int index() const { return index_; }
  Mask live_lanes() const { return live_; }
  // Of the instruction that ran last.
  std::uint32_t line() const { return current_->line; }
  std::string place() const { return concat("PTX line ", line()); }

  std::uint32_t* words(Slot slot) { return reinterpret_cast<std::uint32_t*>(rows_.data()) + slot; }
  std::uint64_t* doubles(Slot slot) { return reinterpret_cast<std::uint64_t*>(words(slot)); }
  Mask& predicate(Slot slot) { return *words(slot); }
  std::span<std::byte> local_memory(int lane);
  CopyQueue& copies() { return copies_; }
  WgmmaQueue& wgmmas() { return wgmmas_; }
  FailedWait& failed_wait() { return failed_wait_; }

  Mask early_lanes =
      0;  // Of an overlapping launch: those that have not waited for the last kernel.

 private:
  // Lanes that are at the same instruction, and run together.
  struct Path {
    std::uint32_t pc;
    Mask lanes;
    bool waits_for_lanes = false;
  };
  struct alignas(64) Row {
    LaneArray<std::uint32_t> words;
  };

  Path take_next_path();
  void add_path(Path path);
  // Returns whether the warp's turn goes on.
  bool run_path(Path path, std::uint64_t turn_end);
  void run_and_count_trips(const Instruction& instruction, Mask active);
  bool members_have_arrived(const Instruction& instruction, Mask lanes, Mask active);
  void exit_lanes(Mask lanes);
  void exit_warp();

  Block& block_;
  int index_;
  std::vector<Row> rows_;
  std::vector<std::byte> local_;
  CopyQueue copies_;
  WgmmaQueue wgmmas_;
  FailedWait failed_wait_;
  std::optional<RoundTrips> trips_;
  std::vector<Path> paths_;
  Mask live_ = 0;
  const Instruction* current_;
};

}  // namespace attngen::sim::ptx
