#include "attngen/precompile.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "attngen/cache.h"
#include "tools/attngen/commands.h"
#include "tools/attngen/model.h"
#include "tools/attngen/options.h"
#include "tools/attngen/progress.h"
#include "tools/attngen/report.h"

namespace attngen::cli {
namespace {

using Words = std::vector<std::string>;

constexpr int kMaxJobs = 1024;

/// The kernels that serving one layer takes. Each gets the keys that concern it.
void add_serving_specs(Spec spec, std::vector<Spec>& specs) {
  const auto add = [&](Op op) {
    spec.op = op;
    specs.push_back(spec);
  };
  const Spec defaults;
  if (is_fp8(spec.kv_dtype.value_or(spec.dtype)) && spec.kv_scale != KvScale::Token) {
    add(Op::Calibrate);
    for (double Spec::* range : {&Spec::k_range, &Spec::v_range, &Spec::q_range}) {
      spec.*range = defaults.*range;
    }
  }
  add(Op::Append);
  add(Op::Decode);
  spec.q_tokens = defaults.q_tokens;
  add(Op::Prefill);
}

std::vector<Spec> model_specs(const ModelChoice& choice, const Words& words) {
  std::vector<Spec> specs;
  const bool indexes = with_words({}, words).op == Op::Index;
  for (Spec layer : chosen_model(choice).specs(indexes ? Op::Index : Op::Decode)) {
    layer.op.reset();
    const Spec spec = with_words(layer, words);
    spec.op ? specs.push_back(spec) : add_serving_specs(spec, specs);
  }
  if (specs.empty()) {
    throw InvalidArgument(std::string("nothing to precompile: no layer has ") +
                          (indexes ? "an indexer" : "attention"));
  }
  return specs;
}

std::vector<Spec> chosen_specs(const PrecompileOptions& options) {
  if (options.model.path) return model_specs(options.model, options.specs);
  std::vector<Spec> specs;
  if (options.all_presets) {
    for (const Preset& preset : presets()) specs.push_back(parse_spec(preset.spec));
  }
  for (const Spec& spec : parse_specs(options.specs)) specs.push_back(spec);
  if (specs.empty()) throw InvalidArgument("nothing to precompile; give specs, --model or --all");
  return specs;
}

std::vector<Target> chosen_targets(const Words& names) {
  if (names.empty()) return {chosen_target({})};
  std::vector<Target> chosen;
  for (const std::string& name : names) {
    if (lower_case(name) != "all") {
      chosen.push_back(parse_target(name));
      continue;
    }
    for (const TargetInfo& info : targets()) chosen.push_back(info.target);
  }
  return chosen;
}

}  // namespace

void precompile(const PrecompileOptions& options, bool json) {
  const std::vector<Spec> specs = chosen_specs(options);
  const std::vector<Target> targets = chosen_targets(options.targets);
  const int threads = options.jobs ? parse_count("--jobs", *options.jobs, 1, kMaxJobs) : 0;
  const std::string folder = cache::folder();
  if (folder.empty()) throw Error("the disk cache is off; name a folder in ATTNGEN_CACHE_DIR");

  std::optional<ProgressBar> bar;
  const auto show = [&](std::size_t done, std::size_t total) {
    done == 0 ? void(bar.emplace("precompile", total)) : bar->advance();
  };
  const auto results = jit::precompile(specs, targets, {.threads = threads, .progress = show});
  bar.reset();

  if (const auto lost = std::ranges::count(results, false, &jit::Precompiled::on_disk)) {
    throw Error(fmt::format(
        "{} of {} kernels are not in '{}', which must be writable and have room for them all "
        "within ATTNGEN_CACHE_MAX_SIZE",
        lost, results.size(), folder));
  }
  const auto cached = std::ranges::count(results, true, &jit::Precompiled::was_cached);
  Report report = {
      {"folder", folder}, {"compiled", std::ssize(results) - cached}, {"already_cached", cached}};
  if (json) {
    for (const jit::Precompiled& result : results) {
      report["kernels"].push_back({{"spec", attngen::to_string(result.spec)},
                                   {"target", attngen::to_string(result.target)},
                                   {"cache_key", result.cache_key},
                                   {"was_cached", result.was_cached}});
    }
  }
  print_report(report, json);
}

}  // namespace attngen::cli
