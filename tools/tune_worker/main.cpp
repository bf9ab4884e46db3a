// attngen-tune-worker: compiles, checks and times a sweep's candidates. jit::tune starts it, with
// a socket as its standard input.
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <iostream>

#include "attngen/precompile.h"
#include "codegen/plan/grid.h"
#include "runtime/tune/protocol.h"
#include "tools/harness/check_inputs.h"
#include "tools/harness/compare.h"
#include "tools/harness/device_batch.h"
#include "tools/harness/random_batch.h"
#include "tools/harness/timing.h"

namespace {

using namespace attngen;
using namespace attngen::harness;
using tuning::Job;
using tuning::Reply;
using tuning::Task;

/// Small enough to simulate. It has a lone key, a second query tile, a request that is long enough
/// to be split, with a partial last step, and the edge of a window if that is near.
std::vector<Lengths> edge_requests(const Spec& spec, const jit::TileConfig& config) {
  const int group = spec.heads / spec.kv_heads;
  const int tokens = spec.op == Op::Decode ? spec.q_tokens : config.query_tile / group + 2;
  const int part_keys = std::max(4 * config.key_tile, codegen::kInvariantPartKeys);
  return {{1, 1}, {tokens, tokens + 5}, {1, 2 * part_keys + 3}};
}

/// Throws unless the kernel agrees with the reference.
jit::Kernel checked_kernel(const Job& job, jit::Device device) {
  jit::Kernel kernel =
      jit::get_kernel(job.spec, {.device = device, .target = job.target, .compile = {job.config}});
  const Tensors inputs =
      check_inputs(job.spec, random_batch(job.spec, {edge_requests(job.spec, job.config)}, 0));
  const DeviceBatch batch(driver::open(device, job.target), kernel, inputs);
  batch.launch();
  const Comparison check = compare(job.spec, batch.download(), reference(job.spec, inputs));
  if (!check.mismatch.empty()) throw Error("the kernel is wrong: " + check.mismatch);
  return kernel;
}

driver::Driver& open_gpu(const Job& job) {
  driver::Driver& gpu = driver::open(jit::Device::Gpu, job.target);
  gpu.select_device(job.gpu_index);
  return gpu;
}

Reply probe(const Job& job) {
  driver::Driver& gpu = open_gpu(job);
  const driver::DeviceInfo info = gpu.device_info();
  if (gpu.is_simulator()) throw Error(info.name + " has no clock");
  if (job.target && !gpu.can_run(*job.target)) {
    throw Error(fmt::format("{} cannot run {}", info.name, to_string(*job.target)));
  }
  return {.gpu = info.name, .target = job.target.value_or(info.target), .sm_count = info.sm_count};
}

Reply simulate(const Job& job) {
  setenv("ATTNGEN_SIM_TARGET", std::string(to_string(*job.target)).c_str(), 1);
  const jit::Kernel kernel = checked_kernel(job, jit::Device::Simulator);
  return {.resources = kernel.artifact().entry_points.front()};
}

/// A worker serves one sweep, so the batches that it made for one candidate do for the next.
Reply measure(const Job& job, std::vector<TimingBatch>& batches) {
  driver::Driver& gpu = open_gpu(job);
  const jit::Kernel kernel = checked_kernel(job, jit::Device::Gpu);
  Reply reply{.resources = kernel.artifact().entry_points.front()};
  for (std::size_t i = 0; i < job.workload.size(); ++i) {
    if (i == batches.size()) batches.emplace_back(job.spec, lengths_of(job.workload[i]));
    reply.times_us.push_back(time_kernel(gpu, kernel, batches[i]).median_us());
  }
  return reply;
}

Reply serve(const Job& job, std::vector<TimingBatch>& batches) {
  switch (job.task) {
    case Task::Probe:
      return probe(job);
    case Task::Compile:
      jit::precompile({&job.spec, 1}, *job.target, {.compile = {job.config}, .threads = 1});
      return {};
    case Task::Simulate:
      return simulate(job);
    case Task::Measure:
      return measure(job, batches);
  }
  throw Error("unknown task");
}

}  // namespace

int main() {
  struct stat input{};
  if (fstat(STDIN_FILENO, &input) != 0 || !S_ISSOCK(input.st_mode)) {
    std::cerr << "attngen-tune-worker serves `attngen tune` and jit::tune, which start it\n";
    return 2;
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // Even a worker that hangs goes with its sweep.
  const rlimit no_core_files{};
  setrlimit(RLIMIT_CORE, &no_core_files);
  unsetenv("ATTNGEN_STRICT");

  std::vector<TimingBatch> batches;
  for (std::string line; std::getline(std::cin, line);) {
    Reply reply;
    try {
      reply = serve(tuning::decode_job(line), batches);
    } catch (const std::exception& error) {
      reply.failure = error.what();
    }
    if (dprintf(STDIN_FILENO, "%s\n", encode(reply).c_str()) < 0) return 1;
  }
  return 0;
}
