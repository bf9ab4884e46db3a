// Loading a code object.
#include <algorithm>
#include <memory>

#include "tools/sim/amdgcn/launch.h"
#include "tools/sim/amdgcn/module.h"
#include "tools/sim/host/vendor.h"

namespace attngen::sim::host {
namespace {

std::shared_ptr<const amdgcn::Module> decode(const char* image, const Chip& chip,
                                             DeviceMemory& memory) {
  try {
    const auto bytes = std::as_bytes(std::span(image, amdgcn::code_object_bytes(image)));
    return std::make_shared<const amdgcn::Module>(bytes, amdgcn::chip_named(chip.target), memory);
  } catch (const amdgcn::WrongChipError& error) {
    fail(Result::kNoBinaryForGpu, error.what());
  } catch (const amdgcn::LoadError& error) {
    fail(Result::kInvalidImage, error.what());
  }
}

// An SM has four SIMDs. The waves on each share its vector registers, and on gfx9 800 scalar ones.
int threads_that_registers_allow(const amdgcn::Kernel& kernel, const amdgcn::Chip& chip) {
  const auto waves = [](std::uint32_t available, std::uint32_t used, std::uint32_t unit) {
    return static_cast<int>(available / unit / std::max((used + unit - 1) / unit, 1U));
  };
  return 4 * chip.lanes() *
         std::min(waves(chip.simd_registers, kernel.vector_registers, chip.register_unit),
                  waves(800, chip.has_32_lanes() ? 0 : kernel.scalar_registers, 16));
}

}  // namespace

std::vector<Function> vendor::load_functions(const char* image, const Chip& chip,
                                             DeviceMemory& memory) {
  const std::shared_ptr<const amdgcn::Module> code = decode(image, chip, memory);
  const std::uint32_t lds_bytes = chip.most_shared_bytes_per_block();
  std::vector<Function> functions;
  for (const amdgcn::Kernel& kernel : code->kernels()) {
    if (kernel.static_shared_bytes > lds_bytes) {
      fail(Result::kInvalidImage, "'", kernel.name, "' has ", kernel.static_shared_bytes,
           " bytes of LDS, and ", lds_bytes, " is the most");
    }
    Function& function = functions.emplace_back(
        Function{.name = kernel.name,
                 .parameter_bytes = kernel.argument_bytes,
                 .static_shared_bytes = kernel.static_shared_bytes,
                 .most_dynamic_shared_bytes = lds_bytes - kernel.static_shared_bytes,
                 .local_bytes = kernel.scratch_bytes,
                 .registers = kernel.vector_registers,
                 .most_block_threads =
                     std::min<std::uint64_t>(kernel.most_block_threads, kMostThreadsPerBlock),
                 .required_block = kernel.required_block,
                 .most_threads_per_sm =
                     std::min(threads_that_registers_allow(kernel, amdgcn::chip_named(chip.target)),
                              chip.threads_per_sm)});
    for (const auto& [offset, bytes] : kernel.arguments)
      function.parameters.push_back({offset, bytes});
    function.run = [code, &kernel, &memory](auto& shape, auto arguments, auto& options) {
      return amdgcn::launch(kernel, shape, arguments, memory, options);
    };
  }
  return functions;
}

}  // namespace attngen::sim::host
