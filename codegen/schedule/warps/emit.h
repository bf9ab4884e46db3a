// What schedules share whose warps load, and then multiply, each by itself.
#pragma once

#include "codegen/algorithm/attention.h"
#include "codegen/algorithm/scaled_blocks.h"
#include "codegen/schedule/schedules.h"

namespace attngen::codegen {

struct WarpAttention : Attention {
  WarpAttention(const Kernel& kernel, const WorkItem& item);

  /// Shares what the reader's `fetch` gave.
  void publish(const CacheReader& reader, const std::vector<Expr>& fetched, Expr stage = 0) const;
  /// Q K^T.
  Expr dot_products(CacheReader::Held held) const;
  /// Updates the softmax, and adds P V.
  void accumulate(Scores scores, CacheReader::Held held);

  /// The second half of that, for weights of the keys from `key` on.
  void add_values(Expr weights, int key, CacheReader::Held held);
  int slice_keys() const;

  Accumulator output;

 private:
  std::optional<ScaledBlocks> scaled_blocks_;
};

/// The kernel's body. `loop` goes over an item's keys, of which it has some.
void emit_warps(const Kernel& kernel, bool copies_keys, void (*loop)(WarpAttention&));

/// A step's pages. K and V mostly look up the same words, which then merge into one load.
struct StepPages {
  StepPages(const Attention& attention, Expr step) : keys(attention.keys.look_up(step)) {
    if (!attention.kernel.problem.values_are_keys()) values = attention.values.look_up(step);
  }

  /// Takes the other's values in place, as a loop's variables must.
  void assign(const StepPages& other) {
    llvm::copy(other.keys, keys.begin());
    llvm::copy(other.values, values.begin());
  }

  CacheReader::Pages keys, values;
};

}  // namespace attngen::codegen
