#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "runtime/driver/driver.h"
#include "runtime/driver/shared_library.h"

namespace attngen::driver {

/// Initialises a library that exports HIP's module API: AMD's, or the simulator.
std::unique_ptr<Driver> make_hip_driver(SharedLibrary library);

/// The target for a gcnArchName, such as "gfx942:sramecc+:xnack-". Code runs on its own chip only,
/// under any of the features.
std::optional<Target> hip_target(std::string_view architecture);

}  // namespace attngen::driver
