// Allocating, copying and filling device memory.
#include <algorithm>
#include <cstring>
#include <optional>

#include "tools/sim/host/driver.h"

namespace attngen::sim::host {
namespace {

// On the current context's device.
std::uint64_t free_bytes(Driver& driver) {
  const int device = driver.current_context().device;
  std::uint64_t bytes = driver.device(device).chip->memory_bytes;
  for (const auto& [base, buffer] : driver.buffers) {
    if (driver.device_of(buffer.context) == device) bytes -= buffer.size_bytes;
  }
  return bytes;
}

enum class Side { kHost, kDevice, kEither };

// One end of a transfer.
struct Place {
  Side side;
  void* pointer;

  std::byte* locate(const Driver& driver, std::uint64_t bytes) const {
    const auto address = reinterpret_cast<DevicePointer>(pointer);
    const bool in_device_memory = driver.memory.find(address, 1) != nullptr;
    if (side == Side::kHost && in_device_memory) {
      fail(Result::kInvalidValue, hex(address), " is device memory, and not the host's");
    }
    if (side != Side::kDevice && !in_device_memory)
      return &not_null(static_cast<std::byte*>(pointer));
    const Allocation* allocation = driver.memory.find(address, bytes);
    if (allocation == nullptr) {
      fail(Result::kInvalidValue, "no allocation holds the ", bytes, " bytes at ",
           driver.memory.describe(address));
    }
    return allocation->at(address);
  }
};

Place on_host(void* pointer) { return {Side::kHost, pointer}; }
Place on_device(void* pointer) { return {Side::kDevice, pointer}; }

// A call without a stream is synchronous, and uses the legacy one.
using MaybeStream = std::optional<Handle>;

// An empty transfer needs a stream, but no valid address.
void transfer(Driver& driver, MaybeStream stream, std::size_t bytes, const Task& task) {
  if (CUDA_OR_HIP(false, !stream)) {
    check_no_capture(driver, std::nullopt, Result::kCaptureImplicit, "a synchronous copy or fill");
  }
  submit(driver, stream.value_or(0), bytes > 0 ? task : [] {});
}

Result copy(const char* call, Place to, Place from, std::size_t bytes, MaybeStream stream = {}) {
  return guarded(call, [&](Driver& driver) {
    if (bytes > 0) {  // A captured copy is checked now too.
      to.locate(driver, bytes);
      from.locate(driver, bytes);
    }
    transfer(driver, stream, bytes, [=, &driver] {
      std::memmove(to.locate(driver, bytes), from.locate(driver, bytes), bytes);
    });
  });
}

template <class Word>
Result fill(const char* call, void* address, Word value, std::size_t count,
            MaybeStream stream = {}) {
  return guarded(call, [&](Driver& driver) {
    if (reinterpret_cast<DevicePointer>(address) % sizeof(Word) != 0) {
      fail(Result::kInvalidValue, "the address is not a multiple of ", sizeof(Word));
    }
    if (count > SIZE_MAX / sizeof(Word)) fail(Result::kInvalidValue, count, " words are too many");
    const auto locate = [=, &driver] {
      return reinterpret_cast<Word*>(on_device(address).locate(driver, count * sizeof(Word)));
    };
    if (count > 0) locate();
    transfer(driver, stream, count, [=] { std::fill_n(locate(), count, value); });
  });
}

}  // namespace

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuMemAlloc_v2, hipMalloc)(DevicePointer* address,
                                                                std::size_t bytes) {
  return guarded(__func__, [&](Driver& driver) {
    const Handle context = driver.current_context().handle;
    DevicePointer& result = not_null(address);
    check_unsafe_call(driver, "allocating memory");
    if (bytes > free_bytes(driver)) {
      fail(Result::kOutOfMemory, bytes, " bytes were asked for, and ", free_bytes(driver),
           " are free");
    }
    if (CUDA_OR_HIP(bytes == 0, false))
      fail(Result::kInvalidValue, "an allocation cannot be empty");
    result = bytes > 0 ? driver.memory.allocate(bytes).base : 0;
    if (bytes > 0) driver.buffers[result] = {context, bytes};
  });
}

