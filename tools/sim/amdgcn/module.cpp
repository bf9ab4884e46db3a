#include "tools/sim/amdgcn/module.h"

#include "tools/sim/amdgcn/launch.h"

namespace attngen::sim::amdgcn {

std::size_t code_object_bytes(const void*) { throw LoadError("no code object can be loaded yet"); }

Module::Module(std::span<const std::byte> image, Chip, DeviceMemory&) {
  code_object_bytes(image.data());
}

LaunchCounters launch(const Kernel&, const LaunchShape&, std::span<const std::byte>,
                      const DeviceMemory&, const Options&) {
  throw LoadError("no code object can be run yet");
}

}  // namespace attngen::sim::amdgcn
