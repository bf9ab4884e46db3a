// What the simulator counted of one step, as a report and as a chart.
#pragma once

#include "tools/attngen/report.h"
#include "tools/harness/counters.h"

namespace attngen::cli {

struct StepCounts {
  /// `launches` are those of `copies` equal steps, after their plans.
  StepCounts(std::string title, std::vector<harness::LaunchCounters> launches, int copies);

  Report report() const;

  std::string title;
  std::int64_t plan_instructions = 0;
  std::vector<harness::LaunchCounters> kernels;  ///< Without the plan, which all layers share.
};

/// A bar for each SM, with each kernel's instructions on it.
std::string plot_of_sms(std::span<const StepCounts> steps);

}  // namespace attngen::cli
