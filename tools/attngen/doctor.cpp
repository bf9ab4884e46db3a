#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "attngen/cache.h"
#include "attngen/precompile.h"
#include "runtime/driver/driver.h"
#include "tools/attngen/commands.h"
#include "tools/attngen/report.h"
#include "tools/harness/compare.h"
#include "tools/harness/device_batch.h"
#include "tools/harness/random_batch.h"

namespace attngen::cli {
namespace {

Report tool_report(const std::string& path, const std::string& version, std::string_view without) {
  if (path.empty()) return {{"found", false}, {"consequence", without}};
  Report report = {{"found", true}, {"path", path}};
  if (!version.empty()) report["version"] = version;
  return report;
}

/// Throws unless a small kernel compiles, runs and agrees with the reference.
void try_kernel(jit::Device device, Target target) {
  const Spec spec = resolve({.op = Op::Decode, .heads = 4, .kv_heads = 1, .head_dim = 64});
  jit::precompile({&spec, 1}, target);  // Or strict mode would refuse it.
  const harness::Tensors inputs = harness::random_batch(spec, {{{1, 200}, {1, 7}}}, 0);
  const harness::Tensors outputs = harness::run_kernel(spec, inputs, {.device = device});
  const harness::Comparison result = compare(spec, outputs, reference(spec, inputs));
  if (!result.mismatch.empty()) throw Error("a decode kernel is wrong: " + result.mismatch);
}

Report device_report(jit::Device device) {
  Report report = {{"found", false}, {"works", false}};
  try {
    driver::Driver& driver = driver::open(device);
    const driver::DeviceInfo info = driver.device_info();
    report["found"] = true;
    report["library"] = driver.library_path();
    report["name"] = info.name;
    report["target"] = to_string(info.target);
    if (!info.architecture.empty()) report["architecture"] = info.architecture;
    report["devices"] = driver.device_count();
    report["sm_count"] = info.sm_count;
    report["driver_version"] =
        fmt::format("{}.{}", info.driver_version / 1000, info.driver_version % 1000 / 10);
    try_kernel(device, info.target);
    report["works"] = true;
  } catch (const Error& error) {
    report["problem"] = error.what();
  }
  return report;
}

}  // namespace

void doctor(bool json) {
  const bool prefers_gpu = driver::resolve_device(jit::Device::Default) == jit::Device::Gpu;
  const jit::Toolchain& tools = jit::toolchain();
  const Report gpu = device_report(jit::Device::Gpu);
  const Report simulator = device_report(jit::Device::Simulator);
  print_report(
      {{"attngen", tools.attngen_version},
       {"llvm", tools.llvm_version},
       {"ptxas", tool_report(tools.ptxas_path, tools.ptxas_version,
                             "NVIDIA's driver compiles the PTX; registers are not reported")},
       {"nvdisasm", tool_report(tools.nvdisasm_path, "", "emit --format isa fails for NVIDIA")},
       {"kernel_cache", cache::folder().empty() ? "off" : cache::folder()},
       {"library_device", prefers_gpu ? "gpu" : "sim"},
       {"gpu", gpu},
       {"simulator", simulator}},
      json);
  if (gpu["found"] == true && gpu["works"] == false) throw Error("the GPU cannot run kernels");
  if (gpu["works"] == false && simulator["works"] == false) {
    throw Error("neither a GPU nor the simulator can run kernels");
  }
}

}  // namespace attngen::cli
