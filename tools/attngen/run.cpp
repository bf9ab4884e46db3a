#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <limits>
#include <nlohmann/json.hpp>

#include "tools/attngen/commands.h"
#include "tools/attngen/device.h"
#include "tools/attngen/options.h"
#include "tools/attngen/report.h"
#include "tools/harness/cache_writes.h"
#include "tools/harness/check_inputs.h"
#include "tools/harness/compare.h"
#include "tools/harness/counters.h"
#include "tools/harness/device_batch.h"
#include "tools/harness/files.h"
#include "tools/harness/random_batch.h"
#include "tools/harness/safetensors.h"

namespace attngen::cli {
namespace {

using harness::Tensors;
using jit::Device;

/// Lengths that cross page and tile edges, yet take the simulator only seconds.
std::vector<harness::Lengths> default_requests(const Spec& spec) {
  if (spec.op != Op::Decode) return {{70, 300}, {1, 90}, {19, 200}};
  return {{1, 1}, {spec.q_tokens, 17}, {1, 130}, {spec.q_tokens, 700}};
}

Tensors random_inputs(const Spec& spec, const RunOptions& options) {
  const std::uint64_t seed =
      parse_count("--seed", options.seed, 0, std::numeric_limits<std::int64_t>::max());
  std::optional<int> shared_keys;
  if (options.shared_keys) {
    if (!spec.shared_prefix)
      throw InvalidArgument("--shared-keys would be ignored: it needs shared_prefix=true");
    shared_keys =
        parse_count("--shared-keys", *options.shared_keys, 0, std::numeric_limits<int>::max());
  }
  if (!is_attention(*spec.op)) {
    if (options.requests) {
      throw InvalidArgument(
          fmt::format("--requests would be ignored: op={} has none", attngen::to_string(*spec.op)));
    }
    return spec.op == Op::Merge ? harness::random_parts(spec, /*parts=*/3, /*tokens=*/5, seed)
                                : harness::random_writes(spec, /*tokens=*/40, seed);
  }
  const auto requests =
      options.requests ? parse_requests(*options.requests) : default_requests(spec);
  return harness::random_batch(spec, {.requests = requests, .shared_keys = shared_keys}, seed);
}

Tensors load_inputs(const Spec& spec, const RunOptions& options) {
  if (!options.inputs) return harness::check_inputs(spec, random_inputs(spec, options));
  Tensors tensors = harness::read_safetensors(*options.inputs);
  try {
    return harness::check_inputs(spec, std::move(tensors));
  } catch (const InvalidArgument& error) {
    throw InvalidArgument(fmt::format("{}: {}", *options.inputs, error.what()));
  }
}

void check_paths(const RunOptions& options) {
  for (const std::optional<std::string>& path : {options.save_inputs, options.outputs}) {
    if (!path) continue;
    if (is_standard_output(*path)) {
      throw InvalidArgument(
          fmt::format("cannot write tensors to '{}': the report goes there", *path));
    }
    harness::check_writable(*path);
  }
  if (!options.outputs) return;
  auto canonical = [](const std::string& path) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
  };
  const std::optional<std::string>& inputs = options.inputs ? options.inputs : options.save_inputs;
  if (inputs && !canonical(*inputs).empty() && canonical(*inputs) == canonical(*options.outputs)) {
    throw InvalidArgument(fmt::format("--outputs would overwrite the inputs, '{}'", *inputs));
  }
}

Report counters_report(const driver::Driver& simulator, const harness::DeviceBatch& batch,
                       bool has_keys) {
  Report report = Report::array();
  for (const harness::LaunchCounters& launch : harness::take_counters(simulator)) {
    const auto& loads = launch.loads_before_first_read;
    const auto keys = has_keys
                          ? loads.find(reinterpret_cast<std::uintptr_t>(batch.buffer("k").data()))
                          : loads.end();
    report.push_back(
        {{"kernel", launch.kernel},
         {"grid", launch.grid},
         {"warp_instructions", launch.warp_instructions},
         {"sm_count", launch.sms.size()},
         {"busiest_sm_instructions", launch.busiest_sm_instructions()},
         {"blocks_per_sm", launch.blocks_per_sm},
         {"matrix_flops", launch.matrix_flops},
         {"global_read_bytes", launch.global_read_bytes},
         {"global_written_bytes", launch.global_written_bytes},
         {"dram_read_bytes", launch.dram_read_bytes ? Report(*launch.dram_read_bytes) : Report()},
         {"loads_before_first_key", keys != loads.end() ? Report(keys->second) : Report()},
         {"bank_conflicts", launch.bank_conflicts},
         {"inner_loop_bank_conflicts", launch.inner_loop_bank_conflicts},
         {"inner_loop_drains", launch.inner_loop_drains}});
  }
  return report;
}

Report check_report(const Spec& spec, const Tensors& inputs, const Tensors& outputs) {
  if (spec.op == Op::Append || spec.op == Op::Calibrate) {
    const std::string difference =
        harness::first_difference(outputs, harness::expected_writes(spec, inputs));
    if (!difference.empty()) throw Error("the kernel disagrees with the reference: " + difference);
    return {{"agrees", true}, {"worst_error", 0}, {"tolerance", 0}};
  }
  const harness::Comparison result = compare(spec, outputs, reference(spec, inputs));
  if (!result.mismatch.empty()) {
    throw Error("the kernel disagrees with the float64 reference: " + result.mismatch);
  }
  return {{"agrees", true},
          {"worst_error", result.worst_error},
          {"tolerance", harness::tolerance(spec)}};
}

}  // namespace

void run(const KernelOptions& kernel, const RunOptions& options, bool json) {
  const Spec given = parse_spec(kernel.spec);
  const Spec spec = resolve(given);
  const Device asked = parse_device(options.device);
  std::optional<Target> target;
  if (kernel.target) target = parse_target(*kernel.target);
  if (target) resolve(given, *target);
  check_paths(options);
  const Tensors inputs = load_inputs(spec, options);

  const Device device = settle_device(asked, target);
  if (options.counters && device != Device::Simulator) {
    throw InvalidArgument("--counters needs the simulator; add --device sim");
  }
  driver::Driver& driver = open_device(device, target);
  const driver::DeviceInfo info = driver.device_info();
  if (!target) target = info.target;
  // The simulator executes PTX, and has no use for a cubin.
  const jit::CompileOptions compile = {chosen_config(kernel, resolve(given, *target), *target),
                                       !driver.is_simulator()};
  const jit::Options chosen = {device, target, compile};
  harness::DeviceBatch batch(driver, jit::get_kernel(spec, chosen), inputs);
  if (options.plan) batch.plan();
  batch.launch();
  const Tensors outputs = batch.download();

  Report report = {{"spec", attngen::to_string(spec)},
                   {"target", attngen::to_string(*target)},
                   {"device", info.name},
                   {"simulated", driver.is_simulator()},
                   {"schedule", jit::get_kernel(spec, chosen).artifact().schedule},
                   {"tokens", harness::token_count(spec, inputs)}};
  if (options.counters) report["counters"] = counters_report(driver, batch, inputs.contains("k"));
  if (options.check || !options.inputs || !options.outputs) {
    report["reference"] = check_report(spec, inputs, outputs);
  }
  print_report(report, json);
  if (options.save_inputs) harness::write_safetensors(*options.save_inputs, inputs);
  if (options.outputs) harness::write_safetensors(*options.outputs, outputs);
}

}  // namespace attngen::cli
