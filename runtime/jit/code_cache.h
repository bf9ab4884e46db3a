// Compiled code from memory, else from the disk, else from the compiler.
#pragma once

#include <memory>

#include "runtime/cache/entry.h"
#include "runtime/jit/compile.h"

namespace attngen::jit {

struct CodeKey {
  bool operator==(const CodeKey&) const = default;
  std::size_t hash() const;

  Spec spec;                     ///< Resolved, and then through key_of.
  std::optional<Target> target;  ///< Required.
  std::optional<TileConfig> config;
  bool assemble = true;
};

/// Threads that ask for one key share one compile. If `strict`, a miss throws CacheMiss.
std::shared_ptr<const Compiled> get_code(const CodeKey& key, bool strict);

struct Warmed {
  cache::Key key;  ///< Of the entry that served, whose assembler may be another machine's.
  bool was_cached = false;
};

/// Brings the code into memory and, if it can, onto the disk.
Warmed warm_code(const CodeKey& key);

}  // namespace attngen::jit
