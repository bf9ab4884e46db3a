// --device: the GPU, or the simulator.
#pragma once

#include <optional>
#include <string_view>

#include "runtime/driver/driver.h"

namespace attngen::cli {

/// "auto" is Device::Default.
jit::Device parse_device(std::string_view text);

/// Default obeys ATTNGEN_DEVICE. Without it, it falls back to the simulator, and says so.
jit::Device settle_device(jit::Device asked, std::optional<Target> target);

/// That of the library's default device, if there is one.
std::optional<driver::DeviceInfo> device_at_hand();

/// A simulator plays the target.
driver::Driver& open_device(jit::Device device, std::optional<Target> target);

}  // namespace attngen::cli
