// The `cp.async` copies that a warp's threads have started and not yet waited for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tools/sim/ptx/async_reads.h"
#include "tools/sim/ptx/program.h"

namespace attngen::sim::ptx {

// The copies of one instruction.
struct CopyBatch {
  Mask lanes;
  std::uint32_t bytes;
  std::uint64_t serial;
  LaneArray<std::uint32_t> group;
  LaneArray<std::uint32_t> destination;
  LaneArray<std::uint32_t> source_bytes;
  LaneArray<std::byte*> source;
};

struct CopyQueue {
  LaneArray<std::uint32_t> committed_groups{};  // Groups belong to threads.
  std::vector<CopyBatch> batches;
  std::uint64_t started_batches = 0;
  LaneArray<AsyncReads> bulk_stores;
};

}  // namespace attngen::sim::ptx
