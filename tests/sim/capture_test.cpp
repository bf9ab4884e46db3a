// The rules of streams, events and capture. Built twice: through cuda.h, and through HIP's header.
#include <gmock/gmock.h>

#include <array>
#include <cstdlib>
#include <functional>
#include <thread>

#include "attngen_sim.h"

#ifdef __HIP_PLATFORM_AMD__
#include <hip/hip_runtime_api.h>
#define CUDA_OR_HIP(cuda, hip) hip
#else
#include <cuda.h>
#define CUDA_OR_HIP(cuda, hip) cuda
#endif
#define API(name) CUDA_OR_HIP(cu##name, hip##name)
#define CAPTURE_ERROR(cuda, hip) \
  CUDA_OR_HIP(CUDA_ERROR_STREAM_CAPTURE_##cuda, hipErrorStreamCapture##hip)
#define EXPECT_OK(call) EXPECT_EQ(call, 0) << attngenSimLastError()

namespace attngen::sim_test {
namespace {

using Address = CUDA_OR_HIP(CUdeviceptr, hipDeviceptr_t);
using Stream = CUDA_OR_HIP(CUstream, hipStream_t);
using Event = CUDA_OR_HIP(CUevent, hipEvent_t);
using Mode = CUDA_OR_HIP(CUstreamCaptureMode, hipStreamCaptureMode);

constexpr Mode kGlobal = CUDA_OR_HIP(CU_STREAM_CAPTURE_MODE_GLOBAL, hipStreamCaptureModeGlobal);
constexpr Mode kThreadLocal =
    CUDA_OR_HIP(CU_STREAM_CAPTURE_MODE_THREAD_LOCAL, hipStreamCaptureModeThreadLocal);
constexpr Mode kRelaxed = CUDA_OR_HIP(CU_STREAM_CAPTURE_MODE_RELAXED, hipStreamCaptureModeRelaxed);
constexpr int kUnsupported = CAPTURE_ERROR(UNSUPPORTED, Unsupported);
constexpr int kInvalidated = CAPTURE_ERROR(INVALIDATED, Invalidated);
constexpr int kImplicit = CAPTURE_ERROR(IMPLICIT, Implicit);
constexpr int kIllegalState = CUDA_OR_HIP(CUDA_ERROR_ILLEGAL_STATE, hipErrorIllegalState);
constexpr int kInvalidValue = CUDA_OR_HIP(CUDA_ERROR_INVALID_VALUE, hipErrorInvalidValue);
constexpr auto kAllocate =
    CUDA_OR_HIP(cuMemAlloc, static_cast<hipError_t (*)(void**, size_t)>(hipMalloc));
constexpr auto kFree = CUDA_OR_HIP(cuMemFree, hipFree);

class Capture : public testing::Test {
 protected:
  void SetUp() override {
    EXPECT_OK(API(Init)(0));
    EXPECT_OK(enter_context());
    main_ = new_stream();
    side_ = new_stream();
    EXPECT_OK(CUDA_OR_HIP(cuEventCreate, hipEventCreateWithFlags)(&event_, 0));
    for (Address* word : {&a_, &b_}) {
      EXPECT_OK(kAllocate(word, 4));
      EXPECT_OK(API(MemsetD32)(*word, 0, 1));
    }
  }

  void TearDown() override {
    EXPECT_OK(CUDA_OR_HIP(cuDevicePrimaryCtxRelease(0), hipDeviceReset()));
    unsetenv("ATTNGEN_SIM_ORDER");
  }

  int enter_context() {
#ifndef __HIP_PLATFORM_AMD__
    if (context_ == nullptr) EXPECT_OK(cuDevicePrimaryCtxRetain(&context_, 0));
#endif
    return CUDA_OR_HIP(cuCtxSetCurrent(context_), hipSetDevice(0));
  }

  static Stream new_stream(bool blocking = false) {
    Stream stream = nullptr;
    EXPECT_OK(CUDA_OR_HIP(cuStreamCreate, hipStreamCreateWithFlags)(&stream, blocking ? 0 : 1));
    return stream;
  }

  static int set(Address word, int value, Stream stream) {
    return API(MemsetD32Async)(word, value, 1, stream);
  }

  static int read(Address word) {
    int value = -1;
    EXPECT_OK(API(MemcpyDtoH)(&value, word, 4));
    return value;
  }

  static int try_allocating() {
    Address unused{};
    return kAllocate(&unused, 4);
  }

  template <class Call>
  int on_another_thread(Call call) {
    int result = -1;
    std::jthread([&] { result = enter_context() + call(); }).join();
    return result;
  }

  void begin(Mode mode = kGlobal) { EXPECT_OK(API(StreamBeginCapture)(main_, mode)); }
  int end() { return API(StreamEndCapture)(main_, &graph_); }

  int wait_for(Stream waiting, Stream awaited) {
    EXPECT_OK(API(EventRecord)(event_, awaited));
    return API(StreamWaitEvent)(waiting, event_, 0);
  }

  int replay() {
    CUDA_OR_HIP(CUgraphExec, hipGraphExec_t) executable = nullptr;
    EXPECT_OK(API(GraphInstantiateWithFlags)(&executable, graph_, 0));
    const int result = API(GraphLaunch)(executable, main_);
    EXPECT_OK(API(GraphExecDestroy)(executable));
    EXPECT_EQ(API(GraphLaunch)(executable, main_), kInvalidValue);
    return result;
  }

  static int status_of(Stream stream) {
    CUDA_OR_HIP(CUstreamCaptureStatus, hipStreamCaptureStatus) status{};
    EXPECT_OK(API(StreamIsCapturing)(stream, &status));
    return status;
  }

  CUDA_OR_HIP(CUcontext, hipCtx_t) context_ = nullptr;
  CUDA_OR_HIP(CUgraph, hipGraph_t) graph_ = nullptr;
  Stream main_ = nullptr;
  Stream side_ = nullptr;
  Event event_ = nullptr;
  Address a_{};
  Address b_{};
};

TEST_F(Capture, WorkRunsAtEachReplayAndNotBefore) {
  int source = 1;
  int result = 0;
  begin();
  EXPECT_OK(API(MemcpyHtoDAsync)(a_, &source, 4, main_));
  EXPECT_OK(API(MemcpyDtoDAsync)(b_, a_, 4, main_));
  EXPECT_OK(API(MemcpyDtoHAsync)(&result, b_, 4, main_));
  EXPECT_OK(end());
  EXPECT_EQ(read(a_), 0);
  for (source = 5; source < 8; ++source) {
    EXPECT_OK(replay());
    EXPECT_EQ(result, source);
  }
  EXPECT_OK(kFree(b_));
  EXPECT_EQ(replay(), kInvalidValue);
}

TEST_F(Capture, AForbiddenCallInvalidatesItUntilItEnds) {
  const std::array<std::function<int()>, 6> calls{
      [&] { return try_allocating(); },
      [&] { return kFree(a_); },
      [&] { return API(StreamSynchronize)(main_); },
      [&] { return API(StreamQuery)(side_); },
      [&] { return CUDA_OR_HIP(cuCtxSynchronize, hipDeviceSynchronize)(); },
      [&] {
        CUDA_OR_HIP(CUmodule, hipModule_t) loaded = nullptr;
        return API(ModuleLoadData)(&loaded, "any image");
      }};
  for (const auto& call : calls) {
    begin();
    EXPECT_EQ(status_of(main_),
              CUDA_OR_HIP(CU_STREAM_CAPTURE_STATUS_ACTIVE, hipStreamCaptureStatusActive));
    EXPECT_EQ(call(), kUnsupported);
    EXPECT_EQ(status_of(main_),
              CUDA_OR_HIP(CU_STREAM_CAPTURE_STATUS_INVALIDATED, hipStreamCaptureStatusInvalidated));
    EXPECT_EQ(set(a_, 1, main_), kInvalidated);
    EXPECT_EQ(end(), kInvalidated);
    EXPECT_EQ(graph_, nullptr);
    EXPECT_EQ(status_of(main_), 0);
  }
  EXPECT_OK(set(a_, 2, main_));
  EXPECT_EQ(read(a_), 2);
}

TEST_F(Capture, TheModesOfCaptureAndThreadDecideWhoMayAllocate) {
  for (const Mode capture_mode : {kGlobal, kThreadLocal, kRelaxed}) {
    for (const Mode thread_mode : {kGlobal, kThreadLocal, kRelaxed}) {
      const auto allocate = [&] {
        Mode mode = thread_mode;
        EXPECT_OK(API(ThreadExchangeStreamCaptureMode)(&mode));
        const int result = try_allocating();
        EXPECT_OK(API(ThreadExchangeStreamCaptureMode)(&mode));
        return result;
      };
      const bool own_may = capture_mode == kRelaxed || thread_mode == kRelaxed;
      const bool others_may = capture_mode != kGlobal || thread_mode != kGlobal;
      begin(capture_mode);
      EXPECT_EQ(on_another_thread(allocate), others_may ? 0 : kUnsupported);
      EXPECT_EQ(allocate(), own_may ? 0 : kUnsupported);
      EXPECT_EQ(end(), own_may ? 0 : kInvalidated);
    }
  }
}

TEST_F(Capture, NoModeAllowsWaitingForTheCapturedWork) {
  begin(kRelaxed);
  EXPECT_OK(API(EventRecord)(event_, main_));
  EXPECT_EQ(API(EventQuery)(event_), CUDA_OR_HIP(CUDA_ERROR_CAPTURED_EVENT, hipErrorCapturedEvent));
  EXPECT_EQ(end(), kInvalidated);
  begin(kRelaxed);
  EXPECT_EQ(CUDA_OR_HIP(cuCtxSynchronize, hipDeviceSynchronize)(), kUnsupported);
  EXPECT_EQ(end(), kInvalidated);
  EXPECT_THAT(attngenSimLastError(), testing::HasSubstr("waiting for the device"));
}

TEST_F(Capture, TheDefaultStreamIsUnusableWhileABlockingStreamCaptures) {
  EXPECT_EQ(API(StreamBeginCapture)(nullptr, kGlobal), kUnsupported);
  begin();
  EXPECT_OK(set(a_, 3, nullptr));
  EXPECT_OK(end());
  EXPECT_EQ(read(a_), 3);

  for (Stream blocking :
       {new_stream(true), CUDA_OR_HIP(CU_STREAM_PER_THREAD, hipStreamPerThread)}) {
    main_ = blocking;
    begin(kRelaxed);
    EXPECT_EQ(set(a_, 4, nullptr), kImplicit);
    EXPECT_EQ(end(), kInvalidated);
  }
  EXPECT_EQ(read(a_), 3);
}

TEST_F(Capture, HipRefusesASynchronousFillDuringAnyCapture) {
  begin(kRelaxed);
  EXPECT_EQ(API(MemsetD32)(a_, 1, 1), CUDA_OR_HIP(0, kImplicit));
  EXPECT_EQ(end(), CUDA_OR_HIP(0, kInvalidated));
}

TEST_F(Capture, ItEndsWhereItBegan) {
  EXPECT_EQ(end(), kIllegalState);
  begin();
  EXPECT_EQ(API(StreamBeginCapture)(main_, kGlobal), kIllegalState);
  EXPECT_EQ(on_another_thread([&] { return end(); }), CAPTURE_ERROR(WRONG_THREAD, WrongThread));
  EXPECT_OK(wait_for(side_, main_));
  EXPECT_EQ(API(StreamEndCapture)(side_, &graph_), CAPTURE_ERROR(UNMATCHED, Unmatched));
  EXPECT_EQ(end(), kInvalidated);
  begin(kRelaxed);
  EXPECT_OK(on_another_thread([&] { return end(); }));
}

TEST_F(Capture, DestroyingItsStreamEndsIt) {
  begin();
  EXPECT_OK(wait_for(side_, main_));
  EXPECT_OK(API(StreamDestroy)(main_));
  EXPECT_EQ(status_of(side_), 0);
  EXPECT_OK(try_allocating());
}

TEST_F(Capture, AForkMustBeJoined) {
  begin();
  EXPECT_OK(wait_for(side_, main_));
  EXPECT_OK(set(a_, 1, side_));
  EXPECT_EQ(end(), CAPTURE_ERROR(UNJOINED, Unjoined));
  EXPECT_EQ(status_of(side_), 0);
  EXPECT_EQ(API(StreamWaitEvent)(side_, event_, 0), kInvalidValue);
  EXPECT_EQ(read(a_), 0);
}

TEST_F(Capture, AnotherOrderKeepsToTheEventsAndExposesAMissingOne) {
  setenv("ATTNGEN_SIM_ORDER", "reverse", 1);
  for (const bool waits : {false, true}) {
    begin();
    EXPECT_OK(wait_for(side_, main_));
    EXPECT_OK(set(a_, 7 + waits, main_));
    if (waits) EXPECT_OK(wait_for(side_, main_));
    EXPECT_OK(API(MemcpyDtoDAsync)(b_, a_, 4, side_));
    EXPECT_OK(wait_for(main_, side_));
    EXPECT_OK(end());
    EXPECT_OK(replay());
    EXPECT_EQ(read(b_), waits ? 8 : 0);
  }
}

TEST_F(Capture, ItCannotWaitForWorkOutsideIt) {
  begin();
  EXPECT_EQ(wait_for(main_, side_), CAPTURE_ERROR(ISOLATION, Isolation));
  EXPECT_EQ(end(), kInvalidated);
  begin();
  EXPECT_OK(API(StreamBeginCapture)(side_, kGlobal));
  EXPECT_EQ(wait_for(main_, side_), CAPTURE_ERROR(MERGE, Merge));
  EXPECT_EQ(end(), kInvalidated);
}

TEST_F(Capture, EventsTellNoTime) {
  float milliseconds = 0;
  EXPECT_OK(API(EventRecord)(event_, main_));
  EXPECT_OK(API(EventSynchronize)(event_));
  EXPECT_EQ(API(EventElapsedTime)(&milliseconds, event_, event_),
            CUDA_OR_HIP(CUDA_ERROR_NOT_SUPPORTED, hipErrorNotSupported));
}

}  // namespace
}  // namespace attngen::sim_test
