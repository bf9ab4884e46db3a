// attngen-cache-time SPEC TARGET: gets one kernel's code as a fresh process would, and prints "hit"
// or "miss" with the CPU milliseconds that it took, ptxas included.
#include <fmt/format.h>
#include <sys/resource.h>

#include "attngen/precompile.h"

namespace {

double cpu_ms() {
  double total = 0;
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
      total += time.tv_sec * 1e3 + time.tv_usec / 1e3;
    }
  }
  return total;
}

}  // namespace

int main(int argc, char** argv) {
  using namespace attngen;
  try {
    if (argc != 3) throw InvalidArgument("usage: attngen-cache-time 'SPEC' TARGET");
    const Spec spec = parse_spec(argv[1]);
    const Target target = parse_target(argv[2]);
    const double start_ms = cpu_ms();
    const bool hit = jit::precompile({&spec, 1}, target).front().was_cached;
    fmt::print("{} {:.3f}\n", hit ? "hit" : "miss", cpu_ms() - start_ms);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "attngen-cache-time: %s\n", error.what());
    return 1;
  }
}
