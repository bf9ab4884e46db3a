// What the CUDA and the HIP library each define for the code that they share.
#pragma once

#include <vector>

#include "tools/sim/core/device_memory.h"
#include "tools/sim/host/chip.h"
#include "tools/sim/host/function.h"

namespace attngen::sim::host {

struct Driver;

namespace vendor {

extern const Dim3 kLargestBlock;
extern const Dim3 kLargestGrid;

// The chip of each device.
std::vector<const Chip*> chosen_chips();

// Throws a DriverError unless the image is code that the chip can run.
std::vector<Function> load_functions(const char* image, const Chip& chip, DeviceMemory& memory);

// CUDA fails until the program has initialised it, and HIP initialises itself.
void ensure_initialized(Driver& driver);

// CUDA keeps a stack of contexts for each thread, and HIP a device.
Handle current_context(Driver& driver);

}  // namespace vendor
}  // namespace attngen::sim::host
