#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "attngen/spec.h"
#include "attngen/target.h"
#include "tools/attngen/commands.h"
#include "tools/attngen/report.h"

namespace attngen::cli {
namespace {

Report list_report() {
  Report report;
  for (const Preset& preset : presets()) {
    report["presets"].push_back(
        {{"name", preset.name}, {"spec", preset.spec}, {"description", preset.description}});
  }
  for (const TargetInfo& target : targets()) {
    Report products = Report::array();
    std::istringstream words{std::string(target.products)};
    for (std::string word; words >> word;) products.push_back(word);
    report["targets"].push_back({{"name", target.name}, {"products", products}});
  }
  return report;
}

std::string list_table() {
  std::string text = "Presets\n";
  for (const Preset& preset : presets()) {
    text += fmt::format("  {:30} {}\n", preset.name, preset.spec);
  }
  text += "\nTargets\n";
  for (const TargetInfo& target : targets()) {
    text += fmt::format("  {:8} {}\n", target.name, target.products);
  }
  return text;
}

}  // namespace

void list(bool json) {
  if (json) {
    print_report(list_report(), json);
  } else {
    print(list_table());
  }
}

}  // namespace attngen::cli
