// One attention layer of a server: get the kernel at start-up, then decode a batch step by step
// over a paged cache. With no GPU, run it with ATTNGEN_DEVICE=sim.
#include <attngen/jit.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <numeric>

#include "device_array.h"

namespace {

using Bf16 = std::uint16_t;

constexpr int kHeads = 8, kKvHeads = 2, kHeadDim = 64, kPageSize = 16, kWindow = 24;
constexpr int kRequests = 3, kPagesEach = 4, kSteps = 40;
constexpr int kKeySize = kKvHeads * kHeadDim, kQuerySize = kHeads * kHeadDim;

Bf16 to_bf16(float value) { return std::bit_cast<std::uint32_t>(value) >> 16; }
float to_float(Bf16 value) { return std::bit_cast<float>(std::uint32_t{value} << 16); }

/// All keys are alike and token j's value is j, so attention gives the mean position in the window.
float expected_output(int length) { return (std::max(0, length - kWindow) + length - 1) / 2.0F; }

bool decode() {
  // Compiles on the first run. Later runs find the kernel on disk.
  const attngen::jit::Kernel kernel = attngen::jit::get_kernel({.op = attngen::Op::Decode,
                                                                .heads = kHeads,
                                                                .kv_heads = kKvHeads,
                                                                .head_dim = kHeadDim,
                                                                .page_size = kPageSize,
                                                                .window = kWindow});
  const attngen::Limits limits{
      .requests = kRequests, .tokens = kRequests, .max_kv_len = kPagesEach * kPageSize};
  const std::size_t workspace_bytes = kernel.workspace_bytes(limits);

  std::vector<std::int32_t> pages(kRequests * kPagesEach);
  std::iota(pages.rbegin(), pages.rend(), 0);  // Any order will do.
  const DeviceArray<std::int32_t> page_table(pages), q_start({0, 1, 2, 3}), kv_len(kRequests);
  const DeviceArray<Bf16> k(pages.size() * kPageSize * kKeySize),
      v(pages.size() * kPageSize * kKeySize);
  const DeviceArray<Bf16> q(std::vector(kRequests * kQuerySize, to_bf16(0.5F)));
  const DeviceArray<Bf16> out(kRequests * kQuerySize);
  const DeviceArray<char> workspace(workspace_bytes);

  // The arguments never change, as the kernel reads the lengths on the device.
  const attngen::AttentionArgs args{.limits = limits,
                                    .q = {q.data()},
                                    .k = {k.data()},
                                    .v = {v.data()},
                                    .out = {out.data()},
                                    .q_start = q_start.data(),
                                    .kv_len = kv_len.data(),
                                    .page_table = {page_table.data(), {4 * kPagesEach}},
                                    .workspace = workspace.data(),
                                    .workspace_bytes = workspace_bytes};

  std::vector<std::int32_t> lengths(kRequests);
  const auto append_token = [&](int request) {
    const int position = lengths[request]++;
    const int page = pages[request * kPagesEach + position / kPageSize];
    const std::size_t offset = (page * kPageSize + position % kPageSize) * kKeySize;
    k.write(offset, std::vector(kKeySize, to_bf16(1)));
    v.write(offset, std::vector(kKeySize, to_bf16(position)));
  };
  for (int request = 0; request < kRequests; ++request) {
    while (lengths[request] < 10 * request) append_token(request);  // Prompts of 0, 10 and 20.
  }

  for (int step = 0; step < kSteps; ++step) {
    for (int request = 0; request < kRequests; ++request) append_token(request);
    kv_len.write(0, lengths);
    kernel.launch(args);

    const std::vector<Bf16> result = out.read();
    for (std::size_t i = 0; i < result.size(); ++i) {
      const float expected = expected_output(lengths[i / kQuerySize]);
      if (std::abs(to_float(result[i]) - expected) <= 0.005F * expected) continue;
      std::printf("step %d gave %g, and not %g\n", step, to_float(result[i]), expected);
      return false;
    }
  }
  std::printf("decoded %d steps of %d requests, and every output is right\n", kSteps, kRequests);
  return true;
}

}  // namespace

int main() {
  try {
    return decode() ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "decode_loop: %s\n", error.what());
    return 1;
  }
}
