// A loaded code object: its decoded kernels, and its image in device memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "tools/sim/amdgcn/chip.h"
#include "tools/sim/core/device_memory.h"
#include "tools/sim/core/dim3.h"

namespace attngen::sim::amdgcn {

// The image is no code object, is damaged, or holds an instruction that the executor lacks.
class LoadError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The image is a code object, but for another chip or for other settings of sramecc and xnack. The
// simulated Instinct chips are `sramecc+:xnack-`, as the real ones are by default.
class WrongChipError : public LoadError {
 public:
  using LoadError::LoadError;
};

struct Argument {
  std::uint32_t offset;
  std::uint32_t bytes;
};

struct Program;

struct Kernel {
  std::string name;
  std::vector<Argument> arguments;    // Those that the caller passes; the launch adds hidden ones.
  std::uint32_t argument_bytes;       // Where the last of `arguments` ends.
  std::uint32_t static_shared_bytes;  // LDS.
  std::uint32_t scratch_bytes;        // For each thread.
  std::uint32_t vector_registers;     // Accumulation registers included.
  std::uint32_t scalar_registers;
  std::uint32_t most_block_threads;
  std::optional<Dim3> required_block;
  std::shared_ptr<const Program> program;
};

// The size of the ELF file at `image`, which HIP is given without one. Throws LoadError.
std::size_t code_object_bytes(const void* image);

class Module {
 public:
  // Keeps no reference to `image`. Throws LoadError.
  Module(std::span<const std::byte> image, const Chip& chip, DeviceMemory& memory);

  const std::vector<Kernel>& kernels() const { return kernels_; }

 private:
  OwnedAllocation loaded_image_;
  std::vector<Kernel> kernels_;
};

}  // namespace attngen::sim::amdgcn
