// Capturing a stream into a graph, and replaying it.
#include <algorithm>
#include <utility>

#include "tools/sim/host/driver.h"

namespace attngen::sim::host {
namespace {

enum class CaptureStatus : int { kNone = 0, kActive = 1, kInvalidated = 2 };

void check_mode(CaptureMode mode) {
  if (mode < CaptureMode::kGlobal || mode > CaptureMode::kRelaxed) {
    fail(Result::kInvalidValue, "unknown capture mode ", static_cast<int>(mode));
  }
}

// The vendors call a bad graph an invalid value, and not an invalid handle.
Graph& find_graph(std::map<Handle, Graph>& graphs, Handle handle) {
  return find(graphs, handle, "graph", Result::kInvalidValue);
}

Result instantiate(const char* call, Handle* executable, Handle graph, unsigned long long flags) {
  return guarded(call, [&](Driver& driver) {
    constexpr unsigned kAutoFreeAndNodePriority = 0x9;  // Neither changes anything here.
    check_flags(flags, kAutoFreeAndNodePriority);
    const Graph& source = find_graph(driver.graphs, graph);
    not_null(executable) = driver.new_handle();
    driver.executables[*executable] = source;
  });
}

Result destroy(const char* call, std::map<Handle, Graph> Driver::* graphs, Handle handle) {
  return guarded(call, [&](Driver& driver) {
    find_graph(driver.*graphs, handle);
    (driver.*graphs).erase(handle);
  });
}

}  // namespace

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuStreamBeginCapture_v2,
                                      hipStreamBeginCapture)(Handle handle, CaptureMode mode) {
  return guarded(__func__, [&](Driver& driver) {
    Stream& stream = driver.stream(handle);
    check_mode(mode);
    if (is_legacy_stream(handle)) {
      fail(Result::kCaptureUnsupported, "the default stream cannot be captured");
    }
    if (stream.point.ongoing() != nullptr) {
      fail(Result::kIllegalState, "the stream is capturing already");
    }
    stream.point = {std::make_shared<Capture>(Capture{&stream, mode})};
  });
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuStreamEndCapture, hipStreamEndCapture)(Handle handle,
                                                                               Handle* graph) {
  return guarded(__func__, [&](Driver& driver) {
    const Stream& stream = driver.stream(handle);
    not_null(graph) = 0;
    Capture* capture = stream.point.ongoing();
    if (capture == nullptr) fail(Result::kIllegalState, "the stream is not capturing");
    if (capture->origin != &stream) {
      capture->refuse(Result::kCaptureUnmatched, "a capture must end on the stream that began it");
    }
    if (capture->mode != CaptureMode::kRelaxed && capture->thread != std::this_thread::get_id()) {
      fail(Result::kCaptureWrongThread, "a capture must end on the thread that began it");
    }
    capture->ended = true;
    capture->check_valid();
    if (!capture->graph.ends_in(stream.point.last_nodes)) {
      fail(Result::kCaptureUnjoined, "the stream has not waited for the work of a forked one");
    }
    *graph = driver.new_handle();
    driver.graphs[*graph] = std::move(capture->graph);
  });
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuStreamIsCapturing,
                                      hipStreamIsCapturing)(Handle handle, CaptureStatus* status) {
  return guarded(__func__, [&](Driver& driver) {
    const Stream& stream = driver.stream(handle);
    const auto blocks_it = [&](const auto& entry) {
      const Stream& other = entry.second;
      return other.context == stream.context && other.blocking && other.point.ongoing() != nullptr;
    };
    if (is_legacy_stream(handle) && std::ranges::any_of(driver.streams, blocks_it)) {
      fail(Result::kCaptureImplicit, "a stream that the default stream waits for is capturing");
    }
    const Capture* capture = stream.point.ongoing();
    not_null(status) = capture == nullptr        ? CaptureStatus::kNone
                       : capture->invalidated_by ? CaptureStatus::kInvalidated
                                                 : CaptureStatus::kActive;
  });
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuThreadExchangeStreamCaptureMode,
                                      hipThreadExchangeStreamCaptureMode)(CaptureMode* mode) {
  return guarded(__func__, [&](Driver&) {
    check_mode(not_null(mode));
    std::swap(*mode, thread_capture_mode());
  });
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuGraphInstantiateWithFlags,
                                      hipGraphInstantiateWithFlags)(Handle* executable,
                                                                    Handle graph,
                                                                    unsigned long long flags) {
  return instantiate(__func__, executable, graph, flags);
}

// The older form, whose other parameters only receive the details of a failure.
ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuGraphInstantiate_v2,
                                      hipGraphInstantiate)(Handle* executable, Handle graph,
                                                           Handle*, char*, std::size_t) {
  return instantiate(__func__, executable, graph, 0);
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuGraphLaunch, hipGraphLaunch)(Handle executable,
                                                                     Handle stream) {
  return guarded(__func__, [&](Driver& driver) {
    const Graph& graph = find_graph(driver.executables, executable);
    if (Capture* capture = driver.stream(stream).point.ongoing()) {
      capture->refuse(Result::kCaptureUnsupported, "a graph's launch cannot be captured");
    }
    submit(driver, stream, [&] { graph.run(Options::from_environment().order); });
  });
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuGraphDestroy, hipGraphDestroy)(Handle graph) {
  return destroy(__func__, &Driver::graphs, graph);
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuGraphExecDestroy, hipGraphExecDestroy)(Handle executable) {
  return destroy(__func__, &Driver::executables, executable);
}

}  // namespace attngen::sim::host
