// jit::tune: the best tiling at the spec's own split, and then the best split for that tiling.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "attngen/tune.h"
#include "runtime/driver/driver.h"
#include "runtime/jit/cache_key.h"
#include "runtime/jit/compile.h"
#include "runtime/support/cores.h"
#include "runtime/support/folders.h"
#include "runtime/tune/candidates.h"
#include "runtime/tune/journal.h"
#include "runtime/tune/store.h"
#include "runtime/tune/workers.h"
#include "runtime/tune/workload.h"

namespace attngen::jit {
namespace {

using namespace tuning;

constexpr int kMeasuredTilings = 64;
constexpr int kEstimatedTilings = 12;
constexpr int kMaxJobs = 256;
constexpr std::chrono::hours kMaxTimeout{24};
/// The share of the time that leaving the default tiles, or split_k=auto, must save. Less may be
/// the clock's noise, or the model's error.
constexpr double kLeastMeasuredGain = 0.02;
constexpr double kLeastEstimatedGain = 0.15;

/// The GPU that a sweep is for.
struct Subject {
  std::string gpu;
  Card card;
  Basis basis{};
  std::string why_estimated;
};

void check_options(const TuneOptions& options) {
  const auto require = [](const char* name, std::int64_t value, int least, std::int64_t most) {
    if (value >= least && value <= most) return;
    throw InvalidArgument(
        fmt::format("{} is {}, but must be from {} to {}", name, value, least, most));
  };
  require("most_tilings", options.most_tilings, 0, std::numeric_limits<int>::max());
  require("gpu_index", options.gpu_index, 0, std::numeric_limits<int>::max());
  require("jobs", options.jobs, 0, kMaxJobs);
  require("timeout", options.timeout.count(), 1, std::chrono::seconds(kMaxTimeout).count());
  if (!options.target.empty()) parse_target(options.target);
  if (!options.save && !options.file.empty()) {
    throw InvalidArgument(fmt::format("file '{}' would be ignored, as save is off", options.file));
  }
}

std::optional<std::filesystem::path> file_to_save(const TuneOptions& options) {
  if (!options.save) return std::nullopt;
  std::string path = options.file.empty() ? tuning_file() : options.file;
  if (path.empty()) {
    throw InvalidArgument("there is no tuning file to save to; name one in ATTNGEN_TUNING_FILE");
  }
  check_can_save(path);
  return path;
}

/// A worker looks, so that the caller gets no context that it did not ask for.
Reply probe_gpu(WorkerPool& workers, const Spec& spec, const TuneOptions& options) {
  const std::string& target_name = options.target;
  Job job{.task = Task::Probe, .spec = spec, .gpu_index = options.gpu_index};
  if (!target_name.empty()) job.target = parse_target(target_name);
  Reply found;
  workers.run({&job, 1}, 1, [&](std::size_t, const Reply& reply) { found = reply; });
  if (found.failure.empty() && job.target && names_product(target_name) &&
      !is_product(found.gpu, target_name)) {
    found.failure = fmt::format("{} is no {}", found.gpu, product_of(target_name));
  }
  return found;
}

Subject find_subject(WorkerPool& workers, const Spec& spec, const TuneOptions& options) {
  const Device device = support::environment("ATTNGEN_DEVICE").empty()
                            ? options.device
                            : driver::resolve_device(options.device);
  const Reply found = device == Device::Simulator ? Reply{.failure = "the simulator was asked for"}
                                                  : probe_gpu(workers, spec, options);
  if (found.failure.empty()) {
    const Card* known = card_of_device(found.gpu);
    Card card = known != nullptr ? *known : card_for(to_string(found.target));
    card.target = found.target;
    card.sm_count = found.sm_count;
    return {found.gpu, card, Basis::Measured};
  }
  if (device == Device::Gpu || options.gpu_index > 0) throw DriverError(found.failure);
  const std::string_view name = options.target.empty() ? to_string(Target::Sm90a) : options.target;
  const Card& card = card_for(name);
  return {product_of(name), card, Basis::Estimated,
          fmt::format("No GPU was used ({}), so a static model gave the times, from the peak rates "
                      "of the {}.",
                      found.failure, card.product)};
}

class Sweep {
 public:
  Sweep(const Spec& spec, const TuneOptions& options)
      : spec_(resolve(spec)),
        options_(options),
        file_(file_to_save(options)),
        workers_(options.timeout),
        subject_(find_subject(workers_, spec_, options)),
        space_(spec_, subject_.card, options.workload) {
    resolve(spec, subject_.card.target);
    if (!file_) return;
    journal_ = Journal(*file_, subject_.gpu + encode(job(last_task(), space_.untuned())) +
                                   cache_key(spec_, subject_.card.target, {}).text());
  }

  TuneResult run() {
    std::vector<Candidate> tilings = space_.tilings();
    TuneResult result{.legal_tilings = static_cast<int>(tilings.size()),
                      .why_estimated = subject_.why_estimated,
                      .tile_table = std::string(space_.tile_table())};
    const int usual = measures() ? kMeasuredTilings : kEstimatedTilings;
    tilings.resize(
        std::min(result.legal_tilings, options_.most_tilings > 0 ? options_.most_tilings : usual));
    try_all("tiles", tilings);
    choose_winner();
    try_all("splits", space_.splits(trials_.front().candidate.config));
    choose_winner();

    result.entry = {.gpu = subject_.gpu,
                    .target = subject_.card.target,
                    .spec = key_of(spec_),
                    .winner = trials_.front().candidate,
                    .basis = subject_.basis,
                    .time_us = trials_.front().time_us,
                    .workload = tuning::describe(options_.workload)};
    if (file_ && save_entry(*file_, result.entry)) result.file = *file_;
    journal_.remove();
    result.trials = std::move(trials_);
    return result;
  }

