// The state behind the exported functions, and the guard that each of them runs under.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "tools/sim/core/counters.h"
#include "tools/sim/core/device_memory.h"
#include "tools/sim/host/abi.h"
#include "tools/sim/host/capture.h"
#include "tools/sim/host/chip.h"
#include "tools/sim/host/function.h"
#include "tools/sim/host/vendor.h"

namespace attngen::sim::host {

struct Device {
  const Chip* chip;
  Handle primary_context;  // Unlike other handles it outlives its context, and names the next one.
  int primary_references = 0;
};

// HIP has one for each device in use, and does not show it.
struct Context {
  Handle handle;
  std::uint64_t id;
  int device;
  Handle legacy_stream;
  std::map<std::thread::id, Handle> per_thread_streams;
};

struct Buffer {
  Handle context;
  std::uint64_t size_bytes;
};

struct Module {
  Handle context;
};

struct Stream {
  Handle context;
  bool blocking = true;  // It waits for the legacy stream, and that for it.
  CapturePoint point;
};

struct Event {
  Handle context;
  bool recorded = false;
  CapturePoint point;
};

inline constexpr Handle kPerThreadStream = 2;
constexpr bool is_legacy_stream(Handle stream) { return stream < kPerThreadStream; }

// Functions that take a handle or an ordinal throw a DriverError if it names nothing.
struct Driver {
  std::mutex mutex;
  std::vector<Device> devices;  // Empty until initialised.
  DeviceMemory memory;          // One address space, as on real machines.
  std::map<Handle, Context> contexts;
  std::map<DevicePointer, Buffer> buffers;
  std::map<Handle, Module> modules;
  std::map<Handle, Function> functions;
  std::map<Handle, Stream> streams;
  std::map<Handle, Event> events;
  std::map<Handle, Graph> graphs;
  std::map<Handle, Graph> executables;
  CounterLog counters;
  std::map<Handle, LaunchCounters> last_launches;  // By stream: the kernel and its allocations.
  Handle last_handle = 0x1000;

  Handle new_handle() { return last_handle += 16; }
  void initialize();

  Device& device(int ordinal);
  int device_of(Handle context) const { return contexts.at(context).device; }
  const Chip& chip_of(Handle context) const { return *devices[device_of(context)].chip; }

  void create_context(Handle handle, int device);
  Context& current_context();
  // Frees its memory, streams and events.
  void empty_context(Handle handle);
  void destroy_context(Handle handle);

  Handle create_stream(Stream stream);
  void destroy_stream(Handle handle);
  // The default streams are those of the current context.
  Stream& stream(Handle handle);
  Function& function(Handle handle);
};

// `what` is as in "event".
template <class Object>
Object& find(std::map<Handle, Object>& objects, Handle handle, const char* what,
             Result otherwise = Result::kInvalidHandle) {
  const auto found = objects.find(handle);
  if (found == objects.end()) {
    fail(otherwise, "the ", what, " was never created, or has been destroyed");
  }
  return found->second;
}

Driver& the_driver();

// The calling thread's last failure.
struct Failure {
  Result result = Result::kSuccess;
  std::string message;
};
Failure& last_failure();

// Records the exception in flight as the thread's last failure, and gives its code.
Result report_exception(const char* call) noexcept;

// Calls are serialised, and work that is not captured has finished when its call returns. No
// exception gets out.
template <class Body>
Result guarded_before_init(const char* call, Body body) noexcept {
  try {
    const std::scoped_lock lock(the_driver().mutex);
    body(the_driver());
    return Result::kSuccess;
  } catch (...) {
    return report_exception(call);
  }
}

template <class Body>
Result guarded(const char* call, Body body) noexcept {
  return guarded_before_init(call, [&](Driver& driver) {
    vendor::ensure_initialized(driver);
    body(driver);
  });
}

}  // namespace attngen::sim::host
