// The structure of a batch: its requests, and where their keys lie.
// Every Spec in the harness is a resolved one.
#pragma once

#include <cstdint>
#include <vector>

#include "attngen/args.h"
#include "attngen/spec.h"
#include "runtime/indices/visible_keys.h"
#include "tools/harness/tensor.h"

namespace attngen::harness {

using namespace indices;

struct Request : Lengths {
  int first_token = 0;  ///< Its first row in `q`.
};

/// What the names of a source's tensors begin with.
inline constexpr std::array<const char*, 2> kSources = {"", "extra_"};

/// The list of one token in an indexed cache, with its entries of -1.
std::vector<std::int64_t> listed_rows(const Tensors& inputs, const std::string& source, int token);

/// Needs valid `q_start`, `q_len` and `kv_len`, or lists: each token is then a request.
std::vector<Request> requests_of(const Tensors& inputs);

/// The tightest limits that hold the batch.
Limits limits_of(const Tensors& inputs);

/// The entries of `page_table` that belong to one request.
struct PageList {
  std::int64_t first = 0;
  std::int64_t count = 0;
};
PageList page_list(const Tensors& inputs, int request);

/// The slots of each request in a dense cache or a ring, and otherwise 0.
int capacity_of(const Spec& spec, const Tensors& inputs);

/// Of an indexed pool, or 0 if it has no pages.
int pool_page_size(const Spec& spec, const Tensors& inputs, const std::string& source);

/// Where in `k_scale` or `v_scale` the scale of one head of a row of the pool is.
std::int64_t scale_index(const Spec& spec, std::int64_t row, int kv_head);

/// The row of the pool that holds a visible key. A row holds all KV heads of one key.
std::int64_t pool_row(const Spec& spec, const Tensors& inputs, int request, std::int64_t key);

/// T, the rows of the output, or the new tokens.
int token_count(const Spec& spec, const Tensors& inputs);

}  // namespace attngen::harness
