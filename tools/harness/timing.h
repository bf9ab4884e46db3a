// Times a kernel on a GPU. tools/gpu_check/rounds.py times the peers alike; keep the two in step.
#pragma once

#include <cstdint>
#include <vector>

#include "attngen/tune.h"
#include "runtime/driver/driver.h"
#include "tools/harness/batch.h"
#include "tools/harness/reference.h"

namespace attngen::harness {

std::vector<Lengths> lengths_of(const jit::Batch& batch);

/// The least that any kernel must do for a batch.
struct LeastWork {
  std::int64_t bytes = 0;  ///< Queries, visible keys and values, and outputs, each once.
  std::int64_t flops = 0;  ///< Of both products, over the visible pairs.
};

/// Throws InvalidArgument unless the op is decode or prefill and some query sees a key.
LeastWork least_work(const Spec& spec, const std::vector<Lengths>& requests);

/// A random batch, with the right result for a sample of its tokens. op=append writes the query
/// tokens' keys.
struct TimingBatch {
  TimingBatch(const Spec& spec, const std::vector<Lengths>& requests);

  LeastWork work;
  Tensors inputs;
  Expected expected;
};

struct Timing {
  std::vector<double> times_us;  ///< Of one launch, in each round, sorted. None on a simulator.
  int copies = 0;                ///< Of the batch, which the launches went through in turn.
  double worst_error = 0;

  double median_us() const { return times_us[times_us.size() / 2]; }
};

enum class Launches : std::uint8_t { Direct, Replayed };

/// A simulator launches and checks in the same way, but has no clock. Throws if a result is wrong.
Timing time_kernel(driver::Driver& driver, const jit::Kernel& kernel, const TimingBatch& batch,
                   Launches launches = Launches::Direct);

}  // namespace attngen::harness
