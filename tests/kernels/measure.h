// Runs a step and takes the simulator's counts of it.
#pragma once

#include "tests/kernels/kernel_test.h"
#include "tools/harness/counters.h"

namespace attngen::test {

using harness::LaunchCounters;
using harness::Work;

struct Measurement {
  std::int64_t total(std::int64_t LaunchCounters::* count) const;

  /// The busiest SM's count over the mean, with all launches added up.
  double imbalance(std::int64_t Work::* count) const;

  std::vector<LaunchCounters> launches;  ///< Without the plan.
  std::int64_t plan_instructions = 0;
  int loads_before_first_key = 0;
  std::int64_t cache_read_bytes = 0;
  std::int64_t cache_asked_bytes = 0;  ///< By the lanes, which is not rounded to sectors.
  std::int64_t least_cache_bytes = 0;  ///< Each request's visible keys and values once.
};

/// Also checks some of the result: doing little is no merit in a wrong kernel.
Measurement measure(const std::string& spec_text, const BatchShape& shape,
                    bool equal_scores = false);

class Counters : public testing::Test {
 protected:
  void SetUp() override {
    if (!device().is_simulator()) GTEST_SKIP() << "only the simulator counts";
  }
};

}  // namespace attngen::test
