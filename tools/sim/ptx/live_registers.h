// PTX allocates no registers, so occupancy has to go by how many values are live at once.
#pragma once

#include "tools/sim/ptx/program.h"

namespace attngen::sim::ptx {

// Of 32 bits, for each thread. Parameters count for none, as the hardware reads them in place.
int estimate_registers(const Kernel& kernel);

}  // namespace attngen::sim::ptx
