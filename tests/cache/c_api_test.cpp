#include "attngen/c_api.h"

#include <cmath>

#include "tests/cache/fresh_cache.h"
#include "tools/harness/compare.h"
#include "tools/harness/device_batch.h"
#include "tools/harness/random_batch.h"

namespace attngen::test {
namespace {

using CApi = FreshCache;
using Handle = std::unique_ptr<attngen_kernel, decltype(&attngen_release_kernel)>;

Handle get(const char* spec) {
  attngen_kernel* kernel = nullptr;
  EXPECT_EQ(attngen_get_kernel(spec, ATTNGEN_FLAG_SIMULATOR, &kernel), ATTNGEN_OK);
  return {kernel, attngen_release_kernel};
}

testing::AssertionResult fails(attngen_status status, std::string_view words,
                               attngen_status expected = ATTNGEN_INVALID_ARGUMENT) {
  const std::string_view message = attngen_last_error();
  if (status == expected && message.find(words) != message.npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "status " << status << ": " << message;
}

TEST_F(CApi, LaunchesOnNamedTensorsWithAndWithoutAPlan) {
  const char* text =
      "op=prefill heads=2 head_dim=16 kv_dtype=e4m3 sink_logits=true lse=true scale=0.1";
  const Spec spec = resolved(text);
  const harness::Tensors inputs = harness::random_batch(spec, {{{70, 90}, {3, 200}}}, 0);
  harness::DeviceBatch batch(driver::open(jit::Device::Default), jit::get_kernel(spec), inputs);
  std::vector<attngen_tensor> tensors = {{"out", batch.buffer("out").data()},
                                         {"lse", batch.buffer("lse").data()}};
  for (const auto& [name, tensor] : inputs) {
    tensors.push_back({name.c_str(), batch.buffer(name).data()});
    if (name != "page_table") continue;
    tensors.back().stride_count = 1;
    tensors.back().stride_bytes[0] = 4 * tensor.shape[1];
  }
  const Handle kernel = get(text);
  const attngen_sizes sizes{.requests = 2, .tokens = batch.attention_args().limits.tokens};
  std::size_t bytes = 0;
  ASSERT_EQ(attngen_workspace_bytes(kernel.get(), &sizes, &bytes), ATTNGEN_OK);
  const harness::DeviceBuffer workspace(driver::open(jit::Device::Default), bytes);
  ASSERT_EQ(attngen_launch(kernel.get(), &sizes, tensors.data(), tensors.size(), workspace.data(),
                           bytes, nullptr),
            ATTNGEN_OK)
      << attngen_last_error();
  const harness::Tensors outputs = batch.download();
  EXPECT_EQ(compare(spec, outputs, reference(spec, inputs)).mismatch, "");

  driver::Driver& device = driver::open(jit::Device::Default);
  device.fill(batch.buffer("out").data(), 0, batch.buffer("out").bytes());
  ASSERT_EQ(attngen_plan_bytes(kernel.get(), &sizes, &bytes), ATTNGEN_OK);
  const harness::DeviceBuffer buffer(device, bytes);
  const attngen_tensor lengths[] = {{"q_start", batch.buffer("q_start").data()},
                                    {"kv_len", batch.buffer("kv_len").data()}};
  attngen_plan plan{};
  const auto launch = [&](attngen_sizes given) {
    return attngen_launch_planned(kernel.get(), &plan, &given, tensors.data(), tensors.size(),
                                  workspace.data(), workspace.bytes(), nullptr);
  };
  EXPECT_TRUE(fails(launch(sizes), "the plan's data"));
  ASSERT_EQ(
      attngen_make_plan(kernel.get(), &sizes, lengths, 2, buffer.data(), bytes, nullptr, &plan),
      ATTNGEN_OK);
  EXPECT_TRUE(fails(launch({.requests = 1, .tokens = sizes.tokens}), "the plan was made for"));
  ASSERT_EQ(launch(sizes), ATTNGEN_OK) << attngen_last_error();
  EXPECT_TRUE(batch.download() == outputs);
}

TEST_F(CApi, GivesNanToARequestThatLeavesTheTable) {
  const char* text = "op=decode heads=1 head_dim=16 split_k=1";
  const harness::Tensors inputs = harness::random_batch(resolved(text), {{{1, 40}}}, 0);
  const harness::DeviceBatch batch(driver::open(jit::Device::Default),
                                   jit::get_kernel(resolved(text)), inputs);
  std::vector<attngen_tensor> tensors = {{"out", batch.buffer("out").data()}};
  for (const auto& [name, tensor] : inputs) {
    tensors.push_back({name.c_str(), batch.buffer(name).data(), name == "page_table" ? 1 : 0, {}});
    if (name == "page_table") tensors.back().stride_bytes[0] = 4 * tensor.shape[1];
  }
  const Handle kernel = get(text);
  for (const int width : {0, 3, 2, int{ATTNGEN_EMPTY}}) {
    const attngen_sizes sizes{.requests = 1, .tokens = 1, .page_table_width = width};
    ASSERT_EQ(attngen_launch(kernel.get(), &sizes, tensors.data(), tensors.size(), {}, 0, {}),
              ATTNGEN_OK)
        << attngen_last_error();
    EXPECT_EQ(std::isnan(batch.download().at("out").get(0)), width != 0 && width < 3) << width;
  }
}

TEST_F(CApi, NamesWhatIsWrongWithALaunch) {
  const Handle kernel = get("op=merge heads=1 head_dim=16");
  const auto launch = [&](std::vector<attngen_tensor> tensors, attngen_sizes sizes = {}) {
    return attngen_launch(kernel.get(), &sizes, tensors.data(), tensors.size(), {}, 0, {});
  };
  EXPECT_TRUE(fails(launch({{"q"}}), "unknown tensor 'q'; this op's are out_parts"));
  EXPECT_TRUE(fails(launch({{"out"}, {"out"}}), "out is given twice"));
  EXPECT_TRUE(fails(launch({{"out", nullptr, 4}}), "stride_count is 4"));
  EXPECT_TRUE(fails(launch({{nullptr}}), "name is null"));
  EXPECT_TRUE(fails(launch({}, {.requests = 2}), "sizes.requests=2 would be ignored"));
  EXPECT_TRUE(fails(launch({}, {.tokens = 1, .parts = 1}), "out_parts"));
  EXPECT_TRUE(fails(attngen_launch(kernel.get(), nullptr, {}, 0, {}, 0, {}), "sizes is null"));
}

TEST_F(CApi, TellsTheKindsOfFailureApart) {
  const char* spec = "op=merge heads=3 head_dim=40";
  attngen_kernel* kernel = nullptr;
  EXPECT_TRUE(fails(attngen_get_kernel("op=decode haeds=4", 0, &kernel), "did you mean 'heads'"));
  EXPECT_TRUE(fails(attngen_get_kernel(nullptr, 0, &kernel), "spec is null"));
  EXPECT_TRUE(fails(attngen_get_kernel(spec, 6, &kernel), "flags is 6"));
  EXPECT_TRUE(fails(attngen_precompile(&spec, 1, "voodoo"), "voodoo"));
  EXPECT_TRUE(fails(attngen_get_kernel(spec, ATTNGEN_FLAG_STRICT, &kernel), "strict mode",
                    ATTNGEN_CACHE_MISS));
  EXPECT_EQ(kernel, nullptr);
}

TEST_F(CApi, PassesWarningsToTheHost) {
  const ScopedVariable folder("ATTNGEN_CACHE_DIR", scratch_.write("file", ""));
  std::string heard;
  const auto hear = [](const char* message, void* text) {
    *static_cast<std::string*>(text) = message;
  };
  ASSERT_EQ(attngen_set_warning_handler(hear, &heard), ATTNGEN_OK);
  const char* spec = "op=merge heads=3 head_dim=48";
  EXPECT_EQ(attngen_precompile(&spec, 1, "a100"), ATTNGEN_OK);
  EXPECT_TRUE(heard.starts_with("cannot keep kernels in")) << heard;
}

}  // namespace
}  // namespace attngen::test
