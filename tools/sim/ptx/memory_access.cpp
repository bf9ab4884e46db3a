#include "tools/sim/ptx/memory_access.h"

#include <cstring>

#include "tools/sim/core/bank_conflicts.h"
#include "tools/sim/core/text.h"

namespace attngen::sim::ptx {

Addresses addresses_of(const Instruction& instruction, Warp& warp) {
  Addresses addresses;
  if (instruction.mode.wide_address) {
    const std::uint64_t* bases = warp.doubles(instruction.address);
    for (int lane = 0; lane < kWarpSize; ++lane) addresses[lane] = bases[lane] + instruction.offset;
  } else {
    const std::uint32_t* bases = warp.words(instruction.address);
    for (int lane = 0; lane < kWarpSize; ++lane) addresses[lane] = bases[lane] + instruction.offset;
  }
  return addresses;
}

std::byte* locate_private(Warp& warp, Space space, int lane, std::uint64_t address,
                          std::uint32_t bytes) {
  const std::span<std::byte> memory =
      space == Space::kLocal ? warp.local_memory(lane) : warp.block().parameters;
  const auto offset = static_cast<std::uint32_t>(address);
  const bool inside = std::uint64_t{offset} + bytes <= memory.size();
  if (inside && offset % bytes == 0) return &memory[offset];
  throw Fault(inside ? FaultKind::kMisaligned : FaultKind::kOutOfBounds, lane,
              concat(space == Space::kLocal ? "local" : "parameter", " access of ", bytes,
                     " bytes at offset ", offset, " of ", memory.size()));
}

namespace {

// The last kernel has in fact ended, but on a GPU it might still be at work on the allocation.
void check_early_access(const LaunchCounters& last, const GlobalRequest& request, int lane) {
  const std::uint64_t address = request.addresses[lane];
  for (const auto& [base, traffic] : last.allocations) {
    if (address - base >= traffic.size_bytes) continue;
    const bool writes = request.direction == Direction::kWrite;
    if (traffic.written.bytes == 0 && !writes) return;
    throw Fault(FaultKind::kMissingWait, lane,
                concat("global ", writes ? "write" : "read", " at ", hex(address),
                       " before griddepcontrol.wait, while kernel '", last.kernel, "' may still ",
                       traffic.written.bytes > 0 ? "write" : "read", " that allocation"));
  }
}

}  // namespace

void resolve_global(Warp& warp, const GlobalRequest& request, LaneArray<std::byte*>& host) {
  for (const int lane : Bits(request.lanes & warp.early_lanes)) {
    check_early_access(*warp.block().shape.overlapped, request, lane);
  }
  const std::uint64_t bytes = warp.block().global.resolve(request, host.data());
  if (request.direction == Direction::kRead) warp.block().work.global_read_bytes += bytes;
}

void count_conflicts(const Instruction& instruction, Warp& warp, const Addresses& addresses,
                     Mask lanes, std::uint32_t bytes) {
  const int conflicts = count_bank_conflicts(addresses.data(), lanes, bytes);
  LaunchCounters& counters = warp.block().counters;
  counters.bank_conflicts += conflicts;
  if (instruction.in_matrix_loop) counters.inner_loop_bank_conflicts += conflicts;
}

LaneArray<const std::byte*> locate_loads(const Instruction& instruction, Warp& warp, Mask active,
                                         std::uint32_t bytes) {
  LaneArray<const std::byte*> places;
  Addresses addresses = addresses_of(instruction, warp);
  for_each_space(instruction.mode.space, addresses, active, [&](Space space, Mask lanes) {
    if (space == Space::kGlobal) {
      LaneArray<std::byte*> host;
      resolve_global(warp, {Direction::kRead, lanes, addresses.data(), bytes}, host);
      for (const int lane : Bits(lanes)) places[lane] = host[lane];
    } else if (space == Space::kShared) {
      for (const int lane : Bits(lanes)) {
        places[lane] =
            warp.block().shared.read(shared_access(warp, lane_bit(lane), addresses[lane], bytes));
      }
      count_conflicts(instruction, warp, addresses, lanes, bytes);
    } else {
      for (const int lane : Bits(lanes)) {
        places[lane] = locate_private(warp, space, lane, addresses[lane], bytes);
      }
    }
  });
  return places;
}

void store_lanes(const Instruction& instruction, Warp& warp, Mask active, std::uint32_t bytes,
                 const LaneData& data) {
  Addresses addresses = addresses_of(instruction, warp);
  for_each_space(instruction.mode.space, addresses, active, [&](Space space, Mask lanes) {
    if (space == Space::kGlobal) {
      LaneArray<std::byte*> host;
      resolve_global(warp, {Direction::kWrite, lanes, addresses.data(), bytes}, host);
      for (const int lane : Bits(lanes)) std::memcpy(host[lane], data[lane].data(), bytes);
    } else if (space == Space::kShared) {
      for (const int lane : Bits(lanes)) {
        warp.block().shared.write(shared_access(warp, lane_bit(lane), addresses[lane], bytes),
                                  data[lane].data(), WriteKind::kPlain);
      }
      count_conflicts(instruction, warp, addresses, lanes, bytes);
    } else if (space == Space::kLocal) {
      for (const int lane : Bits(lanes)) {
        std::memcpy(locate_private(warp, space, lane, addresses[lane], bytes), data[lane].data(),
                    bytes);
      }
    } else {
      throw Fault(FaultKind::kIllegalOperand, first_lane(lanes), "kernel parameters are read-only");
    }
  });
}

}  // namespace attngen::sim::ptx
