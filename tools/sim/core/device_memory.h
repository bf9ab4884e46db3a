// The device's address space. Its addresses are not host addresses, and are reused as late as
// can be, so a host pointer, a freed pointer or a wrapped offset lands outside every allocation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "tools/sim/core/zeroed_array.h"

namespace attngen::sim {

struct Allocation {
  Allocation(std::uint64_t address, std::uint64_t bytes)
      : base(address), size_bytes(bytes), storage(std::in_place, bytes), host(storage->data()) {}
  Allocation(std::uint64_t address, std::uint64_t bytes, std::byte* borrowed)
      : base(address), size_bytes(bytes), host(borrowed) {}

  bool holds(std::uint64_t address, std::uint64_t bytes) const {
    return bytes <= size_bytes && address - base <= size_bytes - bytes;
  }
  std::byte* at(std::uint64_t address) const { return host + (address - base); }

  std::uint64_t base;
  std::uint64_t size_bytes;
  std::optional<ZeroedArray<std::byte>> storage;
  std::byte* host;
};

class DeviceMemory {
 public:
  const Allocation& allocate(std::uint64_t bytes);
  // Gives the caller's memory an address that is aligned as it is.
  const Allocation& map(std::byte* host, std::uint64_t bytes);
  void free(std::uint64_t base);

  // The allocation that holds all of these bytes, or null.
  const Allocation* find(std::uint64_t address, std::uint64_t bytes) const;
  // Says where an address lies relative to the nearest allocation.
  std::string describe(std::uint64_t address) const;
  std::uint64_t used_bytes() const { return used_bytes_; }

 private:
  static constexpr std::uint64_t kFirstBoundary = std::uint64_t{1} << 40;

  std::uint64_t take_boundary(std::uint64_t bytes);

  std::map<std::uint64_t, Allocation> allocations_;
  std::uint64_t next_boundary_ = kFirstBoundary;
  std::uint64_t used_bytes_ = 0;
};

struct FreeAllocation {
  DeviceMemory* memory = nullptr;
  void operator()(const Allocation* allocation) const { memory->free(allocation->base); }
};
using OwnedAllocation = std::unique_ptr<const Allocation, FreeAllocation>;

}  // namespace attngen::sim
