// The CUDA simulator, disguised as a GPU with a made-up clock, so that the timed paths can be
// tested. A kernel "takes" a microsecond for each thread of a block, or a tenth of that if its data
// is still in the "L2". MOCK_GPU_FAULT (crash, hang or skip) befalls the kernels that have
// MOCK_GPU_VICTIM bytes of shared memory.
#include <dlfcn.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>
#include <string>

#include "runtime/driver/vendor_api.h"

namespace {

constexpr std::size_t kL2Bytes = 50 << 20;

double now_us = 0;
bool is_timing = false;
std::map<void*, double> event_times_us;
std::set<std::pair<void*, std::uint64_t>> cached;  ///< A kernel, and its first tensor.

template <class... Args>
int forward(const char* symbol, Args... args) {
  return reinterpret_cast<int (*)(Args...)>(dlsym(RTLD_NEXT, symbol))(args...);
}

std::string_view environment(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int cuDeviceGetName(char* name, int capacity, int /*device*/) {
  const std::string_view text = environment("MOCK_GPU_NAME", "NVIDIA H100 80GB HBM3");
  name[text.copy(name, capacity - 1)] = '\0';
  return 0;
}

int cuMemsetD8_v2(std::uint64_t address, unsigned char value, std::size_t bytes) {
  if (bytes < kL2Bytes) return forward(__func__, address, value, bytes);
  cached.clear();
  is_timing = true;  // From here on, launches repeat what has been run, so they are only counted.
  return 0;
}

int cuCtxSynchronize() {
  is_timing = false;
  return forward(__func__);
}

int cuLaunchKernel(void* kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                   unsigned threads, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                   void* stream, void** parameters, void** extra) {
  const bool is_victim = environment("MOCK_GPU_VICTIM", "") == std::to_string(shared_bytes);
  const std::string_view fault = is_victim ? environment("MOCK_GPU_FAULT", "") : "";
  if (fault == "crash") {
    std::fputs("the mock gave up\n", stderr);
    std::abort();
  }
  if (fault == "hang") pause();
  const bool cold = cached.emplace(kernel, *static_cast<std::uint64_t*>(parameters[0])).second;
  now_us += cold ? threads : threads / 10.0;
  if (is_timing || fault == "skip") return 0;
  return forward(__func__, kernel, grid_x, grid_y, grid_z, threads, block_y, block_z, shared_bytes,
                 stream, parameters, extra);
}

int cuLaunchKernelEx(const attngen::driver::api::CudaLaunchConfig* config, void* kernel,
                     void** parameters, void** extra) {
  const auto& [grid, block, shared_bytes, stream, attributes, count] = *config;
  return cuLaunchKernel(kernel, grid[0], grid[1], grid[2], block[0], block[1], block[2],
                        shared_bytes, stream, parameters, extra);
}

int cuGraphLaunch(void* graph, void* stream) {
  now_us += 1;
  return is_timing ? 0 : forward(__func__, graph, stream);
}

int cuEventRecord(void* event, void* stream) {
  event_times_us[event] = now_us;
  return forward(__func__, event, stream);
}

int cuEventElapsedTime_v2(float* milliseconds, void* start, void* stop) {
  *milliseconds = static_cast<float>((event_times_us[stop] - event_times_us[start]) / 1000);
  return 0;
}

}  // extern "C"
#pragma GCC visibility pop
