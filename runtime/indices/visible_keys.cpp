#include "runtime/indices/visible_keys.h"

#include <algorithm>
#include <cstdlib>

namespace attngen::indices {
namespace {

std::vector<KeyRange> join(std::vector<KeyRange> ranges) {
  std::ranges::sort(ranges, {}, &KeyRange::begin);
  std::vector<KeyRange> joined;
  for (const KeyRange& range : ranges) {
    if (joined.empty() || joined.back().end < range.begin) joined.push_back(range);
    joined.back().end = std::max(joined.back().end, range.end);
  }
  return joined;
}

}  // namespace

bool is_visible(const Spec& spec, std::int64_t position, std::int64_t key) {
  if (spec.causal && key > position) return false;
  if (spec.window != 0 && std::abs(position - key) >= spec.window && key >= spec.sink_tokens) {
    return false;
  }
  return spec.chunk == 0 || floor_divide(key, spec.chunk) == floor_divide(position, spec.chunk);
}

std::vector<KeyRange> visible_keys(const Spec& spec, std::int64_t position, int kv_len) {
  std::vector<KeyRange> ranges;
  auto add = [&](KeyRange range) {
    if (spec.causal) range.end = std::min(range.end, position + 1);
    if (spec.chunk != 0) {
      const std::int64_t chunk_begin = floor_divide(position, spec.chunk) * spec.chunk;
      range = {std::max(range.begin, chunk_begin), std::min(range.end, chunk_begin + spec.chunk)};
    }
    range = {std::max<std::int64_t>(range.begin, 0), std::min<std::int64_t>(range.end, kv_len)};
    if (range.begin < range.end) ranges.push_back(range);
  };
  add({0, spec.window != 0 ? spec.sink_tokens : kv_len});
  if (spec.window != 0) add({position - spec.window + 1, position + spec.window});
  return join(std::move(ranges));
}

std::vector<KeyRange> seen_keys(const Spec& spec, Lengths lengths) {
  std::vector<KeyRange> ranges;
  for (int query = 0; query < lengths.q_len; ++query) {
    for (const KeyRange& range : visible_keys(spec, lengths.position(query), lengths.kv_len)) {
      ranges.push_back(range);
    }
  }
  return join(std::move(ranges));
}

}  // namespace attngen::indices
