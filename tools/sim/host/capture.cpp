#include "tools/sim/host/capture.h"

#include <utility>

#include "tools/sim/host/driver.h"

namespace attngen::sim::host {
namespace {

// Invalidates the capture of every stream that objects, and fails if there is one.
template <class Objects>
void check_captures(Driver& driver, Result result, std::string_view action, Objects objects) {
  const auto why = [&] { return concat(action, " is not allowed while a stream is capturing"); };
  bool refused = false;
  for (const auto& [handle, stream] : driver.streams) {
    Capture* capture = stream.point.ongoing();
    if (capture == nullptr || !objects(stream, *capture)) continue;
    if (!capture->invalidated_by) capture->invalidated_by = why();
    refused = true;
  }
  if (refused) fail(result, why());
}

}  // namespace

void Capture::refuse(Result result, std::string_view why) {
  if (!invalidated_by) invalidated_by = why;
  fail(result, why);
}

void Capture::check_valid() const {
  if (invalidated_by) {
    fail(Result::kCaptureInvalidated, "an earlier error ended the capture: ", *invalidated_by);
  }
}

CaptureMode& thread_capture_mode() {
  thread_local CaptureMode mode = CaptureMode::kGlobal;
  return mode;
}

void check_unsafe_call(Driver& driver, std::string_view action) {
  const CaptureMode mode = thread_capture_mode();
  check_captures(driver, Result::kCaptureUnsupported, action,
                 [&](const Stream&, const Capture& capture) {
                   if (mode == CaptureMode::kRelaxed || capture.mode == CaptureMode::kRelaxed) {
                     return false;
                   }
                   return capture.thread == std::this_thread::get_id() ||
                          (mode == CaptureMode::kGlobal && capture.mode == CaptureMode::kGlobal);
                 });
}

void check_no_capture(Driver& driver, std::optional<Handle> context, Result result,
                      std::string_view action) {
  check_captures(driver, result, action, [&](const Stream& stream, const Capture&) {
    return !context || stream.context == *context;
  });
}

void check_legacy_stream(Driver& driver) {
  const Handle context = driver.current_context().handle;
  check_captures(driver, Result::kCaptureImplicit, "using the default stream",
                 [&](const Stream& stream, const Capture&) {
                   return stream.blocking && stream.context == context;
                 });
}

void submit(Driver& driver, Handle stream, Task task) {
  if (is_legacy_stream(stream)) check_legacy_stream(driver);
  CapturePoint& point = driver.stream(stream).point;
  Capture* capture = point.ongoing();
  if (capture == nullptr) return task();
  capture->check_valid();
  point.last_nodes = {capture->graph.add(std::move(task), point.last_nodes)};
}

}  // namespace attngen::sim::host
