// attngen-time SPEC REQUESTS: times one kernel on a random batch, checks it, and prints JSON.
// With ATTNGEN_DEVICE=sim it launches and checks in the same way, but there is no clock to read.
// peers.py times PyTorch by the same method; keep the two alike.
#include <algorithm>
#include <deque>
#include <nlohmann/json.hpp>
#include <set>

#include "tools/attngen/options.h"
#include "tools/attngen/report.h"
#include "tools/harness/check_inputs.h"
#include "tools/harness/compare.h"
#include "tools/harness/device_batch.h"
#include "tools/harness/random.h"
#include "tools/harness/random_batch.h"

namespace {

using namespace attngen;
using namespace attngen::harness;

constexpr int kRounds = 7;
constexpr int kLaunchesPerRound = 16;
constexpr int kL2Multiple = 4;
constexpr int kMaxCopies = 64;
constexpr int kCheckedTokens = 8;
constexpr std::size_t kHeadStartBytes = 256 << 20;
constexpr int kHeadStartFills = 64;

struct Size {
  std::int64_t bytes = 0;  ///< Queries, visible keys and values, and outputs, each once.
  std::int64_t flops = 0;  ///< Of both products, over the visible pairs.
};

Size size_of(const Spec& spec, const std::vector<Lengths>& requests) {
  const std::int64_t dims = spec.head_dim + spec.v_head_dim;
  auto count_keys = [&](Lengths lengths) {
    std::int64_t keys = 0;
    for (const KeyRange& range : seen_keys(spec, lengths)) keys += range.end - range.begin;
    return keys;
  };
  Size size;
  for (const Lengths& request : requests) {
    size.bytes += dims * (count_keys(request) * spec.kv_heads * size_bytes(*spec.kv_dtype) +
                          std::int64_t{request.q_len} * spec.heads * size_bytes(spec.dtype));
    std::int64_t pairs = 0;
    for (int query = 0; query < request.q_len; ++query) {
      for (int key = 0; key < request.kv_len; ++key) {
        pairs += is_visible(spec, request.position(query), key);
      }
    }
    size.flops += 2 * dims * spec.heads * pairs;
  }
  return size;
}

/// Copies of one batch, launched in turn, so that none finds its data in the L2 cache.
class Rotation {
 public:
  Rotation(driver::Driver& driver, const jit::Kernel& kernel, const Tensors& inputs, int copies) {
    for (int i = 0; i < copies; ++i) batches_.emplace_back(driver, kernel, inputs);
  }

  void launch(int count) {
    for (int i = 0; i < count; ++i) batches_[next_++ % batches_.size()].launch();
  }

  /// Throws unless every copy holds the same.
  Tensors download() const {
    Tensors first = batches_.front().download();
    for (const DeviceBatch& batch : batches_) {
      if (batch.download() != first) throw Error("launches on equal inputs gave different bits");
    }
    return first;
  }

 private:
  std::deque<DeviceBatch> batches_;
  std::size_t next_ = 0;
};

/// Microseconds per launch in each round, sorted.
std::vector<double> time_rounds(driver::Driver& driver, Rotation& rotation) {
  const DeviceBuffer scratch(driver, kHeadStartBytes);
  const driver::Event start = driver.create_event();
  const driver::Event stop = driver.create_event();
  std::vector<double> times_us;
  for (int round = 0; round < kRounds; ++round) {
    // While the GPU is busy filling, the host enqueues the round, so its own speed is not timed.
    for (int i = 0; i < kHeadStartFills; ++i) driver.fill(scratch.data(), 0, scratch.bytes());
    rotation.launch(1);
    driver.record_event(start);
    rotation.launch(kLaunchesPerRound);
    driver.record_event(stop);
    times_us.push_back(driver.elapsed_ms(start, stop) * 1000 / kLaunchesPerRound);
  }
  driver.destroy_event(start);
  driver.destroy_event(stop);
  std::ranges::sort(times_us);
  return times_us;
}

std::vector<int> sample_tokens(int tokens) {
  Random random(0);
  std::set<int> chosen = {0, tokens - 1};
  while (std::ssize(chosen) < std::min(tokens, kCheckedTokens)) {
    chosen.insert(random.between(0, tokens - 1));
  }
  return {chosen.begin(), chosen.end()};
}

cli::Report measure(const Spec& spec, const std::vector<Lengths>& requests) {
  if (spec.op == Op::Merge) throw InvalidArgument("op is merge, but must be decode or prefill");
  const Size size = size_of(spec, requests);
  if (size.flops == 0) throw InvalidArgument("no query of these requests sees a key");
  const Tensors inputs = check_inputs(spec, random_batch(spec, {requests}, 0));

  driver::Driver& driver = driver::open(jit::Device::Default);
  const bool has_clock = !driver.is_simulator();
  const std::int64_t l2_bytes = has_clock ? driver.l2_cache_bytes() : 0;
  const int copies = std::min<std::int64_t>(kL2Multiple * l2_bytes / size.bytes + 2, kMaxCopies);
  Rotation rotation(driver, jit::get_kernel(spec), inputs, copies);
  rotation.launch(copies);
  const std::vector<double> times_us =
      has_clock ? time_rounds(driver, rotation) : std::vector<double>{};

  const Comparison check = compare(
      spec, rotation.download(), reference(spec, inputs, sample_tokens(token_count(spec, inputs))));
  if (!check.mismatch.empty()) throw Error("the kernel is wrong: " + check.mismatch);
  cli::Report report = {{"status", "ok"},
                        {"worst_error", check.worst_error},
                        {"bytes", size.bytes},
                        {"flops", size.flops},
                        {"copies", copies}};
  if (has_clock) {
    report["l2_bytes"] = l2_bytes;
    report["times_us"] = times_us;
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
