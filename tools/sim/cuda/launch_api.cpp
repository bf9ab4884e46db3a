// Launching a kernel, within the limits of the chip and of the kernel.
#include <cstring>

#include "tools/sim/cuda/driver.h"
#include "tools/sim/ptx/launch.h"

namespace attngen::sim::cuda {
namespace {

void check_size(const char* what, const Dim3& size, const Dim3& largest) {
  for (int axis = 0; axis < 3; ++axis) {
    if (size[axis] == 0 || size[axis] > largest[axis]) {
      fail(Result::kInvalidValue, "the ", what, " is ", to_text(size),
           ", but must lie between [1, 1, 1] and ", to_text(largest));
    }
  }
}

void check_shape(const Function& function, const ptx::LaunchShape& shape) {
  const ptx::Kernel& kernel = *function.kernel;
  check_size("grid", shape.grid, kLargestGrid);
  check_size("block", shape.block, kLargestBlock);
  const std::uint64_t most_threads =
      kernel.max_threads ? volume(*kernel.max_threads) : kMostThreadsPerBlock;
  if (volume(shape.block) > std::min<std::uint64_t>(most_threads, kMostThreadsPerBlock)) {
    fail(Result::kInvalidValue, "the block has ", volume(shape.block), " threads, and '",
         kernel.name, "' allows ", most_threads);
  }
  if (kernel.required_threads && shape.block != *kernel.required_threads) {
    fail(Result::kInvalidValue, "the block is ", to_text(shape.block), ", and '", kernel.name,
         "' requires ", to_text(*kernel.required_threads));
  }
  if (shape.dynamic_shared_bytes > static_cast<unsigned>(function.most_dynamic_shared_bytes)) {
    fail(Result::kInvalidValue, "the launch has ", shape.dynamic_shared_bytes,
         " bytes of dynamic shared memory, and '", kernel.name, "' allows ",
         function.most_dynamic_shared_bytes, " (cuFuncSetAttribute raises that)");
  }
}

// `extra` is a list of keys and values that ends with a null key.
void copy_packed_parameters(void** extra, std::vector<std::byte>& bytes) {
  constexpr std::uintptr_t kBufferKey = 1;
  constexpr std::uintptr_t kSizeKey = 2;
  const std::byte* buffer = nullptr;
  std::size_t size = 0;
  for (; extra[0] != nullptr; extra += 2) {
    const auto key = reinterpret_cast<std::uintptr_t>(extra[0]);
    if (key == kBufferKey) {
      buffer = static_cast<const std::byte*>(extra[1]);
    } else if (key == kSizeKey) {
      size = not_null(static_cast<const std::size_t*>(extra[1]));
    } else {
      fail(Result::kInvalidValue, "unknown key ", key, " among the extra options");
    }
  }
  if (size < bytes.size()) {
    fail(Result::kInvalidValue, "the parameters have ", size, " bytes, and the kernel takes ",
         bytes.size());
  }
  if (!bytes.empty()) std::memcpy(bytes.data(), &not_null(buffer), bytes.size());
}

std::vector<std::byte> gather_parameters(const ptx::Kernel& kernel, void** parameters,
                                         void** extra) {
  std::vector<std::byte> bytes(kernel.parameter_bytes);
  if (extra != nullptr) {
    if (parameters != nullptr) fail(Result::kInvalidValue, "the parameters are given in both ways");
    copy_packed_parameters(extra, bytes);
    return bytes;
  }
  for (const ptx::Parameter& parameter : kernel.parameters) {
    const auto* value = static_cast<const std::byte*>(not_null(parameters++));
    std::memcpy(bytes.data() + parameter.offset_bytes, &not_null(value), parameter.size_bytes);
  }
  return bytes;
}

}  // namespace

ATTNGEN_SIM_EXPORT Result cuLaunchKernel(Handle handle, unsigned grid_x, unsigned grid_y,
                                         unsigned grid_z, unsigned block_x, unsigned block_y,
                                         unsigned block_z, unsigned dynamic_shared_bytes,
                                         Handle stream, void** parameters, void** extra) {
  return guarded(__func__, [&](Driver& driver) {
    const Function& function = driver.function(handle);
    driver.check_stream(stream);
    const ptx::LaunchShape shape{{grid_x, grid_y, grid_z},
                                 {block_x, block_y, block_z},
                                 dynamic_shared_bytes,
                                 driver.chip->sm_count};
    check_shape(function, shape);
    std::vector<std::byte> bytes = gather_parameters(*function.kernel, parameters, extra);
    LaunchCounters counters =
        ptx::launch(*function.kernel, shape, bytes, driver.memory, Options::from_environment());
    counters.blocks_per_sm =
        driver.chip->resident_blocks(volume(shape.block), counters.shared_bytes);
    driver.counters.add(std::move(counters));
  });
}

ATTNGEN_SIM_EXPORT Result cuOccupancyMaxActiveBlocksPerMultiprocessor(
    int* blocks, Handle handle, int threads, std::size_t dynamic_shared_bytes) {
  return guarded(__func__, [&](Driver& driver) {
    const Function& function = driver.function(handle);
    if (threads <= 0) fail(Result::kInvalidValue, "a block cannot have ", threads, " threads");
    const bool can_launch =
        threads <= kMostThreadsPerBlock &&
        dynamic_shared_bytes <= static_cast<std::size_t>(function.most_dynamic_shared_bytes);
    const std::uint64_t shared_bytes = function.kernel->static_shared_bytes + dynamic_shared_bytes;
    not_null(blocks) = can_launch ? driver.chip->resident_blocks(threads, shared_bytes) : 0;
  });
}

}  // namespace attngen::sim::cuda
