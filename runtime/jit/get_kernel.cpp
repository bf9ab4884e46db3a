// Loads cached code, once for each context.
#include <fmt/format.h>

#include "attngen/jit.h"
#include "runtime/jit/code_cache.h"
#include "runtime/jit/memo.h"
#include "runtime/jit/module.h"
#include "runtime/support/folders.h"
#include "runtime/tune/store.h"
#include "runtime/tune/tuned_code.h"

namespace attngen::jit {
namespace {

struct ModuleKey {
  bool operator==(const ModuleKey&) const = default;
  std::size_t hash() const { return code.hash() + context_id; }

  CodeKey code;
  const driver::Driver* driver;
  std::uint64_t context_id;
  int times_tuned;
};

/// Never destroyed: other threads, and other libraries' destructors, may outlast this one's.
Memo<ModuleKey, LoadedModule>& modules() {
  static auto& instance = *new Memo<ModuleKey, LoadedModule>;
  return instance;
}

bool environment_is_strict() {
  const std::string_view value = support::environment("ATTNGEN_STRICT");
  if (value.empty() || value == "0" || value == "1") return value == "1";
  throw InvalidArgument(fmt::format("ATTNGEN_STRICT is '{}', but must be 0 or 1", value));
}

LoadedModule load(driver::Driver& driver, const driver::Context& context, CodeKey key,
                  bool strict) {
  const driver::DeviceInfo device = driver.device_info();
  key.target = key.target.value_or(device.target);
  if (!driver.can_run(*key.target)) {
    throw InvalidArgument(fmt::format("target={}: {} cannot run it, and takes {}",
                                      to_string(*key.target), device.name,
                                      to_string(device.target)));
  }
  LoadedModule loaded{.driver = &driver, .context = context};
  loaded.compiled = tuning::get_tuned_code(key, device.name, environment_is_strict() || strict);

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
  const Spec resolved = options.target ? resolve(spec, *options.target) : resolve(spec);
  driver::Driver& driver = driver::open(options.device, options.target);
  const driver::Context context = driver.current_context();
  const CodeKey key{key_of(resolved), options.target, options.compile.config,
                    options.compile.assemble};
  auto module = modules().get({key, &driver, context.id, tuning::times_saved(key.spec)},
                              [&] { return load(driver, context, key, options.strict); });
  return {resolve(spec, module->compiled->artifact.target), std::move(module)};
}

Kernel::Kernel(const Spec& spec, std::shared_ptr<const LoadedModule> module)
    : spec_(spec), module_(std::move(module)) {}

const Artifact& Kernel::artifact() const { return module_->compiled->artifact; }

}  // namespace attngen::jit
