#include "attngen/tune.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tools/attngen/commands.h"
#include "tools/attngen/device.h"
#include "tools/attngen/options.h"
#include "tools/attngen/progress.h"
#include "tools/attngen/report.h"
#include "tools/attngen/sweep_text.h"
#include "tools/attngen/workload.h"
#include "tools/harness/files.h"

namespace attngen::cli {
namespace {

constexpr int kAllTilings = 1 << 20;

struct OutputFile {
  std::string_view option;
  const std::optional<std::string>& path;
  std::string (*content)(const jit::TuneResult&);
};

/// Before the sweep, so that no slip in a path costs its results, or a file that it reads.
void check_outputs(std::span<const OutputFile> outputs, std::vector<std::string> taken) {
  for (const auto& [option, path, content] : outputs) {
    if (!path) continue;
    check_output(option, *path, taken);
    taken.push_back(*path);
  }
}

jit::TuneOptions library_options(const Spec& spec, const KernelOptions& kernel,
                                 const TuneOptions& options) {
  jit::TuneOptions result{.workload = chosen_workload(options.workload, spec),
                          .device = parse_device(options.device),
                          .target = kernel.target.value_or(""),
                          .file = options.file.value_or(""),
                          .save = !options.no_save};
  if (kernel.target) parse_target(*kernel.target);  // An empty name must not pass for none.
  if (options.file && options.file->empty()) throw InvalidArgument("--file needs a path");
  if (options.tilings) {
    result.most_tilings = lower_case(*options.tilings) == "all"
                              ? kAllTilings
                              : parse_count("--tilings", *options.tilings, 1, kAllTilings);
  }
  if (options.jobs) result.jobs = parse_count("--jobs", *options.jobs, 1, 256);
  if (options.timeout) {
    result.timeout = std::chrono::seconds(parse_count("--timeout", *options.timeout, 1, 86400));
  }
  return result;
}

Report json_report(const jit::TuneResult& result, const std::vector<jit::Batch>& workload) {
  const jit::TuningEntry& entry = result.entry;
  const std::string time_key = fmt::format("{}_us", to_string(entry.basis));
  const auto or_null = [](const std::string& text) {
    return text.empty() ? Report() : Report(text);
  };
  Report report = {{"spec", attngen::to_string(entry.spec)},
                   {"target", attngen::to_string(entry.target)},
                   {"gpu", entry.gpu},
                   {"basis", to_string(entry.basis)},
                   {"why_estimated", or_null(result.why_estimated)},
                   {"file", or_null(result.file)},
                   {"legal_tilings", result.legal_tilings}};
  for (const jit::Batch& batch : workload) report["workload"].push_back(to_string(batch));
  for (const jit::Trial& trial : result.trials) {
    Report row = {{"config", config_report(trial.candidate.config)},
                  {"split_k", split_text(trial.candidate.split_k)},
                  {"default", trial.is_default},
                  {"resumed", trial.resumed},
                  {"failure", or_null(trial.failure)}};
    if (trial.failure.empty()) {
      row.update({{time_key, trial.time_us}, {"batches_" + time_key, trial.batch_times_us}});
      row["entry_point"] = entry_point_report(trial.resources);
    }
    if (!report.contains("winner")) report["winner"] = row;
    report["trials"].push_back(std::move(row));
  }
  return report;
}

std::string summary(const jit::TuneResult& result, bool was_to_save) {
  const auto tilings = std::ranges::count_if(result.trials, [&](const jit::Trial& trial) {
    return trial.candidate.split_k == result.entry.spec.split_k;
  });
  std::string text = fmt::format("\nTried {} of {} legal tilings. ", tilings, result.legal_tilings);
  if (const auto resumed = std::ranges::count(result.trials, true, &jit::Trial::resumed)) {
    text += fmt::format("{} of the results are an interrupted sweep's. ", resumed);
  }
  if (!result.file.empty()) return text + fmt::format("The winner is saved in {}.\n", result.file);
  return text +
         (was_to_save ? "The tuning file keeps its measured entry.\n" : "Nothing was saved.\n");
}

}  // namespace

void tune(const KernelOptions& kernel, const TuneOptions& options, bool json) {
  const Spec given = parse_spec(kernel.spec);
  const Spec spec = resolve(given);
  jit::TuneOptions sweep = library_options(spec, kernel, options);
  if (sweep.workload.empty()) sweep.workload = jit::default_workload(spec);
  const OutputFile outputs[] = {{"--csv", options.csv, sweep_csv},
                                {"--rows", options.rows, sweep_rows},
                                {"--plot", options.plot, sweep_plot}};
  check_outputs(outputs, {jit::tuning_file(), sweep.file, options.workload.lengths.value_or("")});

  std::optional<ProgressBar> bar;
  sweep.on_progress = [&](const jit::TuneProgress& progress) {
    if (progress.done == 0) {
      bar.emplace(std::string(progress.stage), progress.total);
    } else {
      bar->advance();
    }
  };
  const jit::TuneResult result = jit::tune(given, sweep);
  bar.reset();
  if (json) {
    print_report(json_report(result, sweep.workload), true);
  } else {
    print(sweep_table(result) + summary(result, sweep.save));
  }
  for (const OutputFile& output : outputs) {
    if (output.path) harness::write_file(*output.path, output.content(result));
  }
}

}  // namespace attngen::cli
