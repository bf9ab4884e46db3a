#include "runtime/spec/presets.h"

#include <fmt/format.h>

namespace attngen {

const std::vector<Preset>& spec_text::models() {
  static const std::vector<Preset> rows = {
#define ATTNGEN_MODEL(name, spec, description) {name, spec, description},
#include "kernels.def"
  };
  return rows;
}

const std::vector<Preset>& presets() {
  static const std::vector<Preset> all = [] {
    std::vector<Preset> result;
    for (const Preset& model : spec_text::models()) {
      for (std::string_view op : {"decode", "prefill"}) {
        const Preset plain = {fmt::format("{}-{}", model.name, op),
                              fmt::format("op={} {}", op, model.spec),
                              fmt::format("{}: {}", model.description, op)};
        result.push_back(plain);
        if (plain.spec.find("kv_format=dsv") != plain.spec.npos) continue;
        result.push_back({plain.name + "-fp8", plain.spec + " kv_dtype=e4m3",
                          plain.description + " with an FP8 cache"});
      }
    }
    return result;
  }();
  return all;
}

}  // namespace attngen
