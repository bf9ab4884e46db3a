#include "attngen/target.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "runtime/spec/spelling.h"

namespace attngen {
namespace {

constexpr TargetInfo kTargets[] = {
    {Target::Sm80, "sm_80", "a100 a800 a30"},
    {Target::Sm86, "sm_86", "a10 a10g a40 a6000 rtx3090"},
    {Target::Sm89, "sm_89", "l4 l20 l40 l40s rtx4090"},
    {Target::Sm90a, "sm_90a", "h100 h200 h800 h20 gh200"},
    {Target::Sm100a, "sm_100a", "b200 b100 gb200"},
    {Target::Sm100f, "sm_100f", "b300 gb300"},
    {Target::Sm120, "sm_120", "rtx5090 rtx5080 rtxpro6000 gb10"},
    {Target::Gfx942, "gfx942", "mi300x mi300a mi308x mi325x"},
    {Target::Gfx950, "gfx950", "mi350x mi355x"},
    {Target::Gfx1100, "gfx1100",
     "rx7900xtx rx7900xt rx7800xt rx7600 w7900 w7800 gfx1101 gfx1102 gfx1103"},
    {Target::Gfx1151, "gfx1151", "8060s 8050s 890m strixhalo gfx1150 gfx1152 gfx1153"},
    {Target::Gfx1201, "gfx1201", "r9700 rx9070xt rx9070 rx9060xt gfx1200"},
    {Target::Gfx1250, "gfx1250", "mi455x mi450"},
};

/// "RTX 4090", "rtx-4090" and "rtx4090" are one name.
std::string squeezed(std::string_view name) {
  std::string result = spelling::canonical(name);
  std::erase_if(result, [](char c) { return c == '_' || c == ' '; });
  return result;
}

std::string_view without_features(std::string_view name) {
  for (bool found = name.starts_with("gfx"); found;) {
    found = false;
    for (std::string_view feature : {":sramecc+", ":sramecc-", ":xnack+", ":xnack-"}) {
      if (!name.ends_with(feature)) continue;
      name.remove_suffix(feature.size());
      found = true;
    }
  }
  return name;
}

std::vector<std::string_view> names_of(const TargetInfo& info) {
  std::vector<std::string_view> names = {info.name};
  for (std::string_view rest = info.products; !rest.empty();) {
    names.push_back(rest.substr(0, rest.find(' ')));
    rest.remove_prefix(std::min(rest.size(), names.back().size() + 1));
  }
  return names;
}

}  // namespace

std::span<const TargetInfo> targets() { return kTargets; }

Target parse_target(std::string_view name) {
  const std::string wanted = squeezed(without_features(name));
  std::vector<std::string_view> target_names;
  std::vector<std::string_view> all_names;
  for (const TargetInfo& info : kTargets) {
    if (squeezed(info.name) == wanted + "a") return info.target;
    for (std::string_view known : names_of(info)) {
      if (squeezed(known) == wanted) return info.target;
      all_names.push_back(known);
    }
    target_names.push_back(info.name);
  }
  const std::string choices = fmt::format("the targets are {}", fmt::join(target_names, ", "));
  throw InvalidArgument(fmt::format("unknown target {} ({}){}", spelling::quote(name), choices,
                                    spelling::suggestion(name, all_names)));
}

std::string_view to_string(Target target) {
  const auto* info = std::ranges::find(kTargets, target, &TargetInfo::target);
  return info != std::end(kTargets) ? info->name : "?";
}

}  // namespace attngen
