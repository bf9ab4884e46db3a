// Checks what index tensors hold. Each refusal is an InvalidArgument that names the tensor, the
// entry and the value. A size that is not known is not checked.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "attngen/spec.h"

namespace attngen::indices {

using Entries = std::vector<std::int64_t>;
using Size = std::optional<std::int64_t>;

/// A list for each request or token: rows of one width, or flat with their starts.
struct Lists {
  Entries starts;  ///< None unless it is flat.
  Size width;      ///< Of the last axis.
  /// The first entries of a row. A flat tensor is row 0.
  std::function<Entries(std::int64_t row, std::int64_t count)> read;
};

/// Lists of places in a pool, and that pool's first axis.
struct Source {
  Lists lists;
  Size pool_size;
};

/// A tensor that is not given has no entries.
struct Requests {
  std::int64_t tokens = 0;
  Entries q_start, q_len, kv_len, kv_start;
  Source pages;  ///< Without pages, only its pool counts.
  int capacity = 0;
  Size max_q_len;
  Entries shared_prefix_len;
};

void check_requests(const Spec& spec, const Requests& requests);

/// Of kv_layout=indexed. `prefix` begins the names of the source's tensors.
void check_rows(const Source& source, const std::string& prefix, std::int64_t tokens);

void check_positions(const Entries& positions, Size most_positions);

void check_slots(const Entries& slots, Size pool_slots);

}  // namespace attngen::indices
