// Launching a kernel, within the limits of the chip and of the kernel.
#include <algorithm>
#include <cstring>
#include <utility>

#include "tools/sim/core/fault.h"
#include "tools/sim/core/placement.h"
#include "tools/sim/host/driver.h"

namespace attngen::sim::host {
namespace {

void check_size(const char* what, const Dim3& size, const Dim3& largest) {
  for (int axis = 0; axis < 3; ++axis) {
    if (size[axis] == 0 || size[axis] > largest[axis]) {
      fail(Result::kInvalidValue, "the ", what, " is ", to_text(size),
           ", but must lie between [1, 1, 1] and ", to_text(largest));
    }
  }
}

void check_shape(const Function& kernel, const LaunchShape& shape) {
  check_size("grid", shape.grid, vendor::kLargestGrid);
  check_size("block", shape.block, vendor::kLargestBlock);
  // HIP counts a grid in threads.
  if (CUDA_OR_HIP(false, std::uint64_t{shape.grid[0]} * shape.block[0] > UINT32_MAX)) {
    fail(Result::kInvalidConfiguration, "the grid has 2^32 threads or more along x");
  }
  if (volume(shape.block) > kernel.most_block_threads) {
    fail(Result::kInvalidValue, "the block has ", volume(shape.block), " threads, and '",
         kernel.name, "' allows ", kernel.most_block_threads);
  }
  if (kernel.required_block && shape.block != *kernel.required_block) {
    fail(Result::kInvalidValue, "the block is ", to_text(shape.block), ", and '", kernel.name,
         "' requires ", to_text(*kernel.required_block));
  }
  if (shape.dynamic_shared_bytes > kernel.most_dynamic_shared_bytes) {
    fail(Result::kInvalidValue, "the launch has ", shape.dynamic_shared_bytes,
         " bytes of dynamic shared memory, and '", kernel.name, "' allows ",
         kernel.most_dynamic_shared_bytes, CUDA_OR_HIP(" (cuFuncSetAttribute raises that)", ""));
  }
}

void check_place(Driver& driver, const Function& kernel, Handle stream) {
  const auto check = [&](Handle context, const char* whose) {
    if (context == kernel.context) return;
    fail(CUDA_OR_HIP(Result::kInvalidHandle, Result::kInvalidDevice), "'", kernel.name,
         "' is loaded on device ", driver.device_of(kernel.context), ", and ", whose, " ",
         CUDA_OR_HIP("another context, on ", ""), "device ", driver.device_of(context));
  };
  if (CUDA_OR_HIP(true, false)) check(driver.current_context().handle, "the thread is in");
  check(driver.stream(stream).context, "the stream belongs to");
}

// `extra` is a list of keys and values that ends with a key of its own.
void copy_packed_parameters(void** extra, std::vector<std::byte>& bytes) {
  constexpr std::uintptr_t kBufferKey = 1;
  constexpr std::uintptr_t kSizeKey = 2;
  constexpr std::uintptr_t kEndKey = CUDA_OR_HIP(0, 3);
  const std::byte* buffer = nullptr;
  std::size_t size = 0;
  for (; reinterpret_cast<std::uintptr_t>(extra[0]) != kEndKey; extra += 2) {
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

std::vector<std::byte> gather_parameters(const Function& kernel, void** parameters, void** extra) {
  std::vector<std::byte> bytes(kernel.parameter_bytes);
  if (extra != nullptr) {
    if (parameters != nullptr) fail(Result::kInvalidValue, "the parameters are given in both ways");
    copy_packed_parameters(extra, bytes);
    return bytes;
  }
  for (const Parameter& parameter : kernel.parameters) {
    const auto* value = static_cast<const std::byte*>(not_null(parameters++));
    std::memcpy(bytes.data() + parameter.offset_bytes, &not_null(value), parameter.size_bytes);
  }
  return bytes;
}

int resident_blocks(const Chip& chip, const Function& kernel, std::uint64_t threads,
                    std::uint64_t dynamic_shared_bytes) {
  const auto round_up = [](std::uint64_t value, std::uint64_t unit) {
    return std::max((value + unit - 1) / unit, std::uint64_t{1}) * unit;
  };
  const std::uint64_t shared_bytes =
      kernel.static_shared_bytes + dynamic_shared_bytes + chip.reserved_shared_bytes;
  return static_cast<int>(
      std::min({static_cast<std::uint64_t>(chip.blocks_per_sm),
                kernel.most_threads_per_sm / round_up(threads, chip.warp_size),
                chip.shared_bytes_per_sm / round_up(shared_bytes, chip.shared_unit_bytes)}));
}

// No device has access to its peers.
void check_memory_was_own(const Driver& driver, const Function& kernel,
                          const LaunchCounters& counters) {
  const int own = driver.device_of(kernel.context);
  for (const auto& [base, traffic] : counters.allocations) {
    const auto buffer = driver.buffers.find(base);
    if (buffer == driver.buffers.end() || driver.device_of(buffer->second.context) == own) continue;
    throw Fault(
        FaultKind::kOutOfBounds, 0,
        concat("kernel '", kernel.name, "' on device ", own, " used the allocation at ", hex(base),
               ", which is on device ", driver.device_of(buffer->second.context)));
  }
}

void run(Driver& driver, const Function& kernel, const LaunchShape& shape, Handle stream,
         std::vector<std::byte> parameters) {
  LaunchCounters counters = kernel.run(shape, parameters, Options::from_environment());
  check_memory_was_own(driver, kernel, counters);
  const Chip& chip = driver.chip_of(kernel.context);
  counters.blocks_per_sm =
      resident_blocks(chip, kernel, volume(shape.block), shape.dynamic_shared_bytes);
  if (const std::vector<Touches> touches = std::exchange(counters.touches, {}); !touches.empty()) {
    const Placement placement =
        place_blocks(counters.blocks, chip.sm_count, counters.blocks_per_sm);
    counters.dram_read_bytes =
        count_dram_read_bytes(touches, placement.start_times, chip.l2_bytes, chip.dies);
  }
  driver.last_launches[stream] = {.kernel = counters.kernel, .allocations = counters.allocations};
  driver.counters.add(std::move(counters));
}

void launch(Driver& driver, Handle function, LaunchShape shape, Handle stream, void** parameters,
            void** extra, bool overlaps) {
  const Function& kernel = driver.function(function);
  check_place(driver, kernel, stream);
  const Chip& chip = driver.chip_of(kernel.context);
  shape.sm_count = chip.sm_count;
  check_shape(kernel, shape);
  if (resident_blocks(chip, kernel, volume(shape.block), shape.dynamic_shared_bytes) == 0) {
    fail(Result::kInvalidValue, "a block of ", volume(shape.block), " threads of '", kernel.name,
         "' needs more registers than there are");
  }
  if (overlaps && chip.capability >= 90) shape.overlapped = &driver.last_launches[stream];
  submit(driver, stream,
         [&driver, function, shape, stream, bytes = gather_parameters(kernel, parameters, extra)] {
           run(driver, driver.function(function), shape, stream, bytes);
         });
}

}  // namespace

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuLaunchKernel, hipModuleLaunchKernel)(
    Handle function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
    unsigned block_y, unsigned block_z, unsigned dynamic_shared_bytes, Handle stream,
    void** parameters, void** extra) {
  return guarded(__func__, [&](Driver& driver) {
    launch(driver, function,
           {{grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, dynamic_shared_bytes}, stream,
           parameters, extra, /*overlaps=*/false);
  });
}

#ifndef ATTNGEN_SIM_HIP
struct LaunchConfig {
  struct Attribute {
    int id;
    alignas(8) std::array<int, 16> value;
  };

  Dim3 grid, block;
  unsigned dynamic_shared_bytes;
  Handle stream;
  const Attribute* attributes;
  unsigned attribute_count;
};

ATTNGEN_SIM_EXPORT Result cuLaunchKernelEx(const LaunchConfig* given, Handle function,
                                           void** parameters, void** extra) {
  constexpr int kIgnored = 0;
  constexpr int kProgrammaticSerialization = 6;
  return guarded(__func__, [&](Driver& driver) {
    const LaunchConfig& config = not_null(given);
    bool overlaps = false;
    for (unsigned i = 0; i < config.attribute_count; ++i) {
      const auto& [id, value] = (&not_null(config.attributes))[i];
      if (id == kProgrammaticSerialization) {
        overlaps = value[0] != 0;
      } else if (id != kIgnored) {
        fail(Result::kNotSupported, "the simulator has no launch attribute ", id);
      }
    }
    launch(driver, function, {config.grid, config.block, config.dynamic_shared_bytes},
           config.stream, parameters, extra, overlaps);
  });
}
#endif

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuOccupancyMaxActiveBlocksPerMultiprocessor,
                                      hipModuleOccupancyMaxActiveBlocksPerMultiprocessor)(
    int* blocks, Handle function, int threads, std::size_t dynamic_shared_bytes) {
  return guarded(__func__, [&](Driver& driver) {
    const Function& kernel = driver.function(function);
    if (threads <= 0) fail(Result::kInvalidValue, "a block cannot have ", threads, " threads");
    const bool can_launch =
        threads <= kMostThreadsPerBlock && dynamic_shared_bytes <= kernel.most_dynamic_shared_bytes;
    const Chip& chip = driver.chip_of(kernel.context);
    not_null(blocks) =
        can_launch ? resident_blocks(chip, kernel, threads, dynamic_shared_bytes) : 0;
  });
}

}  // namespace attngen::sim::host
