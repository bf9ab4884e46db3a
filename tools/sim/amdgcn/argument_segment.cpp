#include "tools/sim/amdgcn/argument_segment.h"

#include <algorithm>
#include <cstring>

#include "tools/sim/amdgcn/program.h"
#include "tools/sim/core/fault.h"

namespace attngen::sim::amdgcn {
namespace {

// Compilers round a load of arguments up to a power of two, of at most this.
constexpr std::uint32_t kWidestLoadBytes = 64;

// Offsets in an hsa_kernel_dispatch_packet_t.
constexpr int kPacketAxes = 2;
constexpr int kPacketBlock = 4;
constexpr int kPacketGridThreads = 12;
constexpr int kPacketScratchBytes = 24;
constexpr int kPacketSharedBytes = 28;
constexpr int kPacketArguments = 40;

constexpr int kAxes = 3;  // HIP launches all three, always.

std::uint64_t hidden_value(std::string_view kind, const LaunchShape& shape) {
  for (int axis = 0; axis < kAxes; ++axis) {
    const std::string letter(1, "xyz"[axis]);
    if (kind == "hidden_block_count_" + letter) return shape.grid[axis];
    if (kind == "hidden_group_size_" + letter) return shape.block[axis];
  }
  if (kind == "hidden_grid_dims") return kAxes;
  if (kind == "hidden_dynamic_lds_size") return shape.dynamic_shared_bytes;
  return 0;  // Remainders and offsets are zero, and the runtime's services are null.
}

}  // namespace

ArgumentSegment::ArgumentSegment(const Kernel& kernel, const LaunchShape& shape,
                                 std::span<const std::byte> arguments)
    : allocation_(kPacketAddress, kAddress - kPacketAddress + kernel.program->setup.segment_bytes +
                                      kWidestLoadBytes) {
  if (arguments.size() < kernel.argument_bytes) {
    throw Fault(FaultKind::kOutOfBounds, 0,
                concat("kernel '", kernel.name, "' takes ", kernel.argument_bytes,
                       " bytes of arguments, and was given ", arguments.size()));
  }
  std::ranges::copy(arguments.first(kernel.argument_bytes), allocation_.at(kAddress));
  for (const auto& [kind, place] : kernel.program->setup.hidden_arguments) {
    put(kAddress + place.offset, hidden_value(kind, shape), place.bytes);
  }

  put(kPacketAddress + kPacketAxes, kAxes, 2);
  for (int axis = 0; axis < kAxes; ++axis) {
    put(kPacketAddress + kPacketBlock + 2 * axis, shape.block[axis], 2);
    put(kPacketAddress + kPacketGridThreads + 4 * axis, shape.grid[axis] * shape.block[axis], 4);
  }
  put(kPacketAddress + kPacketScratchBytes, kernel.scratch_bytes, 4);
  put(kPacketAddress + kPacketSharedBytes, kernel.static_shared_bytes + shape.dynamic_shared_bytes,
      4);
  put(kPacketAddress + kPacketArguments, kAddress, 8);
}

void ArgumentSegment::put(std::uint64_t address, std::uint64_t value, std::size_t bytes) {
  std::memcpy(allocation_.at(address), &value, std::min(bytes, sizeof(value)));
}

std::uint32_t ArgumentSegment::word_at(std::uint32_t offset) const {
  std::uint32_t word = ~0U;
  if (allocation_.holds(kAddress + offset, sizeof(word))) {
    std::memcpy(&word, allocation_.at(kAddress + offset), sizeof(word));
  }
  return word;
}

}  // namespace attngen::sim::amdgcn
