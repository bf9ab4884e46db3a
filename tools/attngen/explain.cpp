#include <algorithm>
#include <nlohmann/json.hpp>

#include "attngen/compile.h"
#include "tools/attngen/commands.h"
#include "tools/attngen/options.h"
#include "tools/attngen/report.h"

namespace attngen::cli {
namespace {

Report or_null(std::optional<int> value) { return value ? Report(*value) : Report(); }

Report config_report(const jit::Artifact& artifact) {
  if (!artifact.config) return {};
  const jit::TileConfig& config = *artifact.config;
  return {{"query_tile", config.query_tile},
          {"key_tile", config.key_tile},
          {"warps", config.warps},
          {"stages", config.stages},
          {"warp_split", to_string(config.warp_split)},
          {"reason", artifact.config_reason}};
}

}  // namespace

void explain(const KernelOptions& kernel, bool json) {
  const Spec spec = resolve(parse_spec(kernel.spec));
  const Target target = chosen_target(kernel);
  const jit::Artifact artifact =
      jit::compile(spec, target, {.config = chosen_config(kernel, spec, target)});
  Report report = {{"spec", attngen::to_string(artifact.spec)},
                   {"target", attngen::to_string(artifact.target)},
                   {"schedule", artifact.schedule},
                   {"config", config_report(artifact)}};
  for (const jit::EntryPoint& entry : artifact.entry_points) {
    report["entry_points"].push_back({{"name", entry.name},
                                      {"threads", entry.threads},
                                      {"registers", or_null(entry.registers)},
                                      {"spill_bytes", or_null(entry.spill_bytes)},
                                      {"shared_bytes", entry.shared_bytes},
                                      {"blocks_per_sm", entry.blocks_per_sm}});
  }
  if (artifact.binary.empty()) report["registers_unknown"] = artifact.assembler_log;
  report["cache_key"] = artifact.cache_key;
  print_report(report, json);
}

}  // namespace attngen::cli
