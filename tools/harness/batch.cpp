#include "tools/harness/batch.h"

#include <algorithm>

namespace attngen::harness {

std::vector<std::int64_t> listed_rows(const Tensors& inputs, const std::string& source, int token) {
  const auto index = inputs.find(source + "kv_index");
  if (index == inputs.end()) return {};
  const auto starts = inputs.find(source + "kv_index_start");
  const auto start = [&](int at) {
    return starts != inputs.end() ? starts->second.integer(at) : at * index->second.shape[1];
  };
  std::vector<std::int64_t> rows;
  for (std::int64_t i = start(token); i < start(token + 1); ++i)
    rows.push_back(index->second.integer(i));
  return rows;
}

std::vector<Request> requests_of(const Tensors& inputs) {
  if (inputs.contains("kv_index")) {
    std::vector<Request> tokens(inputs.at("q").shape[0]);
    for (int token = 0; token < std::ssize(tokens); ++token) {
      tokens[token] = {{1, 0}, token};
      for (const char* source : kSources)
        tokens[token].kv_len += std::ssize(listed_rows(inputs, source, token));
    }
    return tokens;
  }
  const Tensor& q_start = inputs.at("q_start");
  const Tensor& kv_len = inputs.at("kv_len");
  const auto q_len = inputs.find("q_len");
  std::vector<Request> requests(kv_len.elements());
  for (int b = 0; b < std::ssize(requests); ++b) {
    requests[b].first_token = q_start.integer(b);
    requests[b].q_len = q_len != inputs.end() ? q_len->second.integer(b)
                                              : q_start.integer(b + 1) - q_start.integer(b);
    requests[b].kv_len = kv_len.integer(b);
  }
  return requests;
}

Limits limits_of(const Tensors& inputs) {
  Limits limits{.tokens = static_cast<int>(inputs.at("q").shape[0])};
  for (const Request& request : requests_of(inputs)) {
    ++limits.requests;
    limits.max_q_len = std::max(limits.max_q_len, request.q_len);
    limits.max_kv_len = std::max(limits.max_kv_len, request.kv_len);
  }
  return limits;
}

PageList page_list(const Tensors& inputs, int request) {
  if (const auto starts = inputs.find("page_start"); starts != inputs.end()) {
    const std::int64_t first = starts->second.integer(request);
    return {first, starts->second.integer(request + 1) - first};
  }
  const std::int64_t width = inputs.at("page_table").shape[1];
  return {request * width, width};
}

int capacity_of(const Spec& spec, const Tensors& inputs) {
  return has_capacity(spec.kv_layout) ? static_cast<int>(inputs.at("k").shape[1]) : 0;
}

int pool_page_size(const Spec& spec, const Tensors& inputs, const std::string& source) {
  const auto pool = inputs.find(source + "k");
  const bool has_pages =
      spec.kv_layout == KvLayout::Indexed && pool != inputs.end() && pool->second.shape.size() == 4;
  return has_pages ? static_cast<int>(pool->second.shape[1]) : 0;
}

std::int64_t scale_index(const Spec& spec, std::int64_t row, int kv_head) {
  return spec.kv_scale == KvScale::Tensor ? 0
         : spec.kv_scale == KvScale::Head ? kv_head
                                          : row * spec.kv_heads + kv_head;
}

std::int64_t pool_row(const Spec& spec, const Tensors& inputs, int request, std::int64_t key) {
  if (const auto starts = inputs.find("kv_start"); starts != inputs.end()) {
    key += starts->second.integer(request);
  }
  if (spec.kv_layout == KvLayout::Ragged) return key;
  if (has_capacity(spec.kv_layout)) {
    const std::int64_t capacity = capacity_of(spec, inputs);
    const int kept = spec.sink_tokens;
    const bool wraps = spec.kv_layout == KvLayout::Ring && key >= capacity;
    return request * capacity + (wraps ? kept + (key - kept) % (capacity - kept) : key);
  }
  const std::int64_t entry = page_list(inputs, request).first + key / spec.page_size;
  return inputs.at("page_table").integer(entry) * spec.page_size + key % spec.page_size;
}

int token_count(const Spec& spec, const Tensors& inputs) {
  if (spec.op == Op::Merge) return static_cast<int>(inputs.at("out_parts").shape[1]);
  return static_cast<int>(inputs.at(is_attention(*spec.op) ? "q" : "k_new").shape[0]);
}

}  // namespace attngen::harness
