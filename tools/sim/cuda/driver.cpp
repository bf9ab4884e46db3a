#include "tools/sim/cuda/driver.h"

#include <cstdio>

#include "tools/sim/core/fault.h"

namespace attngen::sim::cuda {
namespace {

constexpr Handle kLastDefaultStream = 2;  // The null, legacy and per-thread streams.

Result result_of(FaultKind kind) {
  switch (kind) {
    case FaultKind::kOutOfBounds:
      return Result::kIllegalAddress;
    case FaultKind::kMisaligned:
      return Result::kMisalignedAddress;
    case FaultKind::kIllegalOperand:
      return Result::kIllegalInstruction;
    case FaultKind::kDeadlock:
    case FaultKind::kRunaway:
      return Result::kLaunchTimeout;
    default:
      return Result::kLaunchFailed;
  }
}

}  // namespace

// It is never destroyed, because a host's own static destructors may still call in.
Driver& the_driver() {
  static auto* const driver = new Driver;
  return *driver;
}

// These two are held through pointers that outlive the thread's destructors, for the same reason.
std::vector<Handle>& context_stack() {
  thread_local auto* const stack = new std::vector<Handle>;
  return *stack;
}

std::string& last_error() {
  thread_local auto* const message = new std::string;
  return *message;
}

Context& Driver::current_context() {
  if (context_stack().empty()) fail(Result::kInvalidContext, "the thread has no current context");
  const auto found = contexts.find(context_stack().back());
  if (found == contexts.end()) {
    fail(Result::kContextIsDestroyed, "the thread's current context has been destroyed");
  }
  return found->second;
}

void Driver::destroy_context(Handle handle) {
  for (const DevicePointer base : contexts.at(handle).allocations) memory.free(base);
  contexts.erase(handle);
}

Function& Driver::function(Handle handle) {
  auto& functions = current_context().functions;
  const auto found = functions.find(handle);
  if (found == functions.end()) {
    fail(Result::kInvalidHandle,
         "the function is not one of a module loaded in the current context");
  }
  return found->second;
}

void Driver::check_stream(Handle stream) {
  if (!current_context().streams.contains(stream) && stream > kLastDefaultStream) {
    fail(Result::kInvalidHandle, "the stream is not one of the current context");
  }
}

void check_device(int device) {
  if (device != 0) fail(Result::kInvalidDevice, "there is no device ", device, ", only device 0");
}

Result report_exception(const char* call) noexcept {
  const auto record = [call](Result result, const std::exception& error) {
    last_error() = concat(call, ": ", error.what());
    return result;
  };
  try {
    throw;
  } catch (const DriverError& error) {
    return record(error.result(), error);
  } catch (const Fault& fault) {
    // A program written for the real driver knows nothing of attngenSimLastError.
    std::fprintf(stderr, "attngen simulator: %s\n", fault.what());
    return record(result_of(fault.kind()), fault);
  } catch (const std::invalid_argument& error) {
    return record(Result::kInvalidValue, error);
  } catch (const std::bad_alloc& error) {
    return record(Result::kOutOfMemory, error);
  } catch (const std::exception& error) {
    return record(Result::kUnknown, error);
  }
}

}  // namespace attngen::sim::cuda
