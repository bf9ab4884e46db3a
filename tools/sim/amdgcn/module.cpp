#include "tools/sim/amdgcn/module.h"

#include <algorithm>

#include "tools/sim/amdgcn/program.h"

namespace attngen::sim::amdgcn {

Module::Module(std::span<const std::byte> image, const Chip& chip, DeviceMemory& memory) {
  CodeObject object = read_code_object(image, chip);
  const auto code = std::make_shared<const Code>(object, chip);
  loaded_image_ = {&memory.allocate(object.memory.size()), FreeAllocation{&memory}};
  std::ranges::copy(object.memory, loaded_image_->host);

  for (auto& [kernel, setup] : object.entries) {
    const Instruction* entry = code->at(setup.entry_address);
    if (entry == nullptr) throw LoadError("kernel '" + kernel.name + "' starts at no instruction");
    if (chip.is(Family::kCdna5) && !Code::has_entry_sequence(entry)) {
      throw LoadError("kernel '" + kernel.name + "' lacks the entry sequence that gfx1250 needs");
    }
    kernel.program = std::make_shared<const Program>(
        Program{chip, code, loaded_image_->base, entry, std::move(setup)});
    kernels_.push_back(std::move(kernel));
  }
}

}  // namespace attngen::sim::amdgcn
