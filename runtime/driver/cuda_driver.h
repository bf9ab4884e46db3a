#pragma once

#include <memory>
#include <optional>

#include "runtime/driver/driver.h"
#include "runtime/driver/shared_library.h"

namespace attngen::driver {

/// Initialises a library that exports the CUDA Driver API: NVIDIA's, or the simulator.
std::unique_ptr<Driver> make_cuda_driver(SharedLibrary library);

/// Whether a chip of this compute capability (10 * major + minor) can run the target's PTX.
bool cuda_chip_runs(int compute_capability, Target target);

/// The newest target that the chip can run, if any.
std::optional<Target> best_cuda_target(int compute_capability);

}  // namespace attngen::driver
