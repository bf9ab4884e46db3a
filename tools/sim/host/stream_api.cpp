// Streams and events. Work is done when it is submitted, so only a capture gives them any state.
#include "tools/sim/host/driver.h"

namespace attngen::sim::host {
namespace {

Result create_stream(const char* call, Handle* stream, unsigned flags) {
  return guarded(call, [&](Driver& driver) {
    constexpr unsigned kNonBlocking = 1;
    check_flags(flags, kNonBlocking);
    Handle& result = not_null(stream);
    result = driver.create_stream({driver.current_context().handle, flags != kNonBlocking});
  });
}

Result create_event(const char* call, Handle* event, unsigned flags) {
  return guarded(call, [&](Driver& driver) {
    check_flags(flags, CUDA_OR_HIP(0x7, 0xE0000007));  // None of them changes anything here.
    const Handle context = driver.current_context().handle;
    not_null(event) = driver.new_handle();
    driver.events[*event] = {context};
  });
}

Stream& usable_stream(Driver& driver, Handle handle) {
  if (is_legacy_stream(handle)) check_legacy_stream(driver);
  Stream& stream = driver.stream(handle);
  if (const Capture* capture = stream.point.ongoing()) capture->check_valid();
  return stream;
}

Result await_stream(const char* call, Handle handle) {
  return guarded(call, [&](Driver& driver) {
    if (Capture* capture = usable_stream(driver, handle).point.ongoing()) {
      capture->refuse(Result::kCaptureUnsupported, "a capturing stream cannot be waited for");
    }
    check_unsafe_call(driver, "waiting for a stream");
  });
}

Result await_event(const char* call, Handle handle) {
  return guarded(call, [&](Driver& driver) {
    if (Capture* capture = find(driver.events, handle, "event").point.ongoing()) {
      capture->refuse(Result::kCapturedEvent, "the host cannot wait for a captured event");
    }
    check_unsafe_call(driver, "waiting for an event");
  });
}

// A stream that waits for a captured event joins the capture.
void wait_for_captured(CapturePoint& stream, const CapturePoint& event) {
  if (stream.ongoing() == nullptr) {
    stream = event;
  } else if (stream.capture == event.capture) {
    stream.last_nodes.insert(event.last_nodes.begin(), event.last_nodes.end());
  } else {
    stream.capture->refuse(Result::kCaptureMerge, "the event belongs to another capture");
  }
}

}  // namespace

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuStreamCreate, hipStreamCreateWithFlags)(Handle* stream,
                                                                                unsigned flags) {
  return create_stream(__func__, stream, flags);
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuStreamDestroy_v2, hipStreamDestroy)(Handle stream) {
  return guarded(__func__, [&](Driver& driver) { driver.destroy_stream(stream); });
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuStreamSynchronize, hipStreamSynchronize)(Handle stream) {
  return await_stream(__func__, stream);
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuStreamQuery, hipStreamQuery)(Handle stream) {
  return await_stream(__func__, stream);
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuStreamGetDevice, hipStreamGetDevice)(Handle stream,
                                                                             int* device) {
  return guarded(__func__, [&](Driver& driver) {
    not_null(device) = driver.device_of(driver.stream(stream).context);
  });
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuStreamWaitEvent, hipStreamWaitEvent)(Handle stream_handle,
                                                                             Handle event_handle,
                                                                             unsigned flags) {
  return guarded(__func__, [&](Driver& driver) {
    check_flags(flags, 0);
    const Event& event = find(driver.events, event_handle, "event");
    CapturePoint& point = usable_stream(driver, stream_handle).point;
    if (Capture* capture = event.point.ongoing()) {
      capture->check_valid();
      if (is_legacy_stream(stream_handle)) {
        capture->refuse(Result::kCaptureImplicit, "the default stream cannot join a capture");
      }
      wait_for_captured(point, event.point);
    } else if (event.point.capture) {
      fail(Result::kInvalidValue, "the event was last recorded in a capture that has ended");
    } else if (event.recorded && point.ongoing() != nullptr) {
      point.capture->refuse(Result::kCaptureIsolation,
                            "the event was recorded outside the capture");
    }
  });
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuEventCreate, hipEventCreateWithFlags)(Handle* event,
                                                                              unsigned flags) {
  return create_event(__func__, event, flags);
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuEventDestroy_v2, hipEventDestroy)(Handle event) {
  return guarded(__func__, [&](Driver& driver) {
    find(driver.events, event, "event");
    driver.events.erase(event);
  });
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuEventRecord, hipEventRecord)(Handle event_handle,
                                                                     Handle stream_handle) {
  return guarded(__func__, [&](Driver& driver) {
    Event& event = find(driver.events, event_handle, "event");
    const Stream& stream = usable_stream(driver, stream_handle);
    if (event.context != stream.context) {
      fail(Result::kInvalidHandle, "the event and the stream belong to different ",
           CUDA_OR_HIP("contexts", "devices"));
    }
    event.recorded = true;
    event.point = stream.point.ongoing() != nullptr ? stream.point : CapturePoint{};
  });
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuEventSynchronize, hipEventSynchronize)(Handle event) {
  return await_event(__func__, event);
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuEventQuery, hipEventQuery)(Handle event) {
  return await_event(__func__, event);
}

ATTNGEN_SIM_EXPORT Result CUDA_OR_HIP(cuEventElapsedTime_v2, hipEventElapsedTime)(float*, Handle,
                                                                                  Handle) {
  return guarded(__func__, [](Driver&) {
    fail(Result::kNotSupported, "the simulator counts work, and has no clock");
  });
}

#ifdef ATTNGEN_SIM_HIP
ATTNGEN_SIM_EXPORT Result hipStreamCreate(Handle* stream) {
  return create_stream(__func__, stream, 0);
}

ATTNGEN_SIM_EXPORT Result hipEventCreate(Handle* event) { return create_event(__func__, event, 0); }

ATTNGEN_SIM_EXPORT int hipGetStreamDeviceId(Handle stream) {
  int device = -1;
  hipStreamGetDevice(stream, &device);
  return device;
}
#else
ATTNGEN_SIM_EXPORT Result cuStreamGetCtx(Handle stream, Handle* context) {
  return guarded(__func__,
                 [&](Driver& driver) { not_null(context) = driver.stream(stream).context; });
}
#endif

}  // namespace attngen::sim::host
