// The orders in which the algorithm's steps can run.
#pragma once

#include "codegen/algorithm/attention.h"

namespace attngen::codegen {

/// The body of the attention kernel, in the schedule that the tiling's route asks for.
void run_kernel(const Kernel& kernel);

/// Route::Groups.
void run_specialised(const Kernel& kernel);

/// Of warps that split the rows.
void write_rows(const Kernel& kernel, const WorkItem& item, const OnlineSoftmax& softmax);

/// The loops over an item's keys, of which it has some.
void run_multistage(Attention& attention);
void run_prefetching(Attention& attention);
void run_latent(Attention& attention);

/// A step's pages. K and V mostly look up the same words, which then merge into one load.
struct StepPages {
  StepPages(const Attention& attention, Expr step)
      : keys(attention.keys.look_up(step)), values(attention.values.look_up(step)) {}

  /// Takes the other's values in place, as a loop's variables must.
  void assign(const StepPages& other) {
    llvm::copy(other.keys, keys.begin());
    llvm::copy(other.values, values.begin());
  }

  CacheReader::Pages keys, values;
};

inline void carry(CacheReader::Pages& pages, Variables& variables) {
  for (Expr& page : pages) variables.push_back(&page);
}

}  // namespace attngen::codegen