ATTNGEN_SIM_EXPORT void* attngenSimMapHostMemory(void* host, std::size_t bytes) {
  DevicePointer address = 0;
  guarded(__func__, [&](Driver& driver) {
    const Handle context = driver.current_context().handle;
    address = driver.memory.map(&not_null(static_cast<std::byte*>(host)), bytes).base;
    driver.buffers[address] = {context, 0};  // It takes none of the device's memory.
  });
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuMemFree_v2, hipFree)(DevicePointer address) {
  return guarded(__func__, [&](Driver& driver) {
    if (address == 0) return;
    check_unsafe_call(driver, "freeing memory");
    if (driver.buffers.erase(address) == 0) {
      fail(Result::kInvalidValue, "no allocation starts at ", driver.memory.describe(address));
    }
    driver.memory.free(address);
  });
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuMemGetInfo_v2, hipMemGetInfo)(std::size_t* free,
                                                                      std::size_t* total) {
  return guarded(__func__, [&](Driver& driver) {
    not_null(free) = free_bytes(driver);
    not_null(total) = driver.chip_of(driver.current_context().handle).memory_bytes;
  });
}

// CUDA passes a device address as a 64-bit integer, and so in the same way as HIP's pointer.
#define ATTNGEN_SIM_COPY(direction, destination, source)                                 \
  ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuMemcpy##direction##_v2, hipMemcpy##direction)( \
      void* to, void* from, std::size_t bytes) {                                         \
    return copy(__func__, destination(to), source(from), bytes);                         \
  }                                                                                      \
  ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuMemcpy##direction##Async_v2,                   \
                                        hipMemcpy##direction##Async)(                    \
      void* to, void* from, std::size_t bytes, Handle stream) {                          \
    return copy(__func__, destination(to), source(from), bytes, stream);                 \
  }
ATTNGEN_SIM_COPY(HtoD, on_device, on_host)
ATTNGEN_SIM_COPY(DtoH, on_host, on_device)
ATTNGEN_SIM_COPY(DtoD, on_device, on_device)

#define ATTNGEN_SIM_FILL(width, Word)                                                     \
  ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuMemset##width##_v2, hipMemset##width)(          \
      void* to, Word value, std::size_t count) {                                          \
    return fill(__func__, to, value, count);                                              \
  }                                                                                       \
  ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuMemset##width##Async, hipMemset##width##Async)( \
      void* to, Word value, std::size_t count, Handle stream) {                           \
    return fill(__func__, to, value, count, stream);                                      \
  }
ATTNGEN_SIM_FILL(D8, std::uint8_t)
ATTNGEN_SIM_FILL(D16, std::uint16_t)
ATTNGEN_SIM_FILL(D32, std::uint32_t)

#ifdef ATTNGEN_SIM_HIP
namespace {

// `kind` is a hipMemcpyKind. Its low bit puts the destination on the device, and the next the
// source.
Result copy_by_kind(const char* call, void* to, void* from, std::size_t bytes, unsigned kind,
                    MaybeStream stream) {
  constexpr unsigned kByAddress = 4;
  if (kind > kByAddress) {
    return guarded(call,
                   [&](Driver&) { fail(Result::kInvalidCopyDirection, "unknown kind ", kind); });
  }
  const auto side = [&](unsigned bit) {
    return kind == kByAddress ? Side::kEither : (kind & bit) != 0 ? Side::kDevice : Side::kHost;
  };
  return copy(call, {side(1), to}, {side(2), from}, bytes, stream);
}

}  // namespace

ATTNGEN_SIM_EXPORT Result hipMemcpy(void* to, void* from, std::size_t bytes, unsigned kind) {
  return copy_by_kind(__func__, to, from, bytes, kind, {});
}

ATTNGEN_SIM_EXPORT Result hipMemcpyAsync(void* to, void* from, std::size_t bytes, unsigned kind,
                                         Handle stream) {
  return copy_by_kind(__func__, to, from, bytes, kind, stream);
}

ATTNGEN_SIM_EXPORT Result hipMemset(void* to, int value, std::size_t bytes) {
  return fill(__func__, to, static_cast<std::uint8_t>(value), bytes);
}

ATTNGEN_SIM_EXPORT Result hipMemsetAsync(void* to, int value, std::size_t bytes, Handle stream) {
  return fill(__func__, to, static_cast<std::uint8_t>(value), bytes, stream);
}
#endif

}  // namespace attngen::sim::host
