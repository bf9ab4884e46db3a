// What a launch puts in memory for its kernel: the dispatch packet, and then the arguments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "tools/sim/amdgcn/module.h"
#include "tools/sim/core/device_memory.h"
#include "tools/sim/core/launch_shape.h"

namespace attngen::sim::amdgcn {

class ArgumentSegment {
 public:
  static constexpr std::uint64_t kPacketAddress = std::uint64_t{3} << 36;  // Below all allocations.
  static constexpr std::uint64_t kAddress = kPacketAddress + 64;

  ArgumentSegment(const Kernel& kernel, const LaunchShape& shape,
                  std::span<const std::byte> arguments);

  const Allocation& allocation() const { return allocation_; }
  std::uint32_t word_at(std::uint32_t offset) const;

 private:
  void put(std::uint64_t address, std::uint64_t value, std::size_t bytes);

  Allocation allocation_;
};

}  // namespace attngen::sim::amdgcn
