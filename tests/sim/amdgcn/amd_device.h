// Runs assembly text and code objects on the AMDGCN executor, without HIP around it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "tools/sim/amdgcn/launch.h"
#include "tools/sim/core/fault.h"

namespace attngen::sim_test {

std::string read_file(const std::filesystem::path& path);
// With LLVM's assembler and linker. Throws if they fail.
std::string assemble(const std::string& assembly, const std::string& chip);

// Errors are the executor's own: sim::amdgcn::LoadError and sim::Fault.
class AmdDevice {
 public:
  explicit AmdDevice(std::string chip_name) : chip_(std::move(chip_name)) {}

  const std::string& chip() const { return chip_; }
  std::uint64_t allocate(std::size_t bytes) { return memory_.allocate(bytes).base; }
  std::byte* host(std::uint64_t address, std::size_t bytes) const;

  sim::amdgcn::Module load(const std::string& code_object);
  // Each argument is the low bytes of its entry, and those that are left out are zero.
  sim::LaunchCounters launch(const sim::amdgcn::Kernel& kernel, const sim::LaunchShape& shape,
                             const std::vector<std::uint64_t>& arguments) const;

 private:
  std::string chip_;
  sim::DeviceMemory memory_;
};

}  // namespace attngen::sim_test
