#include "tests/kernels/kernel_test.h"

#include <fmt/format.h>
#include <unistd.h>

#include <charconv>

#include "tools/harness/cache_writes.h"
#include "tools/harness/check_inputs.h"
#include "tools/harness/compare.h"
#include "tools/harness/safetensors.h"

namespace attngen::test {
namespace {

constexpr int kMaxSavedFailures = 20;

std::string command_to_repeat(const Spec& spec, const Tensors& inputs) {
  static int saved = 0;
  if (++saved > kMaxSavedFailures) return to_string(spec);
  const std::string path =
      fmt::format("{}attngen-failure-{}-{}.safetensors", testing::TempDir(), getpid(), saved);
  harness::write_safetensors(path, inputs);
  return fmt::format("attngen run {} --target {} --inputs {}", to_string(spec),
                     to_string(device().device_info().target), path);
}

}  // namespace

driver::Driver& device() { return driver::open(jit::Device::Default); }

jit::Options kernel_options() { return {.compile = {.assemble = !device().is_simulator()}}; }

jit::Kernel kernel_for(const Spec& spec) { return jit::get_kernel(spec, kernel_options()); }

void upload(const harness::DeviceBuffer& buffer, const Tensor& tensor) {
  ASSERT_LE(tensor.bytes.size(), buffer.bytes());
  device().copy_to_device(buffer.data(), tensor.bytes.data(), tensor.bytes.size());
}

int setting(const char* variable, int fallback) {
  const char* given = std::getenv(variable);
  if (given == nullptr) return fallback;
  const std::string_view text = given;
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || *end != '\0' || value < 0) {
    fmt::print(stderr, "{} is '{}', but must be a whole number\n", variable, text);
    std::exit(2);  // This may be before any test has started, where nothing catches.
  }
  return value;
}

std::uint64_t test_seed() { return setting("ATTNGEN_TEST_SEED", 0); }

testing::AssertionResult agrees(const Spec& spec, const Tensors& inputs, const Tensors& outputs) {
  const std::string mismatch = spec.op == Op::Append || spec.op == Op::Calibrate
                                   ? first_difference(outputs, expected_writes(spec, inputs))
                                   : compare(spec, outputs, reference(spec, inputs)).mismatch;
  return testing::AssertionResult(mismatch.empty()) << mismatch;
}

testing::AssertionResult kernel_agrees(const Spec& spec, const Tensors& inputs,
                                       std::optional<Limits> limits) {
  testing::AssertionResult result = testing::AssertionFailure();
  try {
    const DeviceBatch batch(device(), kernel_for(spec), check_inputs(spec, inputs), limits);
    batch.launch();
    result = agrees(spec, inputs, batch.download());
  } catch (const Error& error) {
    result << error.what();
  }
  if (result) return result;
  result << "\n" << command_to_repeat(spec, inputs);
  if (limits) {
    result << "\nwith max_q_len=" << limits->max_q_len << " max_kv_len=" << limits->max_kv_len;
  }
  return result;
}

testing::AssertionResult kernel_agrees(const std::string& spec_text, const BatchShape& shape) {
  const Spec spec = resolved(spec_text);
  return kernel_agrees(spec, random_batch(spec, shape, test_seed()));
}

}  // namespace attngen::test
