// Stream capture: where submitted work goes, and the calls that a capture forbids.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "tools/sim/host/abi.h"
#include "tools/sim/host/graph.h"

namespace attngen::sim::host {

struct Driver;
struct Stream;

enum class CaptureMode : int { kGlobal = 0, kThreadLocal = 1, kRelaxed = 2 };

struct Capture {
  const Stream* origin;  // The stream that began it.
  CaptureMode mode;
  std::thread::id thread = std::this_thread::get_id();
  Graph graph;
  std::optional<std::string> invalidated_by;
  bool ended = false;

  // Invalidates the capture, and fails the call.
  [[noreturn]] void refuse(Result result, std::string_view why);
  void check_valid() const;
};

// Where a stream or an event stands in a capture.
struct CapturePoint {
  std::shared_ptr<Capture> capture;
  Graph::Nodes last_nodes;

  // Null if there is none, or it has ended.
  Capture* ongoing() const { return capture && !capture->ended ? capture.get() : nullptr; }
};

// Which captures forbid the calling thread's unsafe calls.
CaptureMode& thread_capture_mode();

// For a call that a graph would not repeat, such as an allocation. `action` is as in "allocating".
void check_unsafe_call(Driver& driver, std::string_view action);

// For a call that no mode allows while a stream of the context, or else of any, is capturing.
void check_no_capture(Driver& driver, std::optional<Handle> context, Result result,
                      std::string_view action);

// The legacy stream waits for every blocking stream of its context, so none may be capturing.
void check_legacy_stream(Driver& driver);

// Runs the task at once, or adds it to the stream's capture.
void submit(Driver& driver, Handle stream, Task task);

}  // namespace attngen::sim::host
