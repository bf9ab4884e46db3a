// A thread-safe map whose values are made on first use.
#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

namespace attngen::jit {

/// Threads that ask for one key share one `make`, while other keys go ahead. If `make` throws,
/// nothing is kept and the next caller tries again. `Key` needs `==` and `hash()`.
template <class Key, class Value>
class Memo {
 public:
  template <class Make>
  std::shared_ptr<const Value> get(const Key& key, Make make) {
    Entry& entry = entry_for(key);
    const std::scoped_lock lock(entry.mutex);
    if (!entry.value) entry.value = std::make_shared<const Value>(make());
    return entry.value;
  }

 private:
  struct Entry {
    std::mutex mutex;
    std::shared_ptr<const Value> value;
  };
  struct Hash {
    std::size_t operator()(const Key& key) const { return key.hash(); }
  };

  Entry& entry_for(const Key& key) {
    const std::scoped_lock lock(mutex_);
    return entries_[key];  // Nodes never move.
  }

  std::mutex mutex_;
  std::unordered_map<Key, Entry, Hash> entries_;
};

}  // namespace attngen::jit
