// Which library stands behind each jit::Device.
#include <fmt/format.h>

#include <cstdlib>
#include <vector>

#include "runtime/driver/cuda_driver.h"
#include "runtime/driver/driver.h"
#include "runtime/driver/hip_driver.h"

namespace attngen::driver {
namespace {

constexpr const char* kCudaVariable = "ATTNGEN_CUDA_DRIVER";
constexpr const char* kHipVariable = "ATTNGEN_HIP_DRIVER";
constexpr std::string_view kHipName = "libamdhip64";

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

SharedLibrary find_cuda() {
  const std::string chosen(environment(kCudaVariable));
  if (!chosen.empty()) return {chosen, kCudaVariable};
  return {"libcuda.so.1", "NVIDIA's driver"};
}

SharedLibrary find_hip() {
  constexpr std::string_view kRole = "AMD's HIP runtime";
  const std::string chosen(environment(kHipVariable));
  if (!chosen.empty()) return {chosen, kHipVariable};
  // PyTorch brings its own copy, and a second one would know none of its streams or memory.
  const std::string loaded = find_loaded_library(kHipName);
  if (!loaded.empty()) return {loaded, kRole};

  const std::string_view root = environment("ROCM_PATH");
  const std::string folder = fmt::format("{}/lib/", root.empty() ? "/opt/rocm" : root);
  std::string reason;
  for (const std::string& place : {std::string(), folder}) {
    for (const char* version : {".7", ".6", ""}) {
      const std::string path = fmt::format("{}{}.so{}", place, kHipName, version);
      try {
        return {path, kRole};
      } catch (const DriverError& error) {
        // A copy that is there but does not load says more than those that are absent.
        const std::string_view message = error.what();
        const bool absent = message.find(path + ": cannot open") != message.npos;
        if (reason.empty() && !absent) reason = message;
      }
    }
  }
  if (!reason.empty()) throw DriverError(reason);
  throw DriverError(
      fmt::format("cannot load {}: no {}.so.7, .so.6 or .so is on the library path or in {}", kRole,
                  kHipName, folder));
}

SharedLibrary find_simulator(const std::string& file_name) {
  return {find_sibling_library(file_name), "the simulator"};
}

/// The drivers are never destroyed, as kernels may be launched from other static destructors. An
/// initialiser that throws runs again on the next call.
template <class Make>
Driver& once(Make make) {
  static Driver* const driver = make().release();
  return *driver;
}

/// A variable rules out the other vendor. Otherwise one whose library the host uses comes first.
std::vector<Vendor> gpu_vendors() {
  std::vector<Vendor> chosen;
  if (!environment(kCudaVariable).empty()) chosen.push_back(Vendor::Nvidia);
  if (!environment(kHipVariable).empty()) chosen.push_back(Vendor::Amd);
  if (!chosen.empty()) return chosen;
  if (!find_loaded_library(kHipName).empty()) return {Vendor::Amd, Vendor::Nvidia};
  return {Vendor::Nvidia, Vendor::Amd};
}

Driver& first_gpu_driver() {
  std::vector<std::string> obstacles;
  for (const Vendor vendor : gpu_vendors()) {
    try {
      return open(jit::Device::Gpu, vendor);
    } catch (const DriverError& error) {
      obstacles.emplace_back(error.what());
    }
  }
  throw DriverError(fmt::format("{}", fmt::join(obstacles, "; ")));
}

}  // namespace

jit::Device resolve_device(jit::Device device) {
  if (device != jit::Device::Default) return device;
  const std::string_view choice = environment("ATTNGEN_DEVICE");
  if (choice.empty() || choice == "gpu") return jit::Device::Gpu;
  if (choice == "sim") return jit::Device::Simulator;
  throw InvalidArgument(fmt::format("ATTNGEN_DEVICE is '{}', but must be gpu or sim", choice));
}

Driver& open(jit::Device device, Vendor vendor) {
  const bool nvidia = vendor == Vendor::Nvidia;
  if (resolve_device(device) == jit::Device::Simulator) {
    return nvidia ? once([] { return make_cuda_driver(find_simulator("libattngen_sim_cuda.so")); })
                  : once([] { return make_hip_driver(find_simulator("libattngen_sim_hip.so")); });
  }
  return nvidia ? once([] { return make_cuda_driver(find_cuda()); })
                : once([] { return make_hip_driver(find_hip()); });
}

Driver& open(jit::Device device, std::optional<Target> target) {
  if (target) return open(device, vendor_of(*target));
  if (resolve_device(device) == jit::Device::Simulator) {
    const bool amd = environment("ATTNGEN_SIM_TARGET").find("gfx") != std::string_view::npos;
    return open(device, amd ? Vendor::Amd : Vendor::Nvidia);
  }
  static Driver& gpu = first_gpu_driver();
  return gpu;
}

}  // namespace attngen::driver
