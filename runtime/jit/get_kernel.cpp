// Loads cached code, once for each context.
#include <fmt/format.h>

#include "attngen/jit.h"
#include "codegen/backend.h"
#include "runtime/jit/code_cache.h"
#include "runtime/jit/memo.h"
#include "runtime/jit/module.h"
#include "runtime/launch/plan.h"
#include "runtime/spec/resolve.h"
#include "runtime/support/folders.h"
#include "runtime/support/fork_guard.h"
#include "runtime/support/warn.h"
#include "runtime/tune/store.h"
#include "runtime/tune/tuned_code.h"

namespace attngen::jit {
namespace {

constexpr int kFirstDriverToCaptureOverlaps = 12030;

struct ModuleKey {
  bool operator==(const ModuleKey&) const = default;
  std::size_t hash() const { return std::hash<const Spec*>()(spec) + context_id; }

  const Spec* spec;  ///< From resolve_once.
  std::optional<Target> target;
  std::optional<TileConfig> config;
  bool assemble;
  const driver::Driver* driver;
  std::uint64_t context_id;
  int times_tuned;
};

/// Never destroyed: other threads, and other libraries' destructors, may outlast this one's.
Memo<ModuleKey, LoadedModule>& modules() {
  static auto& instance = *new Memo<ModuleKey, LoadedModule>;
  return instance;
}

LoadedModule load(driver::Driver& driver, const driver::Context& context, const Spec& spec,
                  const Options& options) {
  const driver::DeviceInfo device = driver.device_info();
  const CodeKey key{spec, options.target.value_or(device.target), options.compile.config,
                    options.compile.assemble};
  if (!driver.can_run(*key.target)) {
    throw InvalidArgument(fmt::format("target={}: {} cannot run it, and takes {}",
                                      to_string(*key.target), device.name,
                                      to_string(device.target)));
  }
  LoadedModule loaded{.spec = spec,
                      .inputs = expression::Expressions(spec).inputs,
                      .driver = &driver,
                      .context = context};
  loaded.compiled = tuning::get_tuned_code(
      key, device.name, support::switch_is_on("ATTNGEN_STRICT") || options.strict);

  const Artifact& artifact = loaded.compiled->artifact;
  const driver::Module module = driver.load_module(artifact.binary, artifact.assembly);
  if (!module.refusal.empty() && !driver.is_simulator()) {  // Which runs only PTX.
    support::warn_once("cubin", fmt::format("{} refused a cubin, so its driver compiles the PTX, "
                                            "which takes longer and may give other code: {}",
                                            device.name, module.refusal));
  }
  const bool overlaps = codegen::backend_for(artifact.target).chip().overlaps_launches &&
                        device.driver_version >= kFirstDriverToCaptureOverlaps;
  for (const EntryPoint& entry : artifact.entry_points) {
    loaded.functions.push_back(driver.get_function(module, entry.name, entry.shared_bytes));
    loaded.functions.back().overlaps = overlaps;
  }
  const auto resident_blocks = [&](int index) {
    const EntryPoint& entry = artifact.entry_points[index];
    const int blocks =
        driver.blocks_per_sm(loaded.functions[index], entry.threads, entry.shared_bytes);
    if (blocks > 0) return blocks * device.sm_count;
    throw DriverError(
        fmt::format("{} has no room for a block of {} threads and {} bytes of shared memory",
                    device.name, entry.threads, entry.shared_bytes));
  };
  loaded.occupancy = {device.sm_count, {resident_blocks(0)}};
  if (spec.shared_prefix) {
    Options untiled = options;
    untiled.compile.config.reset();
    loaded.prefix_pass = std::make_shared<LoadedModule>(
        load(driver, context, spec_text::resolve_once(spec_text::prefix_pass(spec)), untiled));
  }
  if (const auto& plan = loaded.compiled->plan) {
    if (plan->short_tiles)
      loaded.occupancy.resident_blocks[1] = resident_blocks(plan->short_entry());
    loaded.plan_shape = plan_shape(loaded);
  }
  return loaded;
}

}  // namespace

Kernel get_kernel(const Spec& spec, const Options& options) {
  const support::ForkGuard guard;
  if (options.target) spec_text::check_unambiguous(spec, *options.target);
  const Spec& resolved = spec_text::resolve_once(spec);
  const double scale = spec_text::resolve_scale(spec);
  driver::Driver& driver = driver::open(options.device, options.target);
  const driver::Context context = driver.current_context();
  auto module =
      modules().get({&resolved, options.target, options.compile.config, options.compile.assemble,
                     &driver, context.id, tuning::times_saved(resolved)},
                    [&] { return load(driver, context, resolved, options); });
  spec_text::check_unambiguous(spec, module->compiled->artifact.target);
  return {std::move(module), scale};
}

Kernel::Kernel(std::shared_ptr<const LoadedModule> module, double scale)
    : module_(std::move(module)), scale_(scale) {}

Spec Kernel::spec() const {
  Spec spec = module_->spec;
  spec.scale = scale_;
  return spec;
}

const Artifact& Kernel::artifact() const { return module_->compiled->artifact; }

}  // namespace attngen::jit
