// The space that a sweep searches. What is legal in it is for codegen/plan to say.
#pragma once

#include <vector>

#include "attngen/tune.h"
#include "codegen/plan/schedule.h"
#include "runtime/tune/cards.h"

namespace attngen::tuning {

class SearchSpace {
 public:
  /// The spec is resolved, and the workload checked.
  SearchSpace(const Spec& spec, const Card& card, const std::vector<jit::Batch>& workload);

  /// What get_kernel takes when nothing has been tuned.
  jit::Candidate untuned() const { return {default_.config, spec_.split_k}; }

  std::string_view tile_table() const { return default_.chip.tile_table; }

  /// Every legal tiling with the spec's own split: the untuned one, then by the static model.
  std::vector<jit::Candidate> tilings() const;

  /// The counts that could stand for split_k=auto on this workload. None for any other split_k.
  std::vector<jit::Candidate> splits(const jit::TileConfig& config) const;

  /// The static model's time for each batch.
  std::vector<double> estimates_us(const jit::Candidate& candidate,
                                   const jit::EntryPoint& resources = {}) const;

 private:
  bool is_legal(const jit::TileConfig& config) const;

  Spec spec_;
  Card card_;
  const std::vector<jit::Batch>& workload_;
  codegen::Tiling default_;
};

double mean(const std::vector<double>& values);

}  // namespace attngen::tuning
