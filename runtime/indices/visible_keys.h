// Which keys a request's queries see, worked out on the host. Every Spec is a resolved one.
#pragma once

#include <cstdint>
#include <vector>

#include "attngen/spec.h"

namespace attngen::indices {

struct Lengths {
  int q_len = 0;
  int kv_len = 0;

  /// Queries are aligned with the end of the keys, so the first may stand before key 0.
  std::int64_t position(int query) const { return std::int64_t{query} + kv_len - q_len; }
};

/// Half-open.
struct KeyRange {
  std::int64_t begin = 0;
  std::int64_t end = 0;
};

constexpr std::int64_t floor_divide(std::int64_t a, std::int64_t b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

/// The built-in mask's definition, for one key. Here and below, a mask expression does not count.
bool is_visible(const Spec& spec, std::int64_t position, std::int64_t key);

/// The keys that one query sees: rising, and neither empty nor touching.
std::vector<KeyRange> visible_keys(const Spec& spec, std::int64_t position, int kv_len);

/// Likewise the keys that at least one query sees.
std::vector<KeyRange> seen_keys(const Spec& spec, Lengths lengths);

}  // namespace attngen::indices
