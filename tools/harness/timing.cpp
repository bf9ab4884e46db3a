#include "tools/harness/timing.h"

#include <algorithm>
#include <deque>
#include <set>

#include "tools/harness/cache_writes.h"
#include "tools/harness/check_inputs.h"
#include "tools/harness/compare.h"
#include "tools/harness/device_batch.h"
#include "tools/harness/evaluate.h"
#include "tools/harness/random.h"
#include "tools/harness/random_batch.h"
#include "tools/harness/random_inputs.h"
#include "tools/harness/rows.h"

namespace attngen::harness {
namespace {

constexpr int kRounds = 7;
constexpr int kLaunchesPerRound = 16;
constexpr int kL2Multiple = 4;
constexpr int kMaxCopies = 64;
constexpr int kCheckedTokens = 8;
constexpr std::size_t kHeadStartBytes = 256 << 20;
constexpr int kHeadStartFills = 64;

/// Copies of one batch, launched in turn, so that none finds its data in the L2 cache.
class Rotation {
 public:
  Rotation(driver::Driver& driver, const jit::Kernel& kernel, const Tensors& inputs, int copies) {
    for (int i = 0; i < copies; ++i) {
      batches_.emplace_back(driver, kernel, inputs);
      // An engine plans once for all its layers.
      if (kernel.spec().op == Op::Decode || kernel.spec().op == Op::Prefill) batches_.back().plan();
    }
    driver.synchronize();
  }

