// What a server does for each request must not allocate. This file replaces the program's malloc.
#include <dlfcn.h>
#include <execinfo.h>

#include <cstring>
#include <utility>

#include "attngen/c_api.h"
#include "tests/cache/fresh_cache.h"
#include "tools/harness/device_batch.h"
#include "tools/harness/random_batch.h"

namespace {

thread_local int* allocations = nullptr;

/// The simulator allocates where a GPU would simply run.
bool called_by_simulator() {
  void* frames[64];
  for (void* frame : std::span(frames, backtrace(frames, std::size(frames)))) {
    Dl_info info{};
    if (dladdr(frame, &info) != 0 && std::strstr(info.dli_fname, "libattngen_sim")) return true;
  }
  return false;
}

template <class Action>
int allocations_of(Action action) {
  int count = 0;
  allocations = &count;
  action();
  allocations = nullptr;
  return count;
}

}  // namespace

extern "C" void* glibc_malloc(std::size_t bytes) __asm__("__libc_malloc");

extern "C" [[gnu::visibility("default")]] void* malloc(std::size_t bytes) noexcept {
  if (int* count = std::exchange(allocations, nullptr)) {
    *count += called_by_simulator() ? 0 : 1;
    allocations = count;
  }
  return glibc_malloc(bytes);
}

namespace attngen::test {
namespace {

using Allocations = FreshCache;

TEST_F(Allocations, NoneInAMemoryHitOrALaunch) {
  const Spec spec =
      resolved("op=decode heads=2 head_dim=16 split_k=2 mask='kv_pos < int.end[batch] + int.more'");
  ASSERT_GT(allocations_of([&] { to_string(spec); }), 0) << "the library's malloc is not counted";
  const jit::Kernel kernel = jit::get_kernel(spec);
  harness::DeviceBatch batch(driver::open(jit::Device::Default), kernel,
                             harness::random_batch(spec, {{{1, 300}}}, 0));
  const AttentionArgs args = batch.attention_args();
  EXPECT_EQ(allocations_of([&] { jit::get_kernel(spec); }), 0);
  EXPECT_EQ(allocations_of([&] { jit::get_kernel(spec, {.strict = true}); }), 0);
  EXPECT_EQ(allocations_of([&] { EXPECT_GT(kernel.workspace_bytes(args.limits), 0); }), 0);
  EXPECT_EQ(allocations_of([&] { kernel.launch(args); }), 0);
}

TEST_F(Allocations, NoneInALaunchFromC) {
  attngen_kernel* kernel = nullptr;
  ASSERT_EQ(attngen_get_kernel("op=merge heads=1 head_dim=16", 0, &kernel), ATTNGEN_OK);
  driver::Driver& device = driver::open(jit::Device::Default);
  const harness::DeviceBuffer memory(device, 96);
  device.fill(memory.data(), 0, memory.bytes());
  const attngen_sizes sizes{.tokens = 1, .parts = 1};
  const attngen_tensor tensors[] = {
      {"out_parts", memory.data()}, {"lse_parts", memory.data() + 32}, {"out", memory.data() + 64}};
  attngen_status status = ATTNGEN_ERROR;
  EXPECT_EQ(allocations_of([&] { status = attngen_launch(kernel, &sizes, tensors, 3, {}, 0, {}); }),
            0);
  EXPECT_EQ(status, ATTNGEN_OK) << attngen_last_error();
  attngen_release_kernel(kernel);
}

}  // namespace
}  // namespace attngen::test
