// The simulator's counts of work. They are not times.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runtime/driver/driver.h"

namespace attngen::harness {

struct Work {
  std::int64_t warp_instructions = 0;
  std::int64_t matrix_flops = 0;
  std::int64_t global_read_bytes = 0;
};

struct LaunchCounters : Work {
  std::string kernel;
  std::vector<unsigned> grid;
  std::int64_t global_written_bytes = 0;
  std::optional<std::int64_t> dram_read_bytes;
  int blocks_per_sm = 0;
  std::int64_t bank_conflicts = 0;
  std::int64_t inner_loop_bank_conflicts = 0;
  std::int64_t inner_loop_drains = 0;
  /// By an allocation's address: the 32-byte sectors that its reads touched, in bytes.
  std::map<std::uintptr_t, std::int64_t> read_sector_bytes;
  /// Likewise the bytes that lanes asked for, which counts a word that all of them read many times.
  std::map<std::uintptr_t, std::int64_t> read_bytes;
  /// Likewise the dependent global loads that come before a block first reads it.
  std::map<std::uintptr_t, int> loads_before_first_read;
  std::vector<Work> sms;

  std::int64_t busiest_sm_instructions() const;
  bool is_plan() const { return kernel.ends_with("_plan"); }
};

/// The launches since the last call, oldest first. Throws if the driver is no simulator.
std::vector<LaunchCounters> take_counters(const driver::Driver& simulator);

}  // namespace attngen::harness
