// Remembers resolved specs, as copying an expression allocates and parsing one takes microseconds.
#include <algorithm>
#include <mutex>
#include <unordered_map>

#include "runtime/spec/keys.h"
#include "runtime/spec/resolve.h"

namespace attngen::spec_text {
namespace {

/// Hashes and compares all but the scale.
struct WithoutScale {
  std::size_t operator()(const Spec& spec) const {
    const std::hash<std::string> of_text;
    std::size_t hash = of_text(spec.mask) * 31 + of_text(spec.score);
    for (int field : {spec.heads, spec.kv_heads, spec.head_dim, spec.page_size, spec.window}) {
      hash = hash * 1000003 + static_cast<std::size_t>(field);
    }
    return hash;
  }

  bool operator()(const Spec& a, const Spec& b) const {
    return std::ranges::all_of(
        keys(), [&](const Key& key) { return key.same(a, b) || key.name == "scale"; });
  }
};

struct Table {
  std::mutex mutex;
  /// A resolved spec's entry points at its own key. Nodes never move.
  std::unordered_map<Spec, const Spec*, WithoutScale, WithoutScale> resolved;
};

}  // namespace

const Spec& resolve_once(const Spec& spec) {
  // Never destroyed: other threads, and other libraries' destructors, may outlast this one's.
  static Table& table = *new Table;
  const std::scoped_lock lock(table.mutex);
  if (const auto found = table.resolved.find(spec); found != table.resolved.end()) {
    return *found->second;
  }
  Spec resolved = resolve(spec);
  resolved.scale.reset();
  auto& [shared, pointer] = *table.resolved.try_emplace(std::move(resolved)).first;
  pointer = &shared;
  table.resolved.try_emplace(spec, &shared);
  return shared;
}

}  // namespace attngen::spec_text
