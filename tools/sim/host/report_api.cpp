// What went wrong and what was counted: the names of errors, and the simulator's own extensions.
#include <algorithm>
#include <array>
#include <utility>

#include "tools/sim/host/driver.h"

#pragma GCC visibility push(default)
#include "attngen_sim.h"
#pragma GCC visibility pop

namespace attngen::sim::host {
namespace {

struct ResultText {
  Result result;
  const char* cuda_name;  // Null if the vendor has no such result.
  const char* hip_name;
  const char* meaning;

  const char* name() const { return CUDA_OR_HIP(cuda_name, hip_name); }
};

constexpr auto kResultTexts = std::to_array<ResultText>({
    {Result::kSuccess, "CUDA_SUCCESS", "hipSuccess", "no error"},
    {Result::kInvalidValue, "CUDA_ERROR_INVALID_VALUE", "hipErrorInvalidValue", "invalid argument"},
    {Result::kOutOfMemory, "CUDA_ERROR_OUT_OF_MEMORY", "hipErrorOutOfMemory", "out of memory"},
    {Result::kNotInitialized, "CUDA_ERROR_NOT_INITIALIZED", "hipErrorNotInitialized",
     "the driver is not initialised"},
    {Result::kInvalidConfiguration, nullptr, "hipErrorInvalidConfiguration",
     "invalid launch shape"},
    {Result::kInvalidCopyDirection, nullptr, "hipErrorInvalidMemcpyDirection",
     "invalid direction of a copy"},
    {Result::kNoDevice, "CUDA_ERROR_NO_DEVICE", "hipErrorNoDevice", "there is no device"},
    {Result::kInvalidDevice, "CUDA_ERROR_INVALID_DEVICE", "hipErrorInvalidDevice",
     "invalid device"},
    {Result::kInvalidImage, "CUDA_ERROR_INVALID_IMAGE", "hipErrorInvalidImage",
     "invalid kernel image"},
    {Result::kInvalidContext, "CUDA_ERROR_INVALID_CONTEXT", "hipErrorInvalidContext",
     "invalid context"},
    {Result::kNoBinaryForGpu, "CUDA_ERROR_NO_BINARY_FOR_GPU", "hipErrorNoBinaryForGpu",
     "the image does not suit the device"},
    {Result::kInvalidPtx, "CUDA_ERROR_INVALID_PTX", nullptr, "the PTX could not be loaded"},
    {Result::kUnsupportedPtxVersion, "CUDA_ERROR_UNSUPPORTED_PTX_VERSION", nullptr,
     "the PTX is too new"},
    {Result::kInvalidHandle, "CUDA_ERROR_INVALID_HANDLE", "hipErrorInvalidHandle",
     "invalid handle"},
    {Result::kIllegalState, "CUDA_ERROR_ILLEGAL_STATE", "hipErrorIllegalState",
     "the object's state forbids this"},
    {Result::kNotFound, "CUDA_ERROR_NOT_FOUND", "hipErrorNotFound", "no such name"},
    {Result::kIllegalAddress, "CUDA_ERROR_ILLEGAL_ADDRESS", "hipErrorIllegalAddress",
     "a kernel used an illegal address"},
    {Result::kLaunchTimeout, "CUDA_ERROR_LAUNCH_TIMEOUT", "hipErrorLaunchTimeOut",
     "a kernel did not end"},
    {Result::kContextIsDestroyed, "CUDA_ERROR_CONTEXT_IS_DESTROYED", "hipErrorContextIsDestroyed",
     "the context is destroyed"},
    {Result::kIllegalInstruction, "CUDA_ERROR_ILLEGAL_INSTRUCTION", nullptr,
     "an illegal instruction ran"},
    {Result::kMisalignedAddress, "CUDA_ERROR_MISALIGNED_ADDRESS", nullptr, "misaligned address"},
    {Result::kLaunchFailed, "CUDA_ERROR_LAUNCH_FAILED", "hipErrorLaunchFailure", "a kernel failed"},
    {Result::kNotSupported, "CUDA_ERROR_NOT_SUPPORTED", "hipErrorNotSupported",
     "the simulator does not support this"},
    {Result::kCaptureUnsupported, "CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED",
     "hipErrorStreamCaptureUnsupported", "not allowed during a capture"},
    {Result::kCaptureInvalidated, "CUDA_ERROR_STREAM_CAPTURE_INVALIDATED",
     "hipErrorStreamCaptureInvalidated", "an earlier error ended the capture"},
    {Result::kCaptureMerge, "CUDA_ERROR_STREAM_CAPTURE_MERGE", "hipErrorStreamCaptureMerge",
     "two captures would be joined"},
    {Result::kCaptureUnmatched, "CUDA_ERROR_STREAM_CAPTURE_UNMATCHED",
     "hipErrorStreamCaptureUnmatched", "another stream began the capture"},
    {Result::kCaptureUnjoined, "CUDA_ERROR_STREAM_CAPTURE_UNJOINED",
     "hipErrorStreamCaptureUnjoined", "a forked stream has not been joined"},
    {Result::kCaptureIsolation, "CUDA_ERROR_STREAM_CAPTURE_ISOLATION",
     "hipErrorStreamCaptureIsolation", "captured work would wait for other work"},
    {Result::kCaptureImplicit, "CUDA_ERROR_STREAM_CAPTURE_IMPLICIT",
     "hipErrorStreamCaptureImplicit", "the default stream would wait for a capture"},
    {Result::kCapturedEvent, "CUDA_ERROR_CAPTURED_EVENT", "hipErrorCapturedEvent",
     "the event was recorded in a capture"},
    {Result::kCaptureWrongThread, "CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD",
     "hipErrorStreamCaptureWrongThread", "another thread began the capture"},
    {Result::kUnknown, "CUDA_ERROR_UNKNOWN", "hipErrorUnknown", "unknown error"},
});

// The calls that use this leave the last failure alone, since callers ask for that next.
const ResultText* text_of(Result result) {
  const auto* found = std::ranges::find(kResultTexts, result, &ResultText::result);
  return found != kResultTexts.end() && found->name() != nullptr ? found : nullptr;
}

}  // namespace

#ifdef ATTNGEN_SIM_HIP
ATTNGEN_SIM_EXPORT const char* hipGetErrorName(Result result) {
  return (text_of(result) != nullptr ? *text_of(result) : kResultTexts.back()).name();
}

ATTNGEN_SIM_EXPORT const char* hipGetErrorString(Result result) {
  return (text_of(result) != nullptr ? *text_of(result) : kResultTexts.back()).meaning;
}

ATTNGEN_SIM_EXPORT Result hipPeekAtLastError() { return last_failure().result; }

ATTNGEN_SIM_EXPORT Result hipGetLastError() {
  return std::exchange(last_failure().result, Result::kSuccess);
}
#else
ATTNGEN_SIM_EXPORT Result cuGetErrorName(Result result, const char** name) {
  if (name != nullptr) *name = text_of(result) != nullptr ? text_of(result)->name() : nullptr;
  return name != nullptr && *name != nullptr ? Result::kSuccess : Result::kInvalidValue;
}

ATTNGEN_SIM_EXPORT Result cuGetErrorString(Result result, const char** text) {
  if (text != nullptr) *text = text_of(result) != nullptr ? text_of(result)->meaning : nullptr;
  return text != nullptr && *text != nullptr ? Result::kSuccess : Result::kInvalidValue;
}
#endif

extern "C" const char* attngenSimLastError() { return last_failure().message.c_str(); }

extern "C" void attngenSimResetCounters() {
  guarded_before_init(__func__, [](Driver& driver) { driver.counters = {}; });
}

extern "C" const char* attngenSimCounters() {
  thread_local std::string json;
  json.clear();
  guarded_before_init(__func__, [](Driver& driver) { json = driver.counters.to_json(); });
  return json.c_str();
}

}  // namespace attngen::sim::host