 private:
  bool measures() const { return subject_.basis == Basis::Measured; }
  Task last_task() const { return measures() ? Task::Measure : Task::Simulate; }

  Job job(Task task, const Candidate& candidate) const {
    Job job{task, subject_.card.target, spec_, candidate.config, options_.gpu_index};
    job.spec.split_k = candidate.split_k;
    if (task == Task::Measure) job.workload = options_.workload;
    return job;
  }

  void record(const Candidate& candidate, const Reply& reply, bool resumed) {
    Trial trial{.candidate = candidate,
                .is_default = candidate == space_.untuned(),
                .resumed = resumed,
                .failure = reply.failure,
                .resources = reply.resources};
    if (reply.failure.empty()) {
      trial.batch_times_us =
          measures() ? reply.times_us : space_.estimates_us(candidate, reply.resources);
      trial.time_us = mean(trial.batch_times_us);
    }
    trials_.push_back(std::move(trial));
  }

  /// Gives the candidates that are still to be judged. Failures are not kept for a later sweep,
  /// since their cause may be the machine's.
  std::vector<Candidate> run_stage(const std::string& stage, Task task,
                                   const std::vector<Candidate>& candidates) {
    std::vector<Job> jobs;
    jobs.reserve(candidates.size());
    for (const Candidate& candidate : candidates) jobs.push_back(job(task, candidate));
    TuneProgress progress{stage, 0, static_cast<int>(jobs.size())};
    const auto report = [&] {
      if (options_.on_progress && progress.total > 0) options_.on_progress(progress);
    };
    report();
    std::vector<Candidate> remaining;
    const int processes = options_.jobs > 0 ? options_.jobs : support::usable_cores();
    workers_.run(jobs, task == Task::Measure ? 1 : processes,
                 [&](std::size_t i, const Reply& reply) {
                   if (reply.failure.empty() && task != last_task()) {
                     remaining.push_back(candidates[i]);
                   } else {
                     record(candidates[i], reply, /*resumed=*/false);
                     if (reply.failure.empty()) journal_.add(candidates[i], reply);
                   }
                   ++progress.done;
                   report();
                 });
    return remaining;
  }

  void try_all(const std::string& what, const std::vector<Candidate>& candidates) {
    std::vector<Candidate> fresh;
    for (const Candidate& candidate : candidates) {
      const std::optional<Reply> kept = journal_.find(candidate);
      if (kept && kept->times_us.size() == (measures() ? options_.workload.size() : 0)) {
        record(candidate, *kept, /*resumed=*/true);
      } else {
        fresh.push_back(candidate);
      }
    }
    if (measures()) {
      run_stage("timing " + what, Task::Measure,
                run_stage("compiling " + what, Task::Compile, fresh));
    } else {
      run_stage("checking " + what, Task::Simulate, fresh);
    }
  }

  /// Sorts the trials, and puts the winner first.
  void choose_winner() {
    const auto order = [](const Trial& trial) {
      const auto& [query_tile, key_tile, warps, stages, warp_split] = trial.candidate.config;
      return std::tuple(!trial.failure.empty(), trial.time_us, !trial.is_default,
                        trial.candidate.split_k, warps, stages, key_tile, query_tile, warp_split);
    };
    std::ranges::sort(trials_, {}, order);
    if (const std::string& failure = trials_.front().failure; !failure.empty()) {
      throw Error(
          fmt::format("all {} candidates failed; of the default: {}", trials_.size(), failure));
    }
    const double least_gain = measures() ? kLeastMeasuredGain : kLeastEstimatedGain;
    const auto handicapped = [&](const Trial& trial) {
      const int changes = (trial.candidate.config != space_.untuned().config) +
                          (trial.candidate.split_k != spec_.split_k);
      return std::pair(!trial.failure.empty(), trial.time_us / std::pow(1 - least_gain, changes));
    };
    const auto winner = std::ranges::min_element(trials_, {}, handicapped);
    std::rotate(trials_.begin(), winner, winner + 1);
  }

  Spec spec_;
  const TuneOptions& options_;
  std::optional<std::filesystem::path> file_;
  WorkerPool workers_;
  Subject subject_;
  SearchSpace space_;
  Journal journal_;
  std::vector<Trial> trials_;
};

}  // namespace

std::vector<Batch> default_workload(const Spec& spec) {
  if (resolve(spec).op == Op::Prefill) {
    return {Batch(1, {2048, 2048}), Batch(8, {256, 256}), Batch(1, {512, 8192})};
  }
  Batch skewed(32, {spec.q_tokens, 512});
  skewed.front().kv_len = 16384;
  return {Batch(1, {spec.q_tokens, 8192}), Batch(16, {spec.q_tokens, 4096}),
          Batch(64, {spec.q_tokens, 1024}), skewed};
}

TuneResult tune(const Spec& spec, const TuneOptions& options) {
  const Spec resolved = resolve(spec);
  check_options(options);
  TuneOptions settled = options;
  if (settled.workload.empty()) settled.workload = default_workload(resolved);
  check_workload(resolved, settled.workload);
  return Sweep(spec, settled).run();
}

}  // namespace attngen::jit
