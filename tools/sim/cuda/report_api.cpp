// What went wrong and what was counted: the names of errors, and the simulator's own extensions.
#include <algorithm>
#include <array>

#include "tools/sim/cuda/driver.h"

#pragma GCC visibility push(default)
#include "attngen_sim.h"
#pragma GCC visibility pop

namespace attngen::sim::cuda {
namespace {

struct ResultText {
  Result result;
  const char* name;
  const char* meaning;
};

constexpr auto kResultTexts = std::to_array<ResultText>({
    {Result::kSuccess, "CUDA_SUCCESS", "no error"},
    {Result::kInvalidValue, "CUDA_ERROR_INVALID_VALUE", "invalid argument"},
    {Result::kOutOfMemory, "CUDA_ERROR_OUT_OF_MEMORY", "out of memory"},
    {Result::kNotInitialized, "CUDA_ERROR_NOT_INITIALIZED", "the driver is not initialised"},
    {Result::kNoDevice, "CUDA_ERROR_NO_DEVICE", "there is no device"},
    {Result::kInvalidDevice, "CUDA_ERROR_INVALID_DEVICE", "invalid device"},
    {Result::kInvalidImage, "CUDA_ERROR_INVALID_IMAGE", "invalid kernel image"},
    {Result::kInvalidContext, "CUDA_ERROR_INVALID_CONTEXT", "invalid context"},
    {Result::kNoBinaryForGpu, "CUDA_ERROR_NO_BINARY_FOR_GPU", "the image does not suit the device"},
    {Result::kInvalidPtx, "CUDA_ERROR_INVALID_PTX", "the PTX could not be loaded"},
    {Result::kUnsupportedPtxVersion, "CUDA_ERROR_UNSUPPORTED_PTX_VERSION", "the PTX is too new"},
    {Result::kInvalidHandle, "CUDA_ERROR_INVALID_HANDLE", "invalid handle"},
    {Result::kNotFound, "CUDA_ERROR_NOT_FOUND", "no such name"},
    {Result::kIllegalAddress, "CUDA_ERROR_ILLEGAL_ADDRESS", "a kernel used an illegal address"},
    {Result::kLaunchTimeout, "CUDA_ERROR_LAUNCH_TIMEOUT", "a kernel did not end"},
    {Result::kContextIsDestroyed, "CUDA_ERROR_CONTEXT_IS_DESTROYED", "the context is destroyed"},
    {Result::kIllegalInstruction, "CUDA_ERROR_ILLEGAL_INSTRUCTION", "an illegal instruction ran"},
    {Result::kMisalignedAddress, "CUDA_ERROR_MISALIGNED_ADDRESS", "misaligned address"},
    {Result::kLaunchFailed, "CUDA_ERROR_LAUNCH_FAILED", "a kernel failed"},
    {Result::kNotSupported, "CUDA_ERROR_NOT_SUPPORTED", "the simulator does not support this"},
    {Result::kUnknown, "CUDA_ERROR_UNKNOWN", "unknown error"},
});

// It leaves the last error alone, since callers ask for that next.
Result describe(Result result, const char* ResultText::* field, const char** text) {
  if (text == nullptr) return Result::kInvalidValue;
  const auto* found = std::ranges::find(kResultTexts, result, &ResultText::result);
  *text = found != kResultTexts.end() ? found->*field : nullptr;
  return *text != nullptr ? Result::kSuccess : Result::kInvalidValue;
}

}  // namespace

ATTNGEN_SIM_EXPORT Result cuGetErrorName(Result result, const char** name) {
  return describe(result, &ResultText::name, name);
}

ATTNGEN_SIM_EXPORT Result cuGetErrorString(Result result, const char** meaning) {
  return describe(result, &ResultText::meaning, meaning);
}

extern "C" const char* attngenSimLastError() { return last_error().c_str(); }

extern "C" void attngenSimResetCounters() {
  guarded_before_init(__func__, [](Driver& driver) { driver.counters = {}; });
}

extern "C" const char* attngenSimCounters() {
  thread_local std::string json;
  json.clear();
  guarded_before_init(__func__, [](Driver& driver) { json = driver.counters.to_json(); });
  return json.c_str();
}

}  // namespace attngen::sim::cuda
