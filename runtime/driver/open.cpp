// Which library stands behind each jit::Device.
#include <fmt/format.h>

#include <cstdlib>

#include "runtime/driver/cuda_driver.h"
#include "runtime/driver/driver.h"

namespace attngen::driver {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::unique_ptr<Driver> open_gpu() {
  const std::string chosen(environment("ATTNGEN_CUDA_DRIVER"));
  return make_cuda_driver(chosen.empty() ? SharedLibrary("libcuda.so.1", "NVIDIA's driver")
                                         : SharedLibrary(chosen, "ATTNGEN_CUDA_DRIVER"));
}

std::unique_ptr<Driver> open_simulator() {
  return make_cuda_driver(
      SharedLibrary(find_sibling_library("libattngen_sim_cuda.so"), "the simulator"));
}

}  // namespace

jit::Device resolve_device(jit::Device device) {
  if (device != jit::Device::Default) return device;
  const std::string_view choice = environment("ATTNGEN_DEVICE");
  if (choice.empty() || choice == "gpu") return jit::Device::Gpu;
  if (choice == "sim") return jit::Device::Simulator;
  throw InvalidArgument(fmt::format("ATTNGEN_DEVICE is '{}', but must be gpu or sim", choice));
}

// The drivers are never destroyed, as kernels may be launched from other static destructors.
// An initialiser that throws runs again on the next call.
Driver& open(jit::Device device) {
  if (resolve_device(device) == jit::Device::Simulator) {
    static Driver* const simulator = open_simulator().release();
    return *simulator;
  }
  static Driver* const gpu = open_gpu().release();
  return *gpu;
}

}  // namespace attngen::driver
