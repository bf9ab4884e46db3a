#include "tests/sim/amdgcn/amd_device.h"

#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <sstream>

namespace attngen::sim_test {

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  return (std::ostringstream() << file.rdbuf()).str();
}

std::string assemble(const std::string& assembly, const std::string& chip) {
  static std::map<std::string, std::string> made;
  std::string& code_object = made[chip + assembly];
  if (!code_object.empty()) return code_object;

  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("attngen-amdgcn-" + std::to_string(getpid()));
  std::filesystem::create_directories(folder);
  std::ofstream(folder / "kernel.s") << assembly;
  const std::string tools = "'" ATTNGEN_LLVM_TOOLS_DIR "'/";
  const std::string command = "cd '" + folder.string() + "' && " + tools +
                              "llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=" + chip +
                              " -filetype=obj kernel.s -o kernel.o && " + tools +
                              "ld.lld -shared kernel.o -o kernel.so";
  // NOLINTNEXTLINE(bugprone-command-processor): the command is the test's own.
  if (std::system(command.c_str()) == 0) code_object = read_file(folder / "kernel.so");
  std::filesystem::remove_all(folder);
  if (code_object.empty()) throw std::runtime_error("this failed: " + command);
  return code_object;
}

std::byte* AmdDevice::host(std::uint64_t address, std::size_t bytes) const {
  const sim::Allocation* allocation = memory_.find(address, bytes);
  if (allocation == nullptr) throw std::runtime_error("no memory at " + memory_.describe(address));
  return allocation->at(address);
}

sim::amdgcn::Module AmdDevice::load(const std::string& code_object) {
  return {std::as_bytes(std::span(code_object)), sim::amdgcn::chip_named(chip_), memory_};
}

sim::LaunchCounters AmdDevice::launch(const sim::amdgcn::Kernel& kernel,
                                      const sim::LaunchShape& shape,
                                      const std::vector<std::uint64_t>& arguments) const {
  std::vector<std::byte> packed(kernel.argument_bytes);
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const sim::amdgcn::Argument& place = kernel.arguments.at(index);
    std::memcpy(&packed[place.offset], &arguments[index], place.bytes);
  }
  return sim::amdgcn::launch(kernel, shape, packed, memory_, sim::Options::from_environment());
}

}  // namespace attngen::sim_test
