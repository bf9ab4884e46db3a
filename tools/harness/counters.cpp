#include "tools/harness/counters.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tools/sim/include/attngen_sim.h"

namespace attngen::harness {
namespace {

using nlohmann::json;

constexpr int kSectorBytes = 32;

template <class Function>
Function* extension(const driver::Driver& simulator, const char* name) {
  void* symbol = simulator.find_symbol(name);
  if (symbol == nullptr) throw Error(simulator.library_path() + " keeps no counters");
  return reinterpret_cast<Function*>(symbol);
}

Work parse_work(const json& counts) {
  return {counts.at("warp_instructions"), counts.at("matrix_flops"),
          counts.at("global_read_bytes")};
}

LaunchCounters parse_launch(const json& counts) {
  LaunchCounters launch{parse_work(counts)};
  counts.at("kernel").get_to(launch.kernel);
  counts.at("grid").get_to(launch.grid);
  launch.global_written_bytes = counts.at("global_written_bytes");
  if (const json& bytes = counts.at("dram_read_bytes"); !bytes.is_null())
    launch.dram_read_bytes = bytes.get<std::int64_t>();
  launch.blocks_per_sm = counts.at("blocks_per_sm");
  launch.bank_conflicts = counts.at("bank_conflicts");
  launch.inner_loop_bank_conflicts = counts.at("inner_loop_bank_conflicts");
  launch.inner_loop_drains = counts.at("inner_loop_drains");
  for (const json& allocation : counts.at("allocations")) {
    launch.read_bytes[allocation.at("base")] = allocation.at("read_bytes");
    launch.loads_before_first_read[allocation.at("base")] =
        allocation.at("loads_before_first_read");
    launch.read_sector_bytes[allocation.at("base")] =
        kSectorBytes * allocation.at("read_sectors").get<std::int64_t>();
  }
  for (const json& sm : counts.at("sms")) launch.sms.push_back(parse_work(sm));
  return launch;
}

}  // namespace

std::int64_t LaunchCounters::busiest_sm_instructions() const {
  return std::ranges::max(sms, {}, &Work::warp_instructions).warp_instructions;
}

std::vector<LaunchCounters> take_counters(const driver::Driver& simulator) {
  const json report =
      json::parse(extension<decltype(attngenSimCounters)>(simulator, "attngenSimCounters")());
  extension<decltype(attngenSimResetCounters)>(simulator, "attngenSimResetCounters")();
  std::vector<LaunchCounters> launches;
  for (const json& counts : report.at("launches")) launches.push_back(parse_launch(counts));
  return launches;
}

}  // namespace attngen::harness
