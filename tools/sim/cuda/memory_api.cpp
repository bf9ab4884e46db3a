// Allocating, copying and filling device memory.
#include <algorithm>
#include <cstring>

#include "tools/sim/cuda/driver.h"

namespace attngen::sim::cuda {
namespace {

std::uint64_t free_bytes(const Driver& driver) {
  return driver.chip->memory_bytes -
         std::min(driver.memory.used_bytes(), driver.chip->memory_bytes);
}

std::byte* locate(Driver& driver, DevicePointer address, std::uint64_t bytes) {
  const Allocation* allocation = driver.memory.find(address, bytes);
  if (allocation == nullptr) {
    fail(Result::kInvalidValue, "no allocation holds the ", bytes, " bytes at ",
         driver.memory.describe(address));
  }
  return allocation->at(address);
}

// An empty transfer needs a context, but no valid address.
template <class Body>
Result transfer(const char* call, std::size_t count, Body body) {
  return guarded(call, [&](Driver& driver) {
    driver.current_context();
    if (count > 0) body(driver);
  });
}

}  // namespace

ATTNGEN_SIM_EXPORT Result cuMemAlloc_v2(DevicePointer* address, std::size_t bytes) {
  return guarded(__func__, [&](Driver& driver) {
    Context& context = driver.current_context();
    DevicePointer& result = not_null(address);
    if (bytes == 0) fail(Result::kInvalidValue, "an allocation cannot be empty");
    if (bytes > free_bytes(driver)) {
      fail(Result::kOutOfMemory, bytes, " bytes were asked for, and ", free_bytes(driver),
           " are free");
    }
    result = driver.memory.allocate(bytes).base;
    context.allocations.insert(result);
  });
}

ATTNGEN_SIM_EXPORT Result cuMemFree_v2(DevicePointer address) {
  return guarded(__func__, [&](Driver& driver) {
    if (address == 0) return;
    for (auto& [handle, context] : driver.contexts) {
      if (context.allocations.erase(address) > 0) return driver.memory.free(address);
    }
    fail(Result::kInvalidValue, "no allocation starts at ", driver.memory.describe(address));
  });
}

ATTNGEN_SIM_EXPORT Result cuMemGetInfo_v2(std::size_t* free, std::size_t* total) {
  return guarded(__func__, [&](Driver& driver) {
    driver.current_context();
    not_null(free) = free_bytes(driver);
    not_null(total) = driver.chip->memory_bytes;
  });
}

ATTNGEN_SIM_EXPORT Result cuMemcpyHtoD_v2(DevicePointer to, const char* from, std::size_t bytes) {
  return transfer(__func__, bytes, [&](Driver& driver) {
    std::memcpy(locate(driver, to, bytes), &not_null(from), bytes);
  });
}

ATTNGEN_SIM_EXPORT Result cuMemcpyDtoH_v2(char* to, DevicePointer from, std::size_t bytes) {
  return transfer(__func__, bytes, [&](Driver& driver) {
    std::memcpy(&not_null(to), locate(driver, from, bytes), bytes);
  });
}

ATTNGEN_SIM_EXPORT Result cuMemcpyDtoD_v2(DevicePointer to, DevicePointer from, std::size_t bytes) {
  return transfer(__func__, bytes, [&](Driver& driver) {
    std::memmove(locate(driver, to, bytes), locate(driver, from, bytes), bytes);
  });
}

ATTNGEN_SIM_EXPORT Result cuMemsetD8_v2(DevicePointer to, unsigned char value, std::size_t count) {
  return transfer(__func__, count,
                  [&](Driver& driver) { std::memset(locate(driver, to, count), value, count); });
}

ATTNGEN_SIM_EXPORT Result cuMemsetD32_v2(DevicePointer to, unsigned value, std::size_t count) {
  return transfer(__func__, count, [&](Driver& driver) {
    if (to % sizeof(value) != 0) fail(Result::kInvalidValue, hex(to), " is not a multiple of 4");
    if (count > SIZE_MAX / sizeof(value)) fail(Result::kInvalidValue, count, " words are too many");
    std::fill_n(reinterpret_cast<unsigned*>(locate(driver, to, count * sizeof(value))), count,
                value);
  });
}

}  // namespace attngen::sim::cuda
