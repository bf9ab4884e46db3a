#include <fmt/format.h>

#include <atomic>
#include <filesystem>
#include <future>
#include <nlohmann/json.hpp>
#include <sstream>

#include "attngen/cache.h"
#include "runtime/driver/driver.h"
#include "runtime/support/cores.h"
#include "runtime/support/process.h"
#include "tools/attngen/commands.h"
#include "tools/attngen/options.h"
#include "tools/attngen/probes.h"
#include "tools/attngen/report.h"

namespace attngen::cli {
namespace {

/// Each holds a context, which takes some hundred MiB of the card.
constexpr int kMostProcesses = 4;
constexpr int kUsualSeconds = 60;

Report tool_report(const std::string& path, const std::string& version, std::string_view without) {
  if (path.empty()) return {{"found", false}, {"consequence", without}};
  Report report = {{"found", true}, {"path", path}};
  if (!version.empty()) report["version"] = version;
  return report;
}

/// In a process of its own, since a fault on a GPU spoils its context, and a hang never returns.
Report try_kernel(const Probe& probe, jit::Device device, Target target,
                  std::chrono::seconds limit) {
  const std::vector<std::string> arguments = {probe.spec, "--device",
                                              device == jit::Device::Gpu ? "gpu" : "sim",
                                              "--target", std::string(to_string(target))};
  std::vector<std::string> command = {std::filesystem::read_symlink("/proc/self/exe"), "run",
                                      "--json"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  const support::ProgramResult run = support::run_program(command, limit);

  Report report = {{"name", probe.name}, {"works", run.failure.empty()}, {"arguments", arguments}};
  std::string problem = run.failure;
  std::istringstream errors(run.errors);
  for (std::string line; std::getline(errors, line);) {
    constexpr std::string_view kWarning = "attngen: warning: ";
    if (line.starts_with(kWarning)) {
      report["warnings"].push_back(line.substr(kWarning.size()));
    } else {
      problem += '\n' + line;
    }
  }
  if (run.failure.empty()) {
    report["schedule"] = Report::parse(run.output)["schedule"];
  } else {
    report["problem"] = problem;
  }
  return report;
}

std::vector<Report> try_kernels(const std::vector<Probe>& chosen, jit::Device device, Target target,
                                std::chrono::seconds limit) {
  std::vector<Report> reports(chosen.size());
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> threads(std::min(support::usable_cores(), kMostProcesses));
  for (std::future<void>& thread : threads) {
    thread = std::async(std::launch::async, [&] {
      for (std::size_t i = next++; i < chosen.size(); i = next++) {
        reports[i] = try_kernel(chosen[i], device, target, limit);
      }
    });
  }
  for (std::future<void>& thread : threads) thread.get();
  return reports;
}

void describe_chip(const driver::DeviceInfo& info, Report& report) {
  const std::string target(to_string(info.target));
  report["target"] = target;
  if (vendor_of(info.target) == Vendor::Amd) {
    report["architecture"] = info.architecture;
    return;
  }
  const int capability = info.compute_capability;
  report["compute_capability"] = fmt::format("{}.{}", capability / 10, capability % 10);
  if (std::stoi(target.substr(target.find('_') + 1)) == capability) return;
  report["note"] = fmt::format(
      "This chip has no target of its own. {} is the best family that it runs.", target);
}

/// Tries every schedule if the device is `in_use`, and otherwise one kernel.
Report device_report(jit::Device device, bool in_use, std::chrono::seconds limit) {
  Report report = {{"found", false}, {"works", false}};
  try {
    driver::Driver& driver = driver::open(device);
    const driver::DeviceInfo info = driver.device_info();
    report["found"] = true;
    report["library"] = driver.library_path();
    report["name"] = info.name;
    describe_chip(info, report);
    report["devices"] = driver.device_count();
    report["sm_count"] = info.sm_count;
    report["driver_version"] =
        fmt::format("{}.{}", info.driver_version / 1000, info.driver_version % 1000 / 10);
    std::vector<Probe> chosen = probes(info.target);
    if (!in_use) chosen.resize(1);
    report["kernels"] = try_kernels(chosen, device, info.target, limit);
    std::vector<std::string> failed;
    for (const Report& kernel : report["kernels"]) {
      if (kernel["works"] == false) failed.push_back(kernel["name"]);
    }
    if (!failed.empty())
      throw Error(fmt::format("these kernels fail: {}", fmt::join(failed, ", ")));
    report["works"] = true;
  } catch (const Error& error) {
    report["problem"] = error.what();
  }
  return report;
}

/// For reading: a line for each kernel.
Report in_brief(Report device) {
  if (!device.contains("kernels")) return device;
  Report lines;
  for (const Report& kernel : device["kernels"]) {
    std::string line = kernel["works"] == true ? "right; " + kernel.value("schedule", "")
                                               : "FAILED: " + kernel.value("problem", "");
    for (const Report& warning : kernel.value("warnings", Report::array())) {
      line += "\nwarning: " + warning.get<std::string>();
    }
    lines[kernel["name"].get<std::string>()] = line;
  }
  device["kernels"] = lines;
  return device;
}

}  // namespace

void doctor(const std::optional<std::string>& timeout, bool json) {
  const std::chrono::seconds limit(timeout ? parse_count("--timeout", *timeout, 1, 86400)
                                           : kUsualSeconds);
  const bool prefers_gpu = driver::resolve_device(jit::Device::Default) == jit::Device::Gpu;
  const jit::Toolchain& tools = jit::toolchain();
  unsetenv("ATTNGEN_STRICT");  // It would refuse the kernels that are tried here.
  const Report gpu = device_report(jit::Device::Gpu, prefers_gpu, limit);
  const Report simulator =
      device_report(jit::Device::Simulator, !prefers_gpu || gpu["found"] == false, limit);
  print_report(
      {{"attngen", tools.attngen_version},
       {"llvm", tools.llvm_version},
       {"ptxas", tool_report(tools.ptxas_path, tools.ptxas_version,
                             "NVIDIA's driver compiles the PTX; registers are not reported")},
       {"nvdisasm", tool_report(tools.nvdisasm_path, "", "emit --format isa fails for NVIDIA")},
       {"kernel_cache", cache::folder().empty() ? "off" : cache::folder()},
       {"library_device", prefers_gpu ? "gpu" : "sim"},
       {"gpu", json ? gpu : in_brief(gpu)},
       {"simulator", json ? simulator : in_brief(simulator)}},
      json);
  if (gpu["found"] == true && gpu["works"] == false) {
    throw Error("on the GPU, " + gpu.value("problem", ""));
  }
  if (gpu["works"] == false && simulator["works"] == false) {
    throw Error("there is no GPU, and on the simulator " + simulator.value("problem", ""));
  }
}

}  // namespace attngen::cli
