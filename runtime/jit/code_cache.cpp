#include "runtime/jit/code_cache.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/cache/store.h"
#include "runtime/jit/cache_key.h"
#include "runtime/jit/memo.h"
#include "runtime/jit/serialize.h"
#include "runtime/support/folders.h"
#include "runtime/support/fork_guard.h"
#include "runtime/support/warn.h"

namespace attngen::jit {
namespace {

using cache::Store;

struct Code {
  cache::Key key;
  Compiled compiled;
};

/// Never destroyed: other threads, and other libraries' destructors, may outlast this one's.
Memo<CodeKey, Code>& memory() {
  static auto& instance = *new Memo<CodeKey, Code>;
  return instance;
}

/// AMD's drivers take nothing but a binary.
bool wants_binary(const CodeKey& code) {
  return code.assemble || vendor_of(*code.target) == Vendor::Amd;
}

Code labelled(const CodeKey& code, cache::Key key, Compiled compiled) {
  Artifact& artifact = compiled.artifact;
  if (!wants_binary(code) && !artifact.binary.empty()) {
    artifact.binary.clear();
    artifact.assembler_log = "no binary was asked for";
  }
  if (artifact.binary.empty()) key.assembler = cache::kNoAssembler;
  artifact.spec = resolve(code.spec);
  artifact.target = *code.target;
  artifact.cache_key = key.text();
  return {std::move(key), std::move(compiled)};
}

/// Where we cannot assemble, or must not, the work of any ptxas is better than none.
std::optional<cache::StoredEntry> look_up(const Store& store, const cache::Key& key, bool strict) {
  if (key.assembler == cache::kNoAssembler) return store.read_any_assembler(key);
  std::optional<cache::StoredEntry> exact = store.read(key);
  return exact || !strict ? std::move(exact) : store.read_any_assembler(key);
}

std::string cause_of_miss(const std::optional<Store>& store, const cache::Key& key) {
  if (!store) return "the disk cache is off";
  const std::string& folder = store->folder().native();
  if (const std::string cause = store->objection(); !cause.empty()) {
    return fmt::format("'{}' is not trusted: {}", folder, cause);
  }
  std::error_code error;
  const std::vector<cache::Entry> entries = store->inspect(error);
  if (error) return fmt::format("cannot read '{}': {}", folder, error.message());
  if (std::ranges::any_of(entries, [&](const cache::Entry& entry) {
        return entry.key.starts_with(key.kernel + " attngen=");
      })) {
    return fmt::format("'{}' has it only from another build than {}", folder, key.build);
  }
  return fmt::format("'{}' has no sound entry for it", folder);
}

Code read_or_compile(const CodeKey& code, bool strict, bool& was_cached) {
  const CompileOptions options{code.config, wants_binary(code)};
  const cache::Key key = cache_key(code.spec, *code.target, options);
  const std::optional<Store> store = Store::open();
  if (auto entry = store ? look_up(*store, key, strict) : std::nullopt) {
    if (std::optional<Compiled> compiled = deserialize(entry->body)) {
      return labelled(code, std::move(entry->key), std::move(*compiled));
    }
  }
  if (strict) {
    throw CacheMiss(fmt::format("strict mode forbids compiling {}, and {}; precompile it first",
                                key.kernel, cause_of_miss(store, key)));
  }
  was_cached = false;
  Code made = labelled(code, key, compile_resolved(resolve(code.spec), *code.target, options));
  if (made.key != key) {
    support::warn_once("ptxas",
                       "the driver will compile the PTX, and each process will try ptxas "
                       "again unless ATTNGEN_PTXAS=none: " +
                           made.compiled.artifact.assembler_log);
  }
  if (store) {
    store->write(made.key, serialize(made.compiled));
  } else if (support::environment("ATTNGEN_CACHE_DIR").empty()) {
    support::warn_once("home",
                       "kernels are not kept on disk, as neither HOME, XDG_CACHE_HOME nor "
                       "ATTNGEN_CACHE_DIR names a folder");
  }
  return made;
}

}  // namespace

std::size_t CodeKey::hash() const {
  std::size_t hash = std::hash<std::string>()(spec.mask) + std::hash<std::string>()(spec.score);
  for (int field : {static_cast<int>(*spec.op), spec.heads, spec.kv_heads, spec.head_dim,
                    static_cast<int>(*spec.kv_dtype), spec.page_size, spec.window, spec.q_tokens}) {
    hash = hash * 1000003 + static_cast<std::size_t>(field);
  }
  return hash;
}

std::shared_ptr<const Compiled> get_code(const CodeKey& key, bool strict) {
  const support::ForkGuard guard;
  bool was_cached = true;
  const auto code = memory().get(key, [&] { return read_or_compile(key, strict, was_cached); });
  return {code, &code->compiled};
}

Warmed warm_code(const CodeKey& key) {
  const support::ForkGuard guard;
  bool was_cached = true;
  const auto code = memory().get(key, [&] { return read_or_compile(key, false, was_cached); });
  // What was already in memory may have left the disk since.
  if (const std::optional<Store> store = Store::open(); store && was_cached) {
    if (!store->read(code->key)) store->write(code->key, serialize(code->compiled));
  }
  return {code->key, was_cached};
}

}  // namespace attngen::jit
