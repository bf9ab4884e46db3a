#include <algorithm>
#include <nlohmann/json.hpp>

#include "attngen/tune.h"
#include "runtime/tune/cards.h"
#include "tools/attngen/commands.h"
#include "tools/attngen/device.h"
#include "tools/attngen/options.h"
#include "tools/attngen/report.h"

namespace attngen::cli {
namespace {

/// The entry that get_kernel takes on the GPU at hand, or on --target's product. If neither names a
/// model, the best for the target.
std::optional<jit::TuningEntry> tuned_entry(const KernelOptions& kernel, const Spec& spec,
                                            Target target) {
  if (kernel.config) return std::nullopt;
  const std::optional<driver::DeviceInfo> device = kernel.target ? std::nullopt : device_at_hand();
  for (jit::TuningEntry& entry : jit::find_tuning(spec, target, device ? device->name : "")) {
    if (!kernel.target || !tuning::names_product(*kernel.target) ||
        tuning::is_product(entry.gpu, *kernel.target)) {
      return std::move(entry);
    }
  }
  return std::nullopt;
}

jit::Artifact compile_as_tuned(const KernelOptions& kernel, Spec spec, Target target) {
  const std::optional<jit::TuningEntry> entry = tuned_entry(kernel, spec, target);
  if (!entry) return jit::compile(spec, target, {.config = chosen_config(kernel, spec, target)});
  spec.split_k = entry->winner.split_k;
  jit::Artifact artifact = jit::compile(spec, target, {.config = entry->winner.config});
  artifact.config_reason = describe(*entry);
  return artifact;
}

}  // namespace

void explain(const KernelOptions& kernel, bool json) {
  const Target target = chosen_target(kernel);
  const Spec spec = resolve(parse_spec(kernel.spec), target);
  const jit::Artifact artifact = compile_as_tuned(kernel, spec, target);
  Report report = {{"spec", attngen::to_string(artifact.spec)},
                   {"target", attngen::to_string(artifact.target)},
                   {"schedule", artifact.schedule},
                   {"config", config_report(artifact)}};
  for (const jit::EntryPoint& entry : artifact.entry_points) {
    report["entry_points"].push_back(entry_point_report(entry));
  }
  if (artifact.binary.empty()) report["registers_unknown"] = artifact.assembler_log;
  report["cache_key"] = artifact.cache_key;
  print_report(report, json);
}

}  // namespace attngen::cli
