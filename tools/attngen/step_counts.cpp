#include "tools/attngen/step_counts.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tools/attngen/svg.h"

namespace attngen::cli {
namespace {

using harness::LaunchCounters;

template <class Count>
std::int64_t sum_of(const std::vector<LaunchCounters>& kernels, Count count) {
  std::int64_t sum = 0;
  for (const LaunchCounters& kernel : kernels) sum += std::invoke(count, kernel);
  return sum;
}

}  // namespace

StepCounts::StepCounts(std::string title, std::vector<LaunchCounters> launches, int copies)
    : title(std::move(title)), kernels(std::move(launches)) {
  plan_instructions = sum_of(kernels,
                             [](const LaunchCounters& kernel) {
                               return kernel.is_plan() ? kernel.warp_instructions : 0;
                             }) /
                      copies;
  std::erase_if(kernels, [](const LaunchCounters& kernel) { return kernel.is_plan(); });
  kernels.resize(kernels.size() / copies);
}

Report StepCounts::report() const {
  const std::int64_t instructions = sum_of(kernels, &LaunchCounters::warp_instructions);
  const std::int64_t path = sum_of(kernels, &LaunchCounters::busiest_sm_instructions);
  const bool knows_dram = std::ranges::all_of(
      kernels, [](const LaunchCounters& kernel) { return kernel.dram_read_bytes.has_value(); });
  const auto dram_bytes = [](const LaunchCounters& kernel) {
    return kernel.dram_read_bytes.value_or(0);
  };
  return {{"warp_instructions", instructions},
          {"busiest_sm_instructions", path},
          {"balance", static_cast<double>(path) * kernels.front().sms.size() / instructions},
          {"plan_instructions", plan_instructions},
          {"matrix_flops", sum_of(kernels, &LaunchCounters::matrix_flops)},
          {"global_read_bytes", sum_of(kernels, &LaunchCounters::global_read_bytes)},
          {"dram_read_bytes", knows_dram ? Report(sum_of(kernels, dram_bytes)) : Report()},
          {"global_written_bytes", sum_of(kernels, &LaunchCounters::global_written_bytes)},
          {"bank_conflicts", sum_of(kernels, &LaunchCounters::bank_conflicts)}};
}

std::string plot_of_sms(std::span<const StepCounts> steps) {
  constexpr double kWidth = 920;
  constexpr double kHeight = 200;
  constexpr std::string_view kColours[] = {"#1f5f99", "#d98324", "#5a9a68", "#8c6bb1", "#9db4c8"};
  Svg svg;
  double y = Svg::kLine;
  svg.text(Svg::kMargin, y,
           "Each SM's instructions, COUNTED by the simulator. A kernel starts when the last one "
           "has ended.");
  for (const StepCounts& step : steps) {
    svg.text(Svg::kMargin, y += 2 * Svg::kLine, step.title);
    const double unit = kHeight / sum_of(step.kernels, &LaunchCounters::busiest_sm_instructions);
    y += kHeight + Svg::kMargin;
    double base = y;
    for (std::size_t i = 0; i < step.kernels.size(); ++i) {
      const LaunchCounters& kernel = step.kernels[i];
      const std::string_view colour = kColours[i % std::size(kColours)];
      const double pitch = kWidth / kernel.sms.size();
      for (std::size_t sm = 0; sm < kernel.sms.size(); ++sm) {
        const double height = unit * kernel.sms[sm].warp_instructions;
        svg.rectangle(Svg::kMargin + pitch * sm, base - height, pitch * 0.8, height, colour);
      }
      base -= unit * kernel.busiest_sm_instructions();
      svg.rectangle(Svg::kMargin, (y += Svg::kLine) - 10, 10, 10, colour);
      svg.text(Svg::kMargin + 16, y,
               fmt::format("{}: at most {}", kernel.kernel, kernel.busiest_sm_instructions()));
    }
  }
  return svg.document();
}

}  // namespace attngen::cli