  void launch(int count, jit::Stream stream = nullptr) {
    for (int i = 0; i < count; ++i) batches_[next_++ % batches_.size()].launch(stream);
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

/// Microseconds per launch in each round, sorted. `warm_up` is not timed.
std::vector<double> time_rounds(driver::Driver& driver, const std::function<void()>& warm_up,
                                const std::function<void()>& launch, int launches) {
  const DeviceBuffer scratch(driver, kHeadStartBytes);
  const driver::Event start = driver.create_event();
  const driver::Event stop = driver.create_event();
  std::vector<double> times_us;
  for (int round = 0; round < kRounds; ++round) {
    // While the GPU is busy filling, the host enqueues the round, so its own speed is not timed.
    for (int i = 0; i < kHeadStartFills; ++i) driver.fill(scratch.data(), 0, scratch.bytes());
    warm_up();
    driver.record_event(start);
    launch();
    driver.record_event(stop);
    times_us.push_back(driver.elapsed_ms(start, stop) * 1000 / launches);
  }
  driver.destroy_event(start);
  driver.destroy_event(stop);
  std::ranges::sort(times_us);
  return times_us;
}

std::vector<double> launch_directly(driver::Driver& driver, Rotation& rotation, int copies) {
  rotation.launch(copies);
  if (driver.is_simulator()) return {};
  return time_rounds(
      driver, [&] { rotation.launch(1); }, [&] { rotation.launch(kLaunchesPerRound); },
      kLaunchesPerRound);
}

/// A round is one replay. It goes through the copies a whole number of times.
std::vector<double> replay(driver::Driver& driver, Rotation& rotation, int copies) {
  const int launches =
      driver.is_simulator() ? copies : (kLaunchesPerRound + copies - 1) / copies * copies;
  const jit::Stream stream = driver.create_stream();
  const driver::Graph graph = driver.capture(stream, [&] { rotation.launch(launches, stream); });
  const auto launch = [&] { driver.launch_graph(graph); };
  launch();
  std::vector<double> times_us;
  if (!driver.is_simulator()) times_us = time_rounds(driver, launch, launch, launches);
  driver.synchronize();
  driver.destroy_graph(graph);
  driver.destroy_stream(stream);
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

std::int64_t count_keys(const std::vector<KeyRange>& ranges) {
  std::int64_t keys = 0;
  for (const KeyRange& range : ranges) keys += range.end - range.begin;
  return keys;
}

/// Pairs of a row and a key that it sees, and the keys that some row sees.
struct Visible {
  std::int64_t pairs = 0, keys = 0;
};

Visible count_visible(const Spec& spec, Lengths lengths) {
  Visible count{.keys = count_keys(seen_keys(spec, lengths))};
  for (int query = 0; query < lengths.q_len; ++query) {
    count.pairs += spec.heads *
                   (spec.kv_layout == KvLayout::Indexed
                        ? lengths.kv_len
                        : count_keys(visible_keys(spec, lengths.position(query), lengths.kv_len)));
  }
  return count;
}

/// Likewise under a mask expression, which has to be asked about every pair.
Visible count_visible(const Spec& spec, const expression::Node& mask, const Tensors& inputs,
                      Point point) {
  int heads = 1;
  mask.for_each([&](const expression::Node& node) {
    if (node.kind == expression::Kind::Head) heads = spec.heads;
  });
  std::vector<bool> seen(point.lengths.kv_len);
  std::int64_t pairs = 0;
  for (int row = 0; row < point.lengths.q_len * heads; ++row) {
    point.head = row % heads;
    point.q_pos = point.lengths.position(row / heads);
    for (const KeyRange& range : visible_keys(spec, point.q_pos, point.lengths.kv_len)) {
      for (point.kv_pos = range.begin; point.kv_pos < range.end; ++point.kv_pos) {
        if (evaluate(mask, inputs, point) == 0) continue;
        seen[point.kv_pos] = true;
        ++pairs;
      }
    }
  }
  return {pairs * (spec.heads / heads), std::ranges::count(seen, true)};
}

/// The same for the count of work and for the batch that is timed.
Tensors named_inputs_for(const Spec& spec, const std::vector<Lengths>& requests) {
  Limits limits{.requests = static_cast<int>(requests.size())};
  for (const Lengths& request : requests)
    limits.max_kv_len = std::max(limits.max_kv_len, request.kv_len);
  Random random(0);
  return random_named_inputs(spec, limits, random);
}

Tensors inputs_for(const Spec& spec, const std::vector<Lengths>& requests) {
  Tensors inputs = named_inputs_for(spec, requests);
  inputs.merge(random_batch(spec, {requests}, 0));
  return check_inputs(spec, std::move(inputs));
}

bool has_values(const Spec& spec) {
  return spec.kv_format == KvFormat::Plain && spec.op != Op::Index;
}

int stored_columns(const Spec& spec) {
  return spec.head_dim + (has_values(spec) ? spec.v_head_dim : 0);
}

/// With two formats, of the smaller.
std::int64_t key_bytes(const Spec& spec) {
  const auto row_bytes = [&](const std::string& name, int columns) {
    const Storage storage(spec, name);
    if (storage.packed_bytes(columns) == 0) return columns * size_bytes(storage.type);
    return storage.packed_bytes(columns) + storage.block_scale_bytes(columns) +
           (storage.format == KvFormat::Dsv4 ? 2 * kRopeColumns : 0);
  };
  return std::min(row_bytes("k", spec.head_dim), row_bytes("extra_k", spec.head_dim)) +
         (has_values(spec) ? row_bytes("v", spec.v_head_dim) : 0);
}

}  // namespace

std::vector<Lengths> lengths_of(const jit::Batch& batch) {
  std::vector<Lengths> requests;
  requests.reserve(batch.size());
  for (const auto& [q_len, kv_len] : batch) requests.push_back({q_len, kv_len});
  return requests;
}

LeastWork least_work(const Spec& spec, const std::vector<Lengths>& requests) {
  if (!is_attention(*spec.op)) {
    throw InvalidArgument("op is " + std::string(to_string(*spec.op)) +
                          ", but must be decode, prefill or index");
  }
  const std::int64_t dims = spec.head_dim + (spec.op == Op::Index ? 0 : spec.v_head_dim);
  const expression::Expressions own(spec);
  const Tensors named = named_inputs_for(spec, requests);
  LeastWork work;
  for (int b = 0; b < std::ssize(requests); ++b) {
    const Visible visible =
        own.mask ? count_visible(spec, *own.mask, named, {.batch = b, .lengths = requests[b]})
                 : count_visible(spec, requests[b]);
    work.bytes += visible.keys * spec.kv_heads * key_bytes(spec) +
                  dims * requests[b].q_len * spec.heads * size_bytes(spec.dtype);
    work.flops += 2 * dims * visible.pairs;
  }
  if (work.flops == 0) throw InvalidArgument("no query of these requests sees a key");
  return work;
}

TimingBatch::TimingBatch(const Spec& spec, const std::vector<Lengths>& requests) {
  if (spec.op != Op::Append) {
    work = least_work(spec, requests);
    inputs = inputs_for(spec, requests);
    expected = reference(spec, inputs, sample_tokens(token_count(spec, inputs)));
    return;
  }
  int tokens = 0;
  for (const Lengths& request : requests) tokens += request.q_len;
  inputs = random_writes(spec, tokens, 0);
  for (const char* name : {"saturated", "q"}) inputs.erase(name);  // Each launch would change them.
  for (int token = 0; token < tokens; ++token) {
    if (inputs.at("slots").integer(token) < 0) continue;
    work.bytes += spec.kv_heads * (stored_columns(spec) * size_bytes(spec.dtype) + key_bytes(spec));
  }
  if (work.bytes == 0) throw InvalidArgument("these requests append no token");
}

Timing time_kernel(driver::Driver& driver, const jit::Kernel& kernel, const TimingBatch& batch,
                   Launches launches) {
  const std::int64_t l2_bytes = driver.is_simulator() ? 0 : driver.l2_cache_bytes();
  Timing timing;
  timing.copies = std::min<std::int64_t>(kL2Multiple * l2_bytes / batch.work.bytes + 2, kMaxCopies);
  Rotation rotation(driver, kernel, batch.inputs, timing.copies);
  timing.times_us =
      (launches == Launches::Direct ? launch_directly : replay)(driver, rotation, timing.copies);
  const Spec spec = kernel.spec();
  const Tensors outputs = rotation.download();
  const Comparison check =
      spec.op == Op::Append
          ? Comparison{.mismatch = first_difference(outputs, expected_writes(spec, batch.inputs))}
          : compare(spec, outputs, batch.expected);
  if (!check.mismatch.empty()) throw Error("the kernel is wrong: " + check.mismatch);
  timing.worst_error = check.worst_error;
  return timing;
}

}  // namespace attngen::harness
