#include "tools/attngen/workload.h"

#include <algorithm>

#include "runtime/tune/workload.h"
#include "tools/attngen/lengths_file.h"
#include "tools/attngen/options.h"

namespace attngen::cli {
namespace {

constexpr std::size_t kMostSampledBatches = 8;
constexpr int kMaxBatchSize = 1 << 16;

double pairs_of(const jit::Batch& batch) {
  double pairs = 0;
  for (const auto& [q_len, kv_len] : batch) pairs += static_cast<double>(q_len) * kv_len;
  return pairs;
}

/// The middle batch of each equal share, from the least work to the most.
std::vector<jit::Batch> sample(std::vector<jit::Batch> batches) {
  if (batches.size() <= kMostSampledBatches) return batches;
  fmt::print(stderr, "attngen: taking {} of the file's {} batches, evenly by size\n",
             kMostSampledBatches, batches.size());
  std::ranges::sort(batches, {}, pairs_of);
  std::vector<jit::Batch> chosen;
  chosen.reserve(kMostSampledBatches);
  for (std::size_t i = 0; i < kMostSampledBatches; ++i) {
    chosen.push_back(batches[(2 * i + 1) * batches.size() / (2 * kMostSampledBatches)]);
  }
  return chosen;
}

}  // namespace

std::vector<jit::Batch> chosen_workload(const WorkloadOptions& options, const Spec& spec) {
  std::vector<jit::Batch> workload;
  for (const std::string& text : options.requests) {
    jit::Batch& batch = workload.emplace_back();
    for (const auto& [q_len, kv_len] : parse_requests(text)) batch.push_back({q_len, kv_len});
  }
  if (options.lengths) {
    std::optional<int> size;
    if (options.batch_size)
      size = parse_count("--batch-size", *options.batch_size, 1, kMaxBatchSize);
    std::vector<jit::Batch> batches = read_lengths_file(*options.lengths, spec, size);
    std::erase_if(batches, [](const jit::Batch& batch) { return pairs_of(batch) == 0; });
    if (batches.empty()) {
      throw InvalidArgument(*options.lengths + ": no request has both a query and a key");
    }
    for (jit::Batch& batch : sample(std::move(batches))) workload.push_back(std::move(batch));
  }
  tuning::check_workload(spec, workload);
  return workload;
}

std::string to_string(const jit::Batch& batch) {
  std::vector<std::string> runs;
  for (auto first = batch.begin(); first != batch.end();) {
    const auto end = std::find_if(first, batch.end(), [&](auto other) { return other != *first; });
    const std::string copies = end - first > 1 ? fmt::format("{}*", end - first) : "";
    runs.push_back(fmt::format("{}{}:{}", copies, first->q_len, first->kv_len));
    first = end;
  }
  return fmt::format("{}", fmt::join(runs, ","));
}

}  // namespace attngen::cli
