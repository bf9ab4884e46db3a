// Loading PTX.
#include <algorithm>
#include <cstring>
#include <memory>

#include "tools/sim/cuda/limits.h"
#include "tools/sim/host/vendor.h"
#include "tools/sim/ptx/launch.h"
#include "tools/sim/ptx/live_registers.h"
#include "tools/sim/ptx/module.h"

namespace attngen::sim::host {
namespace {

constexpr int kNewestPtxVersion = 90;
constexpr int kMostParameterBytes = 32764;

void check_target(const ptx::ModuleSyntax& syntax, const Chip& chip) {
  if (syntax.version > kNewestPtxVersion) {
    fail(Result::kUnsupportedPtxVersion, "PTX ", syntax.version / 10, ".", syntax.version % 10,
         " is newer than this driver");
  }
  const auto [sm, suffix] = syntax.target;
  if (sm > chip.capability || (suffix == 'a' && sm != chip.capability) ||
      (suffix == 'f' && sm / 10 != chip.capability / 10)) {
    fail(Result::kInvalidPtx, "PTX for sm_", sm, std::string(suffix != 0 ? 1 : 0, suffix),
         " cannot run on ", chip.target);
  }
}

void check_limits(const ptx::Kernel& kernel) {
  if (kernel.static_shared_bytes > kDefaultSharedBytes) {
    fail(Result::kInvalidPtx, "'", kernel.name, "' has ", kernel.static_shared_bytes,
         " bytes of static shared memory, and ", kDefaultSharedBytes, " is the most");
  }
  if (kernel.parameter_bytes > kMostParameterBytes) {
    fail(Result::kInvalidPtx, "'", kernel.name, "' has ", kernel.parameter_bytes,
         " bytes of parameters, and ", kMostParameterBytes, " is the most");
  }
}

// An SM has four files of registers, which warps take in units of 8 for each thread. An assembler
// would spill rather than leave the largest block without room.
int threads_that_registers_allow(const ptx::Kernel& kernel, const Dim3& largest_block) {
  constexpr int kFileRegisters = 16384;
  const int warp_registers =
      std::max((ptx::estimate_registers(kernel) + 7) / 8, 1) * 8 * ptx::kWarpSize;
  const int block_threads = std::min<std::uint64_t>(volume(largest_block), kMostThreadsPerBlock);
  return std::max(kFileRegisters / warp_registers * 4 * ptx::kWarpSize,
                  block_threads + ptx::kWarpSize - 1);
}

std::shared_ptr<const ptx::Module> compile(const char* image, const Chip& chip,
                                           DeviceMemory& memory) {
  const bool is_cubin = std::strncmp(image, "\177ELF", 4) == 0;
  const bool is_fat_binary = std::strncmp(image, "\x50\xED\x55\xBA", 4) == 0;
  if (is_cubin || is_fat_binary) fail(Result::kNoBinaryForGpu, "the simulator runs PTX, not SASS");
  if (std::strstr(image, ".version") == nullptr)
    fail(Result::kInvalidImage, "the image is not PTX");
  try {
    const ptx::ModuleSyntax syntax = ptx::parse(image);
    check_target(syntax, chip);
    return std::make_shared<const ptx::Module>(syntax, memory);
  } catch (const ptx::LoadError& error) {
    fail(Result::kInvalidPtx, error.what());
  }
}

}  // namespace

std::vector<Function> vendor::load_functions(const char* image, const Chip& chip,
                                             DeviceMemory& memory) {
  const std::shared_ptr<const ptx::Module> code = compile(image, chip, memory);
  std::vector<Function> functions;
  for (const ptx::Kernel& kernel : code->kernels()) {
    check_limits(kernel);
    const Dim3 largest =
        kernel.required_threads.value_or(kernel.max_threads.value_or(kLargestBlock));
    Function& function = functions.emplace_back(Function{
        .name = kernel.name,
        .parameter_bytes = kernel.parameter_bytes,
        .static_shared_bytes = kernel.static_shared_bytes,
        .most_dynamic_shared_bytes = kDefaultSharedBytes - kernel.static_shared_bytes,
        .local_bytes = kernel.local_bytes,
        .most_block_threads = std::min<std::uint64_t>(volume(largest), kMostThreadsPerBlock),
        .required_block = kernel.required_threads,
        .most_threads_per_sm =
            std::min(threads_that_registers_allow(kernel, largest), chip.threads_per_sm)});
    for (const auto& [offset_bytes, size_bytes] : kernel.parameters) {
      function.parameters.push_back({offset_bytes, size_bytes});
    }
    function.run = [code, &kernel, &memory](auto& shape, auto parameters, auto& options) {
      return ptx::launch(kernel, shape, parameters, memory, options);
    };
  }
  return functions;
}

}  // namespace attngen::sim::host
