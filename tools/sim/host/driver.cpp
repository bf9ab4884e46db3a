#include "tools/sim/host/driver.h"

#include <pthread.h>

#include <cstdio>
#include <utility>

#include "tools/sim/core/fault.h"

namespace attngen::sim::host {
namespace {

Result result_of(FaultKind kind) {
  switch (kind) {
    case FaultKind::kOutOfBounds:
      return Result::kIllegalAddress;
#ifndef ATTNGEN_SIM_HIP  // HIP has neither result.
    case FaultKind::kMisaligned:
      return Result::kMisalignedAddress;
    case FaultKind::kIllegalOperand:
      return Result::kIllegalInstruction;
#endif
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
  static auto* const driver = [] {
    // A forked child lacks the thread that may have been running a kernel.
    pthread_atfork(nullptr, nullptr, [] { std::construct_at(&the_driver().mutex); });
    return new Driver;
  }();
  return *driver;
}

// Held through a pointer that outlives the thread's destructors, for the same reason.
Failure& last_failure() {
  thread_local auto* const failure = new Failure;
  return *failure;
}

void Driver::initialize() {
  // One process may play several machines in turn, but a context keeps its chip.
  if (!contexts.empty()) return;
  const std::vector<const Chip*> chips = vendor::chosen_chips();
  while (devices.size() < chips.size()) devices.push_back({.primary_context = new_handle()});
  devices.resize(chips.size());
  for (std::size_t ordinal = 0; ordinal < chips.size(); ++ordinal) {
    devices[ordinal].chip = chips[ordinal];
  }
}

Device& Driver::device(int ordinal) {
  if (ordinal < 0 || ordinal >= std::ssize(devices)) {
    fail(Result::kInvalidDevice, "there is no device ", ordinal, ": ATTNGEN_SIM_TARGET names ",
         devices.size());
  }
  return devices[ordinal];
}

void Driver::create_context(Handle handle, int device) {
  contexts[handle] = {handle, new_handle(), device, create_stream({handle})};
}

Context& Driver::current_context() {
  return find(contexts, vendor::current_context(*this), "thread's current context",
              Result::kContextIsDestroyed);
}

void Driver::empty_context(Handle handle) {
  Context& context = contexts.at(handle);
  const auto belongs = [&](const auto& entry) { return entry.second.context == handle; };
  for (const auto& entry : buffers) {
    if (belongs(entry)) memory.free(entry.first);
  }
  std::erase_if(buffers, belongs);
  std::erase_if(events, belongs);
  for (auto next = streams.begin(); next != streams.end();) {
    const auto& entry = *next++;
    if (belongs(entry) && entry.first != context.legacy_stream) destroy_stream(entry.first);
  }
  context.per_thread_streams.clear();
}

void Driver::destroy_context(Handle handle) {
  empty_context(handle);
  const auto belongs = [&](const auto& entry) { return entry.second.context == handle; };
  std::erase_if(streams, belongs);
  std::erase_if(functions, belongs);
  std::erase_if(modules, belongs);
  contexts.erase(handle);
}

Handle Driver::create_stream(Stream stream) {
  return streams.emplace(new_handle(), std::move(stream)).first->first;
}

void Driver::destroy_stream(Handle handle) {
  Capture* capture = find(streams, handle, "stream").point.ongoing();
  if (capture != nullptr && capture->origin == &streams.at(handle)) capture->ended = true;
  streams.erase(handle);
}

Stream& Driver::stream(Handle handle) {
  if (is_legacy_stream(handle)) return streams.at(current_context().legacy_stream);
  if (handle != kPerThreadStream) return find(streams, handle, "stream");
  Context& context = current_context();
  Handle& own = context.per_thread_streams[std::this_thread::get_id()];
  if (own == 0) own = create_stream({context.handle});
  return streams.at(own);
}

Function& Driver::function(Handle handle) { return find(functions, handle, "function's module"); }

Result report_exception(const char* call) noexcept {
  const auto record = [call](Result result, const std::exception& error) {
    last_failure() = {result, concat(call, ": ", error.what())};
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

}  // namespace attngen::sim::host
