#include "tests/kernels/measure.h"

#include <algorithm>
#include <numeric>

#include "tools/harness/compare.h"

namespace attngen::test {

std::int64_t Measurement::total(std::int64_t LaunchCounters::* count) const {
  std::int64_t sum = 0;
  for (const LaunchCounters& launch : launches) sum += launch.*count;
  return sum;
}

double Measurement::imbalance(std::int64_t Work::* count) const {
  std::vector<double> shares(launches.front().sms.size());
  for (const LaunchCounters& launch : launches) {
    for (std::size_t sm = 0; sm < shares.size(); ++sm) shares[sm] += launch.sms[sm].*count;
  }
  return std::ranges::max(shares) * shares.size() / std::reduce(shares.begin(), shares.end());
}

Measurement measure(const std::string& spec_text, const BatchShape& shape, bool equal_scores) {
  constexpr int kCheckedTokens = 40;
  const Spec spec = resolved(spec_text);
  Tensors inputs = random_batch(spec, shape, test_seed());
  for (std::int64_t i = 0; equal_scores && i < inputs["q"].elements(); ++i) inputs["q"].set(i, 0);
  const DeviceBatch batch(device(), kernel_for(spec), inputs);
  harness::take_counters(device());
  batch.launch();
  const int tokens = harness::token_count(spec, inputs);
  std::vector<int> checked;
  for (int token = 0; token < tokens; token += 1 + tokens / kCheckedTokens)
    checked.push_back(token);
  EXPECT_EQ(compare(spec, batch.download(), reference(spec, inputs, checked)).mismatch, "")
      << spec_text;

  Measurement result;
  for (LaunchCounters& launch : harness::take_counters(device())) {
    if (launch.is_plan()) {
      result.plan_instructions += launch.warp_instructions;
      continue;
    }
    for (const char* name : {"k", "v", "k_rope", "extra_k", "extra_k_rope"}) {
      if (!inputs.contains(name)) continue;
      const auto base = reinterpret_cast<std::uintptr_t>(batch.buffer(name).data());
      result.cache_read_bytes += launch.read_sector_bytes[base];
      result.cache_asked_bytes += launch.read_bytes[base];
    }
    const auto keys = reinterpret_cast<std::uintptr_t>(batch.buffer("k").data());
    result.loads_before_first_key =
        std::max(result.loads_before_first_key, launch.loads_before_first_read[keys]);
    result.launches.push_back(std::move(launch));
  }
  for (const harness::Lengths& lengths : shape.requests) {
    for (const harness::KeyRange& range : harness::seen_keys(spec, lengths)) {
      result.least_cache_bytes += (range.end - range.begin) * spec.kv_heads *
                                  (spec.head_dim + spec.v_head_dim) * size_bytes(*spec.kv_dtype);
    }
  }
  return result;
}

}  // namespace attngen::test
