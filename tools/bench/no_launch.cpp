// The CUDA simulator as a driver whose launches cost nothing, for call_time.py. What this lacks is
// found in the simulator, which it links.
#include <cstddef>
#include <cstdint>

#pragma GCC visibility push(default)
extern "C" {

int cuLaunchKernel() { return 0; }
int cuLaunchKernelEx() { return 0; }

// A GPU's tensors need no mapping either.
void* attngenSimMapHostMemory(void* host, std::size_t /*bytes*/) { return host; }
int cuMemFree_v2(std::uint64_t /*address*/) { return 0; }
int cuTensorMapEncodeTiled() { return 0; }
}
#pragma GCC visibility pop
