#include <algorithm>
#include <nlohmann/json.hpp>

#include "runtime/tune/cards.h"
#include "tools/attngen/commands.h"
#include "tools/attngen/device.h"
#include "tools/attngen/options.h"
#include "tools/attngen/report.h"
#include "tools/attngen/step_counts.h"
#include "tools/attngen/workload.h"
#include "tools/harness/files.h"
#include "tools/harness/timing.h"

namespace attngen::cli {
namespace {

using harness::LeastWork;
using tuning::Card;

/// Either takes the simulator some seconds.
constexpr LeastWork kMostSimulated = {.bytes = 256 << 20, .flops = std::int64_t{16} << 30};

constexpr const char* kNoClock =
    "No GPU was used, so these are counts and not times. Only small batches are simulated.";

std::vector<jit::Batch> simulated_workload(const Spec& spec) {
  if (spec.op == Op::Prefill) return {jit::Batch(1, {512, 512})};
  return {jit::Batch(8, {spec.q_tokens, 2048})};
}

/// Which of the card's two ceilings the batch meets first, and when.
struct Ceiling {
  Ceiling(const LeastWork& work, const Card& card) {
    const double memory_us = work.bytes / card.tb_per_s / 1e6;
    const double matrix_us = work.flops / card.tflop_per_s / 1e6;
    name = memory_us >= matrix_us ? "memory" : "matrix units";
    least_us = std::max(memory_us, matrix_us);
  }

  std::string_view name;
  double least_us;
};

Report rates(const harness::Timing& timing, const LeastWork& work, const Card* card) {
  const double time_us = timing.median_us();
  return {{"time_us", time_us},
          {"fastest_us", timing.times_us.front()},
          {"slowest_us", timing.times_us.back()},
          {"tb_per_s", work.bytes / time_us / 1e6},
          {"tflop_per_s", work.flops / time_us / 1e6},
          {"share_of_ceiling", card ? Report(Ceiling(work, *card).least_us / time_us) : Report()}};
}

Report bench_batch(driver::Driver& driver, const jit::Kernel& kernel, const jit::Batch& batch,
                   const Card* card, std::vector<StepCounts>& steps) {
  const std::vector<harness::Lengths> requests = harness::lengths_of(batch);
  const LeastWork work = harness::least_work(kernel.spec(), requests);
  Report report = {{"requests", to_string(batch)},
                   {"least_bytes", work.bytes},
                   {"least_flops", work.flops},
                   {"ceiling", card ? Report(Ceiling(work, *card).name) : Report()}};
  const bool simulated = driver.is_simulator();
  if (simulated && (work.bytes > kMostSimulated.bytes || work.flops > kMostSimulated.flops)) {
    return report;
  }
  const harness::Timing timing = harness::time_kernel(driver, kernel, {kernel.spec(), requests});
  if (simulated) {
    report["counts"] =
        steps.emplace_back(to_string(batch), harness::take_counters(driver), timing.copies)
            .report();
  } else {
    report.update(rates(timing, work, card));
  }
  report["worst_error"] = timing.worst_error;
  return report;
}

Report card_report(const Card* card) {
  if (card == nullptr) return {};
  return {
      {"name", card->product}, {"tb_per_s", card->tb_per_s}, {"tflop_per_s", card->tflop_per_s}};
}

}  // namespace

void bench(const KernelOptions& kernel, const BenchOptions& options, bool json) {
  const Spec given = parse_spec(kernel.spec);
  const Spec spec = resolve(given);
  std::vector<jit::Batch> workload = chosen_workload(options.workload, spec);
  if (options.plot)
    check_output("--plot", *options.plot, std::array{options.workload.lengths.value_or("")});
  std::optional<Target> asked_target;
  if (kernel.target) asked_target = parse_target(*kernel.target);
  const jit::Device device = settle_device(parse_device(options.device), asked_target);
  driver::Driver& driver = open_device(device, asked_target);
  const driver::DeviceInfo info = driver.device_info();
  const Target target = asked_target.value_or(info.target);
  const bool simulated = driver.is_simulator();
  if (options.plot && !simulated)
    throw InvalidArgument("--plot needs the simulator; add --device sim");
  if (workload.empty())
    workload = simulated ? simulated_workload(spec) : jit::default_workload(spec);
  const std::string product = kernel.target.value_or(std::string(attngen::to_string(target)));
  const Card* card = simulated ? &tuning::card_for(product) : tuning::card_of_device(info.name);
  const jit::Kernel loaded = jit::get_kernel(
      given,
      {.device = device, .target = target, .compile = {chosen_config(kernel, spec, target)}});

  Card for_fp8;
  if (card != nullptr && loaded.artifact().fp8_products) {
    for_fp8 = *card;
    for_fp8.tflop_per_s *= 2;
    card = &for_fp8;
  }
  Report report = {{"spec", attngen::to_string(spec)},
                   {"target", attngen::to_string(target)},
                   {"device", info.name},
                   {"timed", !simulated}};
  if (simulated) report["note"] = kNoClock;
  if (card == nullptr) report["note"] = "This card's ceilings are not known.";
  report["peak"] = card_report(card);
  report["config"] = config_report(loaded.artifact());
  std::vector<StepCounts> steps;
  for (const jit::Batch& batch : workload) {
    report["batches"].push_back(bench_batch(driver, loaded, batch, card, steps));
  }
  print_report(report, json);
  if (!options.plot) return;
  if (steps.empty())
    throw InvalidArgument("--plot has nothing to draw: every batch is too large to simulate");
  harness::write_file(*options.plot, plot_of_sms(steps));
}

}  // namespace attngen::cli
