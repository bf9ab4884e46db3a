#include "runtime/tune/tuned_code.h"

#include <fmt/format.h>

#include "codegen/emit/pipeline.h"
#include "codegen/plan/schedule.h"
#include "runtime/support/folders.h"
#include "runtime/support/fork_guard.h"
#include "runtime/support/warn.h"
#include "runtime/tune/store.h"

namespace attngen::tuning {
namespace {

jit::CodeKey winner_key(jit::CodeKey key, const jit::TuningEntry& entry) {
  key.spec.split_k = entry.winner.split_k;
  key.config = entry.winner.config;
  return key;
}

void warn_of(const jit::TuningEntry& entry, const Error& error) {
  const std::string message =
      fmt::format("ignoring the entry for {} and '{}' in the tuning file '{}': {}", entry.gpu,
                  to_string(entry.spec), jit::tuning_file(), error.what());
  support::warn_once(message, message);
}

bool is_legal(const jit::TuningEntry& entry) {
  const support::ForkGuard guard;
  try {
    const Spec spec = resolve(winner_key({entry.spec}, entry).spec);
    codegen::generate(spec, entry.target, jit::Format::Mlir, entry.winner.config);
    return true;
  } catch (const InvalidArgument& error) {
    warn_of(entry, error);
    return false;
  }
}

jit::CodeKey with_config(jit::CodeKey key, std::optional<jit::TileConfig> config) {
  key.config = config;
  return key;
}

}  // namespace

std::optional<jit::TileConfig> config_without_groups(const jit::CodeKey& key) {
  if (!support::switch_is_on("ATTNGEN_MMA_SYNC") || !is_attention(*key.spec.op))
    return std::nullopt;
  const support::ForkGuard guard;
  const codegen::Tiling usual =
      *codegen::generate(resolve(key.spec), *key.target, jit::Format::Tile, std::nullopt).tiling;
  if (!usual.chip.has_groups() || usual.problem.op == Op::Index) return std::nullopt;
  return codegen::choose_tiles_without_groups(usual.problem, usual.chip);
}

// Asking is_legal first would build IR even when the disk has the code.
std::shared_ptr<const jit::Compiled> get_tuned_code(const jit::CodeKey& key,
                                                    std::string_view device_name, bool strict) {
  if (key.config) return get_code(key, strict);
  if (const auto config = config_without_groups(key))
    return get_code(with_config(key, config), strict);
  for (const jit::TuningEntry& entry : read_entries(key.spec, *key.target, device_name)) {
    try {
      auto code = std::make_shared<jit::Compiled>(*get_code(winner_key(key, entry), strict));
      code->artifact.config_reason = describe(entry);
      return code;
    } catch (const Error& error) {
      warn_of(entry, error);
    }
  }
  return get_code(key, strict);
}

std::vector<jit::CodeKey> with_winners(const jit::CodeKey& key) {
  std::vector keys = {key};
  if (key.config) return keys;
  if (const auto config = config_without_groups(key)) return {with_config(key, config)};
  for (const jit::TuningEntry& entry : jit::find_tuning(key.spec, *key.target)) {
    keys.push_back(winner_key(key, entry));
  }
  return keys;
}

}  // namespace attngen::tuning

namespace attngen::jit {

std::string describe(const TuningEntry& entry) {
  return fmt::format(
      "Tuned for {}, by {}, on {}.", entry.gpu,
      entry.basis == Basis::Measured ? "measurement" : "an estimate and not a measurement",
      entry.workload);
}

std::vector<TuningEntry> find_tuning(const Spec& spec, Target target,
                                     std::string_view device_name) {
  std::vector<TuningEntry> entries =
      tuning::read_entries(key_of(resolve(spec)), target, device_name);
  std::erase_if(entries, std::not_fn(tuning::is_legal));
  return entries;
}

}  // namespace attngen::jit
