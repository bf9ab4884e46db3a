// attngen-time SPEC REQUESTS: times and checks one kernel on a random batch, launched directly and
// in a replayed graph, and prints JSON.
// With ATTNGEN_DEVICE=sim it launches and checks in the same way, but there is no clock to read.
#include <nlohmann/json.hpp>

#include "tools/attngen/options.h"
#include "tools/attngen/report.h"
#include "tools/harness/timing.h"

namespace {

using namespace attngen;
using namespace attngen::harness;

cli::Report measure(const Spec& spec, const std::vector<Lengths>& requests) {
  const TimingBatch batch(spec, requests);
  driver::Driver& driver = driver::open(jit::Device::Default);
  const jit::Kernel kernel = jit::get_kernel(spec);
  const Timing timing = time_kernel(driver, kernel, batch);
  const Timing replayed = time_kernel(driver, kernel, batch, Launches::Replayed);
  cli::Report report = {{"status", "ok"},
                        {"schedule", kernel.artifact().schedule},
                        {"worst_error", std::max(timing.worst_error, replayed.worst_error)},
                        {"bytes", batch.work.bytes},
                        {"flops", batch.work.flops},
                        {"copies", timing.copies}};
  if (!driver.is_simulator()) {
    report["l2_bytes"] = driver.l2_cache_bytes();
    report["times_us"] = timing.times_us;
    report["graph_times_us"] = replayed.times_us;
  }
  return report;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw InvalidArgument("usage: attngen-time 'SPEC' 'N*Q:KV,...'");
    cli::print_report(measure(resolve(parse_spec(argv[1])), cli::parse_requests(argv[2])), true);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "attngen-time: %s\n", error.what());
    return dynamic_cast<const InvalidArgument*>(&error) != nullptr ? 2 : 1;
  }
}
