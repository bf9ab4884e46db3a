// Reads a code object's ELF file and metadata.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tools/sim/amdgcn/module.h"

namespace attngen::sim::amdgcn {

struct HiddenArgument {
  std::string kind;  // Such as "hidden_block_count_x".
  Argument place;
};

// What a kernel's descriptor and metadata ask of each launch.
struct KernelSetup {
  enum class Scalar : std::uint8_t {
    kUnused,
    kDispatchLow,
    kDispatchHigh,
    kArgumentsLow,
    kArgumentsHigh,
    kPreloaded,
    kBlockX,
    kBlockY,
    kBlockZ,
  };

  std::uint64_t entry_address;
  std::uint32_t segment_bytes;  // Of all arguments.
  std::vector<HiddenArgument> hidden_arguments;
  std::vector<Scalar> scalars;  // What s0 and those after it start with.
  std::uint32_t preload_offset_bytes;
  int thread_axes;
  std::uint32_t mode;
  std::uint16_t vector_registers;
  std::uint16_t accumulators;
};

struct CodeObject {
  struct Section {
    std::uint64_t address;
    std::uint64_t bytes;
  };
  struct Entry {
    Kernel kernel;  // Without its program.
    KernelSetup setup;
  };

  std::vector<std::byte> memory;  // As it is loaded. Addresses are offsets in this.
  std::vector<Section> code;
  std::vector<Entry> entries;
};

// Throws LoadError.
CodeObject read_code_object(std::span<const std::byte> image, const Chip& chip);

}  // namespace attngen::sim::amdgcn
