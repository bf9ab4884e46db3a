// The in-memory cache: code by spec and target, and loaded modules by context.
#include <fmt/format.h>

#include "attngen/jit.h"
#include "runtime/jit/memo.h"
#include "runtime/jit/module.h"

namespace attngen::jit {
namespace {

struct CodeKey {
  bool operator==(const CodeKey&) const = default;

  std::size_t hash() const {
    std::size_t hash = 0;
    for (int field :
         {static_cast<int>(*spec.op), spec.heads, spec.kv_heads, spec.head_dim,
          static_cast<int>(*spec.kv_dtype), spec.page_size, spec.window, spec.q_tokens}) {
      hash = hash * 1000003 + static_cast<std::size_t>(field);
    }
    return hash;
  }

  Spec spec;
  std::optional<Target> target;
  std::optional<TileConfig> config;
  bool assemble;
};

struct ModuleKey {
  bool operator==(const ModuleKey&) const = default;
  std::size_t hash() const { return code.hash() + context_id; }

  CodeKey code;
  const driver::Driver* driver;
  std::uint64_t context_id;
};

struct Cache {
  Memo<CodeKey, Compiled> code;
  Memo<ModuleKey, LoadedModule> modules;
};

/// Never destroyed: other threads, and other libraries' destructors, may outlast this one's.
Cache& cache() {
  static Cache& instance = *new Cache;
  return instance;
}

LoadedModule load(driver::Driver& driver, const driver::Context& context, CodeKey key) {
  const driver::DeviceInfo device = driver.device_info();
  key.target = key.target.value_or(device.target);
  if (!driver.can_run(*key.target)) {
    throw InvalidArgument(fmt::format("target={}: {} cannot run it, and takes {}",
                                      to_string(*key.target), device.name,
                                      to_string(device.target)));
  }
  LoadedModule loaded{.driver = &driver, .context = context};
  loaded.compiled = cache().code.get(key, [&] {
    return compile_resolved(resolve(key.spec), *key.target, {key.config, key.assemble});
  });

  const Artifact& artifact = loaded.compiled->artifact;
  const driver::Module module = driver.load_module(artifact.binary, artifact.assembly);
  for (const EntryPoint& entry : artifact.entry_points) {
    loaded.functions.push_back(driver.get_function(module, entry.name, entry.shared_bytes));
  }
  const EntryPoint& first = artifact.entry_points.front();
  loaded.resident_blocks =
      device.sm_count *
      driver.blocks_per_sm(loaded.functions.front(), first.threads, first.shared_bytes);
  if (loaded.resident_blocks == 0) {
    throw DriverError(
        fmt::format("{} has no room for a block of {} threads and {} bytes of shared memory",
                    device.name, first.threads, first.shared_bytes));
  }
  return loaded;
}

}  // namespace

Kernel get_kernel(const Spec& spec, const Options& options) {
  const Spec resolved = resolve(spec);
  driver::Driver& driver = driver::open(options.device);
  const driver::Context context = driver.current_context();
  const CodeKey key{key_of(resolved), options.target, options.compile.config,
                    options.compile.assemble};
  return {resolved, cache().modules.get({key, &driver, context.id},
                                        [&] { return load(driver, context, key); })};
}

Kernel::Kernel(const Spec& spec, std::shared_ptr<const LoadedModule> module)
    : spec_(spec), module_(std::move(module)) {}

const Artifact& Kernel::artifact() const { return module_->compiled->artifact; }

}  // namespace attngen::jit
