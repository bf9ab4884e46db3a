#include "runtime/tune/candidates.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "codegen/emit/pipeline.h"
#include "runtime/support/fork_guard.h"
#include "runtime/tune/model.h"

namespace attngen::tuning {
namespace {

using jit::Candidate;
using jit::TileConfig;

constexpr int kTileSizes[] = {8, 16, 32, 64, 128, 256};
constexpr int kWarps[] = {1, 2, 4, 8, 16};
constexpr int kStages[] = {1, 2, 3, 4};
constexpr int kSplits[] = {1, 2, 4, 8, 16, 32, 64};

std::vector<TileConfig> all_configs() {
  std::vector<TileConfig> configs;
  for (const jit::WarpSplit warp_split :
       {jit::WarpSplit::Queries, jit::WarpSplit::Keys, jit::WarpSplit::Groups}) {
    for (const int query_tile : kTileSizes) {
      for (const int key_tile : kTileSizes) {
        for (const int warps : kWarps) {
          for (const int stages : kStages) {
            configs.push_back({query_tile, key_tile, warps, stages, warp_split});
          }
        }
      }
    }
  }
  for (const int key_tile : {64, 96, 128}) {
    for (const int stages : kStages)
      configs.push_back({192, key_tile, 12, stages, jit::WarpSplit::Groups});
  }
  return configs;
}

codegen::Tiling default_tiling(const Spec& spec, Target target) {
  const support::ForkGuard guard;
  return *codegen::generate(spec, target, jit::Format::Tile, std::nullopt).tiling;
}

}  // namespace

SearchSpace::SearchSpace(const Spec& spec, const Card& card,
                         const std::vector<jit::Batch>& workload)
    : spec_(spec), card_(card), workload_(workload), default_(default_tiling(spec, card.target)) {}

bool SearchSpace::is_legal(const TileConfig& config) const {
  try {
    codegen::choose_tiling(default_.problem, default_.chip, config);
    return true;
  } catch (const InvalidArgument&) {
    return false;
  }
}

std::vector<Candidate> SearchSpace::tilings() const {
  std::multimap<double, Candidate> by_estimate = {{0, untuned()}};
  for (const TileConfig& config : all_configs()) {
    if (config == default_.config || !is_legal(config)) continue;
    const Candidate candidate{config, spec_.split_k};
    by_estimate.emplace(mean(estimates_us(candidate)), candidate);
  }
  std::vector<Candidate> candidates;
  for (const auto& [estimate, candidate] : by_estimate) candidates.push_back(candidate);
  return candidates;
}

std::vector<Candidate> SearchSpace::splits(const TileConfig& config) const {
  if (spec_.split_k != kSplitAuto || spec_.shared_prefix || spec_.op == Op::Index) return {};
  int keys = 0;
  for (const jit::Batch& batch : workload_) {
    for (const jit::RequestLengths& request : batch) keys = std::max(keys, request.kv_len);
  }
  keys = std::min(keys, default_.problem.most_keys.value_or(keys));
  std::vector<Candidate> candidates;
  for (const int split_k : kSplits) {
    if (split_k <= codegen::ceil_div(keys, config.key_tile))
      candidates.push_back({config, split_k});
  }
  return candidates;
}

std::vector<double> SearchSpace::estimates_us(const Candidate& candidate,
                                              const jit::EntryPoint& resources) const {
  codegen::Problem problem = default_.problem;
  problem.split_k = candidate.split_k;
  const codegen::Tiling tiling = codegen::choose_tiling(problem, default_.chip, candidate.config);
  std::vector<double> times_us;
  times_us.reserve(workload_.size());
  for (const jit::Batch& batch : workload_) {
    times_us.push_back(estimate_us(spec_, tiling, card_, batch, resources));
  }
  return times_us;
}

double mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

}  // namespace attngen::tuning
