#include "tools/attngen/device.h"

#include <cstdlib>

#include "tools/attngen/options.h"

namespace attngen::cli {
namespace {

using jit::Device;

/// Why the GPU cannot be used, if it cannot.
std::optional<std::string> gpu_obstacle(std::optional<Target> target) {
  try {
    driver::Driver& gpu = driver::open(Device::Gpu, target);
    const driver::DeviceInfo info = gpu.device_info();
    if (!target || gpu.can_run(*target)) return std::nullopt;
    return fmt::format("{} cannot run {}", info.name, attngen::to_string(*target));
  } catch (const DriverError& error) {
    return error.what();
  }
}

}  // namespace

Device parse_device(std::string_view text) {
  return parse_choice<Device>(
      "--device", text,
      {{"auto", Device::Default}, {"gpu", Device::Gpu}, {"sim", Device::Simulator}});
}

Device settle_device(Device asked, std::optional<Target> target) {
  if (asked != Device::Default) return asked;
  const char* preference = std::getenv("ATTNGEN_DEVICE");
  if (preference != nullptr && *preference != '\0') return driver::resolve_device(asked);
  const std::optional<std::string> obstacle = gpu_obstacle(target);
  if (!obstacle) return Device::Gpu;
  fmt::print(stderr, "attngen: using the simulator ({})\n", *obstacle);
  return Device::Simulator;
}

std::optional<driver::DeviceInfo> device_at_hand() {
  try {
    return driver::open(Device::Default).device_info();
  } catch (const DriverError&) {
    return std::nullopt;
  }
}

driver::Driver& open_device(Device device, std::optional<Target> target) {
  if (target && device == Device::Simulator) {
    setenv("ATTNGEN_SIM_TARGET", std::string(attngen::to_string(*target)).c_str(), 1);
  }
  return driver::open(device, target);
}

}  // namespace attngen::cli
