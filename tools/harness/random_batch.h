// Seeded inputs. Whatever a kernel must not depend on holds NaN, or an index far out of range.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tools/harness/batch.h"

namespace attngen::harness {

struct BatchShape {
  std::vector<Lengths> requests;
  int padding_rows = 0;     ///< Rows of `q` after each request's queries. They bring `q_len`.
  int spare_rows = 0;       ///< Rows of `q` that no request owns.
  bool flat_table = false;  ///< Use `page_start`, or `kv_index_start`.
  /// For shared_prefix=true. By default, all that comes before any request's queries.
  std::optional<int> shared_keys;
  int pool_page_size = 0;  ///< Of indexed pools whose spec gives none.
};

/// For op=decode, prefill and index. Pages are shuffled, and page 0 is never used.
Tensors random_batch(const Spec& spec, const BatchShape& shape, std::uint64_t seed);

/// For op=append and op=calibrate. Some tokens are skipped, and some values saturate.
Tensors random_writes(const Spec& spec, int tokens, std::uint64_t seed);

/// For op=merge. Some parts have no weight, and some rows have no part with any.
Tensors random_parts(const Spec& spec, int parts, int tokens, std::uint64_t seed);

}  // namespace attngen::harness
